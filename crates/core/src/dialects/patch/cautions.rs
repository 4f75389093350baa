//! What `git apply` would refuse, or get wrong, once the person has reviewed it all.

use std::collections::HashMap;
use std::iter;

use super::file::{File, Flaw};
use crate::json::quote;

const ADVICE: [(Flaw, &str); 5] = [
    (
        Flaw::NoContext,
        "has no context lines, so git apply may put a change in the wrong place; make the diff with -U3, or apply it with --unidiff-zero",
    ),
    (
        Flaw::NoPrefixes,
        "has no a/ and b/ prefixes, so git apply may change another file; make the diff with --default-prefix, or apply it with -p0",
    ),
    (Flaw::NoBinaryContent, "is binary, and without its content may not apply; make the diff with --binary"),
    (Flaw::NoDeletedContent, "is deleted, and without its content will not apply; make the diff without -D"),
    (Flaw::DirtySubmodule, "is a submodule with changes that no patch carries; commit them inside it"),
];

/// One sentence for each kind of trouble, which names the first file that has it.
pub(super) fn cautions(files: &[File]) -> Vec<String> {
    let flawed = |(flaw, advice): &(Flaw, &str)| {
        let mut files = files.iter().filter(|file| file.flaws.contains(flaw));
        let path = quote(&files.next()?.path);
        Some(match files.count() {
            0 => format!("{path} {advice}"),
            more => format!("{path}, like {more} more, {advice}"),
        })
    };
    let dependence = shared_path(files)
        .map(|path| format!("several changes are to {}, and one may not apply without another", quote(path)));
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
