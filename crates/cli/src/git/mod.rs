//! The changes in a repository, as a review, and staging what it accepted.

mod run;
mod source;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use askpanel_core::internal::{Dialect, Request};

use self::run::Git;
pub use self::source::source;
use crate::failure::Failure;

const AS_A_PATCH: [&str; 10] = [
    "--patch",
    "--binary",
    "--unified=3",
    "--find-renames",
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
    "--src-prefix=a/",
    "--dst-prefix=b/",
    "--ignore-submodules=dirty",
];
/// Past these, a file is reviewed without the lines around its hunks.
const MOST_SOURCE_BYTES: usize = 512 * 1024;
const MOST_BYTES_WITH_SOURCES: usize = 3 * 1024 * 1024;

pub struct Repository {
    /// Paths that the person gives start here.
    folder: PathBuf,
    top: PathBuf,
}

impl Repository {
    pub fn around(folder: &Path) -> Result<Self, Failure> {
        let top = folder.join(Git::new(folder, &["rev-parse", "--show-cdup"]).line()?);
        Ok(Self { folder: folder.to_owned(), top })
    }

    fn git(&self, arguments: &[&str]) -> Git {
        Git::new(&self.top, arguments)
    }

    /// The review of a commit or a range, or else of the work tree. `None` if nothing has changed.
    pub fn review(&self, rev: Option<&str>, paths: &[OsString]) -> Result<Option<Request>, Failure> {
        let everything = [":/".into()];
        let paths = if paths.is_empty() { &everything } else { paths };
        let (patch, base) = match rev.map(|rev| self.ends_of(rev)).transpose()? {
            Some([from, to]) => {
                let diff =
                    Git::new(&self.folder, &["diff-tree", "-r"]).with(AS_A_PATCH).with([&from, &to, "--"]);
                (diff.with(paths).limited().output()?, from)
            }
            None => (self.unstaged(paths)?, ":0".to_owned()),
        };
        // A mistyped path must not pass for one without changes.
        if patch.is_empty()
            && rev.is_none()
            && !paths.iter().all(|path| path == ":/" || Path::new(path) == Path::new("."))
        {
            Git::new(&self.folder, &["ls-files", "--cached", "--others", "--error-unmatch", "--"])
                .with(paths)
                .output()?;
        }
        let room = MOST_BYTES_WITH_SOURCES.saturating_sub(patch.len());
        let read = || {
            Request::from_bytes(&patch, Some(Dialect::Patch))?
                .with_sources(|paths| self.sources(&base, paths, room).unwrap_or_default())
        };
        (!patch.is_empty())
            .then(read)
            .transpose()
            .map_err(|report| Failure::Invalid("the changes".to_owned(), report))
    }

    pub fn why_nothing(&self, rev: Option<&str>) -> String {
        let has_staged = || {
            self.git(&["diff", "--cached", "--name-only"]).try_output().is_ok_and(|names| !names.is_empty())
        };
        match rev {
            Some(rev) => format!("There is nothing to review in {rev}."),
            None if has_staged() => "There is nothing to review that is not staged. For what is, run: git diff --cached | askpanel ask -".to_owned(),
            None => "There is nothing to review: nothing has changed there.".to_owned(),
        }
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

    /// What to compare. A merge is compared with its first parent.
    fn ends_of(&self, rev: &str) -> Result<[String; 2], Failure> {
        if let Some((one, other)) = rev.split_once("...") {
            let to = self.commit(other)?;
            return Ok([self.git(&["merge-base", &self.commit(one)?, &to]).line()?, to]);
        }
        if let Some((from, to)) = rev.split_once("..") {
            return Ok([self.commit(from)?, self.commit(to)?]);
        }
        let to = self.commit(rev)?;
        let empty_tree = |_| self.git(&["hash-object", "-t", "tree", "--stdin"]).line();
        Ok([self.commit(&format!("{to}^")).or_else(empty_tree)?, to])
    }

    /// Untracked files are announced to a copy of the index, so that the real one stays as it is.
    fn unstaged(&self, paths: &[OsString]) -> Result<Vec<u8>, Failure> {
        let list = |flags: &[&str]| {
            Git::new(&self.folder, &["ls-files", "--full-name"]).with(flags).with(["--"]).with(paths)
        };
        if let Some((_, path)) =
            list(&["--unmerged"]).line()?.lines().next().and_then(|line| line.split_once('\t'))
        {
            return Err(Failure::Other(format!(
                "{path} has a merge conflict; resolve it and add it first, or name other paths after --"
            )));
        }
        let scratch = tempfile::tempdir().map_err(Failure::because("make a temporary folder"))?;
        let (real, index) = (
            self.top.join(self.git(&["rev-parse", "--git-path", "index"]).line()?),
            scratch.path().join("index"),
        );
        if real.exists() {
            copy_with_time(&real, &index).map_err(Failure::because("copy git's index"))?;
        }
        let untracked = list(&["--others", "--exclude-standard", "-z"]).output()?;
        // A folder in this list is another repository.
        let files = untracked
            .split_inclusive(|byte| *byte == 0)
            .filter(|path| !path.ends_with(b"/\0"))
            .collect::<Vec<_>>()
            .concat();
        let mut deletions = Vec::new();
        if !files.is_empty() {
            let add = [
                "--literal-pathspecs",
                "add",
                "--intent-to-add",
                "--sparse",
                "--pathspec-from-file=-",
                "--pathspec-file-nul",
            ];
            self.git(&add).on_index(&index).reading(files).output()?;
            deletions = self.displaced_by(&index)?;
        }
        let diff = Git::new(&self.folder, &["diff-files"]).with(AS_A_PATCH).with(["--"]).with(paths);
        Ok([deletions, diff.on_index(&index).limited().output()?].concat())
    }

    /// Where a file has become a folder or the reverse, announcing the new drops the old. This is the patch that deletes those.
    fn displaced_by(&self, index: &Path) -> Result<Vec<u8>, Failure> {
        let list = || self.git(&["ls-files", "-z"]);
        let (before, after) = (list().line()?, list().on_index(index).line()?);
        let displaced = &names(&before) - &names(&after);
        let diff =
            self.git(&["--literal-pathspecs", "diff-files"]).with(AS_A_PATCH).with(["--"]).with(&displaced);
        if displaced.is_empty() { Ok(Vec::new()) } else { diff.limited().output() }
    }

    /// A patch of a commit belongs on the files that it was made from. On others, git might place it anywhere that it fits.
    pub fn check_stageable(&self, rev: &str) -> Result<(), Failure> {
        let [from, to] = self.ends_of(rev)?;
        let changed = self.git(&["diff-tree", "-r", "--name-only", "-z", &from, &to]).line()?;
        let differing = self.git(&["diff-index", "--cached", "--name-only", "-z", &from]).line()?;
        match (&names(&changed) & &names(&differing)).first() {
            Some(path) => Err(Failure::Other(format!(
                "--stage needs {path} in the index as it was before {rev}; check that out, or leave out --stage"
            ))),
            None => Ok(()),
        }
    }

    /// The texts of files in `base`, as far as there is room.
    fn sources(&self, base: &str, paths: &[&str], mut room: usize) -> Option<Vec<Option<String>>> {
        let names: String = paths.iter().map(|path| format!("{base}:{}\n", path.replace('\n', ""))).collect();
        let listed = self
            .git(&["cat-file", "--batch-check=%(objectname) %(objecttype) %(objectsize)"])
            .reading(names.into())
            .line()
            .ok()?;
        let mut if_wanted = |line: &str| {
            let (id, size) = line.split_once(" blob ")?;
            let size = size.parse().ok().filter(|size| *size <= MOST_SOURCE_BYTES)?;
            room = room.checked_sub(size)?;
            Some((format!("{id}\n"), size))
        };
        let wanted: Vec<Option<(String, usize)>> = listed.lines().map(&mut if_wanted).collect();
        let ids: String = wanted.iter().flatten().map(|(id, _)| id.as_str()).collect();
        let contents = self.git(&["cat-file", "--batch"]).reading(ids.into()).try_output().ok()?;
        let mut rest = contents.as_slice();
        let mut next = |size: usize| {
            rest.skip_until(b'\n').ok()?;
            let text = rest.get(..size)?;
            rest = rest.get(size + 1..)?;
            String::from_utf8(text.to_vec()).ok()
        };
        Some(wanted.into_iter().map(|file| next(file?.1)).collect())
    }

    /// The index, without the times that git refreshes by itself.
    pub fn staged_files(&self) -> Result<Vec<u8>, Failure> {
        self.git(&["ls-files", "--stage", "-z"]).output()
    }

    /// Stages all of a patch or none of it, unless the index is no longer `as_reviewed`.
    pub fn stage(&self, patch: &[u8], as_reviewed: &[u8]) -> Result<(), String> {
        if patch.is_empty() {
            return Ok(());
        }
        if self.staged_files().ok().as_deref() != Some(as_reviewed) {
            return Err("the index has changed since the review began".to_owned());
        }
        self.git(&["apply", "--cached", "--whitespace=nowarn"]).reading(patch.to_vec()).try_output().map(drop)
    }
}

fn names(list: &str) -> BTreeSet<&str> {
    list.split_terminator('\0').collect()
}

/// By the index's time, git knows which files may have changed too soon after it to show in theirs.
fn copy_with_time(from: &Path, to: &Path) -> io::Result<()> {
    let modified = from.metadata()?.modified()?;
    fs::copy(from, to)?;
    File::options().write(true).open(to)?.set_modified(modified)
}
