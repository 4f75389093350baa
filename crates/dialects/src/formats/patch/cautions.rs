//! What `git apply` would refuse, or get wrong, once the person has reviewed it all.

use std::collections::HashMap;
use std::iter;

use askpanel_core::json::quote;
use askpanel_core::strings::Text;

use super::file::{File, Flaw};

const ADVICE: [(Flaw, Text); 5] = [
    (Flaw::NoContext, Text::NoContext),
    (Flaw::NoPrefixes, Text::NoPrefixes),
    (Flaw::NoBinaryContent, Text::NoBinaryContent),
    (Flaw::NoDeletedContent, Text::NoDeletedContent),
    (Flaw::DirtySubmodule, Text::DirtySubmodule),
];

/// One sentence for each kind of trouble, which names the first file that has it.
pub(super) fn cautions(files: &[File]) -> Vec<String> {
    let flawed = |(flaw, advice): &(Flaw, Text)| {
        let mut files = files.iter().filter(|file| file.flaws.contains(flaw));
        let path = quote(&files.next()?.path);
        let paths = match files.count() {
            0 => path,
            more => format!("{path}, like {more} more,"),
        };
        Some(advice.with("path", paths).to_string())
    };
    let dependence = shared_path(files).map(|path| Text::SharedPath.with("path", quote(path)).to_string());
    ADVICE.iter().filter_map(flawed).chain(dependence).collect()
}

/// A path that comes twice, or as a file and as a folder. A rename has two paths.
fn shared_path(files: &[File]) -> Option<&str> {
    let mut paths = files.iter().enumerate().flat_map(|(at, file)| {
        iter::once(&file.path).chain(&file.former_path).map(move |path| (path.as_str(), at))
    });
    let positions: HashMap<&str, usize> = paths.clone().collect();
    paths.find_map(|(path, at)| {
        let folders = path.match_indices('/').take(64).map(|(end, _)| &path[..end]);
        folders.chain([path]).find(|name| positions.get(name).is_some_and(|other| *other != at))
    })
}
