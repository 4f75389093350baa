//! The paths of a review, as a tree, and those that nobody reads.

const LOCK_FILES: [&str; 6] = [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "go.sum",
    "packages.lock.json",
    "package.resolved",
];
const GENERATED_ENDINGS: [&str; 10] = [
    ".lock",
    ".lockb",
    ".lockfile",
    ".min.js",
    ".min.css",
    ".js.map",
    ".css.map",
    ".pb.go",
    "_pb2.py",
    ".snap",
];
/// What generators write at the top of a file.
const MARKS: [&str; 2] = ["@generated", "DO NOT EDIT"];

/// Whether a file is a lock file or was generated, by its path or by the start of its text.
pub fn is_generated(path: &str, start: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    LOCK_FILES.contains(&name.as_str())
        || GENERATED_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || name.contains(".generated.")
        || start.lines().take(3).any(|line| MARKS.iter().any(|mark| line.contains(mark)))
}

/// A line of the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreeRow {
    /// How many folders it is in.
    pub depth: usize,
    /// The last part of its path.
    pub name: String,
    /// The position of its file. `None` for a folder.
    pub file: Option<usize>,
}

/// The tree of some files, each given with its position. They keep their order, which is that of the review.
pub fn tree<'a>(files: impl Iterator<Item = (usize, &'a str)>) -> Vec<TreeRow> {
    let (mut rows, mut open) = (Vec::new(), Vec::new());
    for (file, path) in files {
        let mut folders: Vec<&str> = path.split('/').collect();
        let name = folders.pop().unwrap_or_default().to_owned();
        let shared = folders.iter().zip(&open).take_while(|(folder, open)| folder == open).count();
        rows.extend((shared..folders.len()).map(|depth| TreeRow {
            depth,
            name: folders[depth].to_owned(),
            file: None,
        }));
        rows.push(TreeRow { depth: folders.len(), name, file: Some(file) });
        open = folders;
    }
    rows
}
