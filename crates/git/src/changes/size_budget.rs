//! Chooses what to leave out of a review that is too large. It takes the heaviest files and folders, so that
//! the warning names few paths.

use std::cmp::Reverse;
use std::collections::BTreeSet;

type File<'a> = (&'a str, usize);

/// The paths that are left out. The path of a folder ends in a slash.
pub(crate) struct Excluded(BTreeSet<String>);

impl Excluded {
    pub(crate) fn covers(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(end, _)| &path[..=end]);
        folders.chain([path]).any(|name| self.0.contains(name))
    }

    pub(crate) fn into_paths(self) -> impl Iterator<Item = String> {
        self.0.into_iter()
    }
}

/// Takes each file's path and weight, and excludes the heaviest until the rest is within `budget`.
pub(crate) fn exclude_heaviest<'a>(files: impl Iterator<Item = File<'a>>, budget: usize) -> Excluded {
    let mut files = Vec::from_iter(files);
    files.sort_unstable();
    let mut total = weight_of(&files);
    // A heavy file is excluded by itself, so that the rest of its folder can stay.
    let (mut parts, light): (Vec<File>, Vec<File>) =
        files.into_iter().partition(|(_, weight)| *weight > budget / 8);
    parts.extend(candidates_in(&light, 0));
    parts.sort_by_key(|(_, weight)| Reverse(*weight));
    let is_needed = |(_, weight): &File| {
        let is_over = total > budget;
        total = total.saturating_sub(*weight);
        is_over
    };
    Excluded(parts.into_iter().take_while(is_needed).map(|(path, _)| path.to_owned()).collect())
}

fn weight_of(files: &[File]) -> usize {
    files.iter().fold(0, |total, (_, weight)| total.saturating_add(*weight))
}

/// Returns the files and subfolders directly in a folder, whose path is `start` bytes long. A subfolder is
/// split further if one part has most of its weight.
fn candidates_in<'a>(files: &[File<'a>], start: usize) -> Vec<File<'a>> {
    let name = |path: &'a str| path[start..].find('/').map_or(path, |end| &path[..=start + end]);
    let part = |files: &[File<'a>]| {
        let (name, weight) = (name(files[0].0), weight_of(files));
        let within = if name.ends_with('/') { candidates_in(files, name.len()) } else { Vec::new() };
        if within.iter().any(|(_, part)| *part >= weight / 10 * 9) { within } else { vec![(name, weight)] }
    };
    files.chunk_by(|one, next| name(one.0) == name(next.0)).flat_map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_file_or_the_folder_that_is_to_blame() {
        let left_out = |files: &[File], budget| {
            Vec::from_iter(exclude_heaviest(files.iter().copied(), budget).into_paths())
        };
        let packages = Vec::from_iter((0..100).map(|number| format!("app/node_modules/{number}/x")));
        let mut files = vec![("app/main.js", 10), ("data/big", 300), ("data/huge", 400), ("data/note", 1)];
        files.extend(packages.iter().map(|path| (path.as_str(), 9)));
        assert_eq!(left_out(&files, 1611), [""; 0]);
        assert_eq!(left_out(&files, 1610), ["app/node_modules/"]);
        assert_eq!(left_out(&files, 100), ["app/node_modules/", "data/big", "data/huge"]);
    }
}
