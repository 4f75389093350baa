//! Finds the repository to review, and resolves commits in it.

mod stage;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use askpanel_system::Failure;

use crate::command::Git;
use crate::work_tree;

/// The first version that has `git add --sparse`.
const MIN_VERSION: [u32; 2] = [2, 34];

/// A git repository, and the paths in it that are to be reviewed.
pub struct Repository {
    pub(crate) folder: PathBuf,
    pub(crate) top: PathBuf,
    /// The paths to review, relative to `folder`.
    pub(crate) paths: Vec<OsString>,
    /// The path of this repository within an outer one, if the review was started in that.
    pub(crate) inner: Option<String>,
}

fn check_version(folder: &Path) -> Result<(), Failure> {
    let (printed, [major, minor]) = (Git::new(folder, &["version"]).line()?, MIN_VERSION);
    let version: Vec<u32> = printed.split([' ', '.']).filter_map(|part| part.parse().ok()).take(2).collect();
    if version[..] < MIN_VERSION[..] {
        return Err(Failure::Other(format!(
            "a review needs git {major}.{minor} or later, and this is {printed}; upgrade git"
        )));
    }
    Ok(())
}

impl Repository {
    /// Finds the repository that contains `folder`. If all `paths` are in one submodule, nested repository or
    /// worktree, and there is no `rev`, it finds that one instead. No paths means everything.
    pub fn for_paths(folder: &Path, paths: Vec<OsString>, rev: Option<&str>) -> Result<Self, Failure> {
        check_version(folder)?;
        let up = Git::new(folder, &["rev-parse", "--show-cdup"]).line().map_err(|failure| {
            match dunce::canonicalize(folder)
                .is_ok_and(|folder| folder.ancestors().any(|above| above.join(".jj").is_dir()))
            {
                true => Failure::Other(
                    "this is a jj repository without git; run: jj diff --git | askpanel ask -".to_owned(),
                ),
                false => failure,
            }
        })?;
        let paths = if paths.is_empty() { vec![":/".into()] } else { paths };
        let outer = Self { folder: folder.to_owned(), top: folder.join(up), paths, inner: None };
        Ok(outer.inner_repository().filter(|_| rev.is_none()).unwrap_or(outer))
    }

    fn inner_repository(&self) -> Option<Self> {
        let (folder, top) = (dunce::canonicalize(&self.folder).ok()?, dunce::canonicalize(&self.top).ok()?);
        let step = |mut path: PathBuf, part: Component| {
            if part == Component::ParentDir {
                _ = path.pop()
            } else {
                path.push(part)
            }
            path
        };
        let paths = Vec::from_iter(
            self.paths.iter().map(|path| Path::new(path).components().fold(folder.clone(), step)),
        );
        // Symbolic links are not followed, because they could lead anywhere.
        let inner = work_tree::find_top(&paths[0])
            .filter(|inner| dunce::canonicalize(inner).is_ok_and(|real| real == *inner))?;
        let place = inner.strip_prefix(&top).ok().filter(|_| inner != top)?;
        // If a submodule has no changes inside, the change to review may be its new commit in the outer repository.
        let moved = self.git(&["--literal-pathspecs", "diff-files", "--name-only", "--"]).with([place]);
        if !has_changes(inner) && moved.try_output().is_ok_and(|names| !names.is_empty()) {
            return None;
        }
        let within =
            |path: &PathBuf| Some(Path::new(".").join(path.strip_prefix(inner).ok()?).into_os_string());
        let paths = paths.iter().map(within).collect::<Option<_>>()?;
        Some(Self {
            folder: inner.to_owned(),
            top: inner.to_owned(),
            paths,
            inner: Some(place.display().to_string()),
        })
    }

    /// Returns whether its review leaves some of it out.
    pub fn is_of_some_paths(&self) -> bool {
        let is_top = || dunce::canonicalize(&self.folder).ok() == dunce::canonicalize(&self.top).ok();
        !self.paths.iter().any(|path| path == ":/" || (Path::new(path) == Path::new(".") && is_top()))
    }

    /// Returns its top folder.
    pub fn top(&self) -> &Path {
        &self.top
    }

    /// Returns `HEAD`, or before the first commit, the empty tree.
    pub(crate) fn head(&self) -> Result<String, Failure> {
        self.commit("HEAD").or_else(|_| self.empty_tree())
    }

    fn empty_tree(&self) -> Result<String, Failure> {
        self.git(&["hash-object", "-t", "tree", "--stdin"]).line()
    }

    pub(crate) fn git(&self, arguments: &[&str]) -> Git {
        Git::new(&self.top, arguments)
    }

    fn commit(&self, name: &str) -> Result<String, Failure> {
        let unknown = |_| {
            Failure::Other(format!(
                "{name:?} is no commit here; give a commit or a range, and put paths after --"
            ))
        };
        let name = if name.is_empty() { "HEAD" } else { name };
        self.git(&["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{commit}}")])
            .line()
            .map_err(unknown)
    }

    /// Returns the two ends to compare for a commit or a range. A merge is compared with its first parent.
    pub(crate) fn resolve_range(&self, rev: &str) -> Result<[String; 2], Failure> {
        if let Some((one, other)) = rev.split_once("...") {
            let to = self.commit(other)?;
            let apart = |_| {
                Failure::Other(format!(
                    "{rev} has no common ancestor here; in a shallow clone, run: git fetch --unshallow"
                ))
            };
            return Ok([self.git(&["merge-base", &self.commit(one)?, &to]).line().map_err(apart)?, to]);
        }
        if let Some((from, to)) = rev.split_once("..") {
            return Ok([self.commit(from)?, self.commit(to)?]);
        }
        let to = self.commit(rev)?;
        if let Ok(parent) = self.commit(&format!("{to}^")) {
            return Ok([parent, to]);
        }
        // At the end of a shallow clone git reports no parent, but the commit object still names one.
        let text = self.git(&["cat-file", "commit", &to]).line()?;
        if text.lines().take_while(|line| !line.is_empty()).any(|line| line.starts_with("parent ")) {
            return Err(Failure::Other(format!(
                "this shallow clone lacks the parent of {rev}; run: git fetch --deepen=1"
            )));
        }
        Ok([self.empty_tree()?, to])
    }
}

pub(crate) fn names(list: &str) -> BTreeSet<&str> {
    list.split_terminator('\0').collect()
}

/// Returns a `git status` command that does not write to the index.
pub(crate) fn status(folder: &Path) -> Git {
    let flags = [
        "--porcelain=v2",
        "-z",
        "--no-renames",
        "--untracked-files=normal",
        "--ignore-submodules=none",
        "--",
    ];
    Git::new(folder, &["--no-optional-locks", "-c", "status.relativePaths=false", "status"]).with(flags)
}

pub(crate) fn has_changes(top: &Path) -> bool {
    status(top).with_output_limit(1).try_output().is_ok_and(|changes| !changes.is_empty())
}
