//! Turns the changes in a repository into the request for a review.

mod contents;
mod left_out;
mod pull_request;
mod size_budget;

use std::fs::{self, File};
use std::path::Path;
use std::{io, thread};

use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_core::strings::{Message, Text};
use askpanel_dialects::{Dialect, Request, name_in_patch};
use askpanel_system::Failure;

use self::contents::Version;
use self::left_out::message_naming;
use crate::command::Git;
use crate::repository::{Repository, names};

const PATCH_FLAGS: [&str; 10] = [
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
/// Above this size, a review leaves out the full text of further files and shows only their hunks.
const MAX_BYTES_WITH_SOURCES: usize = 3 * 1024 * 1024;

/// A larger patch is refused without trying to leave files out.
const MAX_PATCH_BYTES: usize = 256 << 20;
/// The sizes to which a patch is cut, in turn, until it fits a request's limits. The last always fits.
const BUDGETS: [usize; 3] = [MAX_REQUEST_BYTES, MAX_REQUEST_BYTES / 2, MAX_REQUEST_BYTES / 8];
/// What a file and a hunk add to the size of a request, beyond their own bytes.
const FILE_WEIGHT: usize = 1024;
const HUNK_WEIGHT: usize = 400;

/// Which changes a review is of.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// What is not staged, with untracked files.
    Unstaged,
    /// What is staged.
    Staged,
    /// All that differs from `HEAD`, with untracked files.
    All,
    /// A commit or a range.
    Revision(&'a str),
    /// A pull request on GitHub.
    PullRequest(u64),
}

/// The result of [`Repository::changes`].
pub struct Changes {
    /// The review, with `left_out` as its warnings. It is `None` if there is nothing to show.
    pub request: Option<Request>,
    /// Warnings about the changes that the review does not show.
    pub left_out: Vec<Message>,
    /// Whether no file was left out for being too large.
    pub is_complete: bool,
}

impl Repository {
    /// Reads the changes in a scope.
    pub fn changes(&self, scope: Scope) -> Result<Changes, Failure> {
        let (mut left_out, mut too_large) = (Vec::new(), Vec::new());
        let index = || Version::Stored(":0".to_owned());
        let (patch, versions) = match scope {
            Scope::Revision(rev) => {
                let [from, to] = self.resolve_range(rev)?;
                let patch = self.patch(Git::new(&self.folder, &["diff-tree", "-r"]), &[&from, &to])?;
                (patch, Some([from, to].map(Version::Stored)))
            }
            Scope::Staged => {
                self.check_merged()?;
                let (diff, head) = (["diff-index", "--cached", "--ita-invisible-in-index"], self.head()?);
                (self.patch(Git::new(&self.folder, &diff), &[&head])?, Some([Version::Stored(head), index()]))
            }
            Scope::Unstaged | Scope::All => {
                let head = matches!(scope, Scope::All).then(|| self.head()).transpose()?;
                let untracked = self.list(&["--others", "--exclude-standard", "-z"]).output()?;
                let (patch, not_shown) = thread::scope(|threads| {
                    let not_shown = threads.spawn(|| self.changes_not_shown(&untracked, head.is_some()));
                    (self.work_tree_patch(head.as_deref(), &untracked, &mut too_large), not_shown.join())
                });
                left_out = not_shown.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                (patch?, Some([head.map_or_else(index, Version::Stored), Version::WorkTree]))
            }
            Scope::PullRequest(number) => (pull_request::patch(&self.folder, number)?, None),
        };
        // A mistyped path must be an error, and not look like a path without changes.
        let is_everywhere = self.paths.iter().all(|path| path == ":/" || Path::new(path) == Path::new("."));
        if patch.is_empty() && left_out.is_empty() && !matches!(scope, Scope::Revision(_)) && !is_everywhere {
            self.list(&["--cached", "--others", "--error-unmatch"]).output()?;
        }
        let request = request_within_limits(&patch, &mut too_large)?;
        let is_complete = too_large.is_empty();
        left_out.extend(message_naming(Text::LeftOutLarge, too_large));
        left_out
            .extend(message_naming(Text::InnerRepository, self.inner.clone().filter(|_| request.is_some())));
        let room = MAX_BYTES_WITH_SOURCES.saturating_sub(patch.len());
        let sources = |paths: &[&str]| {
            versions.iter().flat_map(|[before, _]| self.sources(before, paths, room)).collect()
        };
        let mut request =
            request.map(|request| request.with_context(sources, &left_out)).transpose().map_err(invalid)?;
        if let Some((request, versions)) = request.as_mut().zip(versions) {
            self.add_pictures(request, &versions);
        }
        Ok(Changes { request, left_out, is_complete })
    }

    /// Runs a diff of these commits, within the paths of the review.
    fn patch(&self, diff: Git, commits: &[&str]) -> Result<Vec<u8>, Failure> {
        diff.with(PATCH_FLAGS)
            .with(commits)
            .with(["--"])
            .with(&self.paths)
            .with_output_limit(MAX_PATCH_BYTES)
            .output()
    }

    fn list(&self, flags: &[&str]) -> Git {
        Git::new(&self.folder, &["ls-files", "--full-name"]).with(flags).with(["--"]).with(&self.paths)
    }

    fn check_merged(&self) -> Result<(), Failure> {
        match self.list(&["--unmerged"]).line()?.lines().next().and_then(|line| line.split_once('\t')) {
            Some((_, path)) => Err(Failure::Other(format!(
                "{path} has a merge conflict; resolve it and add it first, or name other paths after --"
            ))),
            None => Ok(()),
        }
    }

    /// Returns the patch from a commit, or else from the index, to the work tree. Untracked files are added to a
    /// copy of the index, so that the real one does not change.
    fn work_tree_patch(
        &self,
        commit: Option<&str>,
        untracked: &[u8],
        too_large: &mut Vec<String>,
    ) -> Result<Vec<u8>, Failure> {
        self.check_merged()?;
        let scratch = tempfile::tempdir().map_err(Failure::io("make a temporary folder"))?;
        let (real, index) = (
            self.top.join(self.git(&["rev-parse", "--git-path", "index"]).line()?),
            scratch.path().join("index"),
        );
        if real.exists() {
            copy_with_time(&real, &index).map_err(Failure::io("copy git's index"))?;
        }
        let files = self.untracked_within_budget(untracked, too_large);
        let has_untracked = !files.is_empty();
        if has_untracked {
            let add = [
                "--literal-pathspecs",
                "add",
                "--intent-to-add",
                "--sparse",
                "--pathspec-from-file=-",
                "--pathspec-file-nul",
            ];
            Git::on_index(&self.top, &index, &add).with_stdin(files).output()?;
        }
        if let Some(commit) = commit {
            return self.patch(Git::on_index(&self.folder, &index, &["diff-index"]), &[commit]);
        }
        let deletions = if has_untracked { self.replaced_file_deletions(&index)? } else { Vec::new() };
        Ok([deletions, self.patch(Git::on_index(&self.folder, &index, &["diff-files"]), &[])?].concat())
    }

    /// Returns the untracked files that fit in a review. They are chosen before the diff, because git is slow
    /// to diff something like a forgotten `node_modules`.
    fn untracked_within_budget(&self, untracked: &[u8], too_large: &mut Vec<String>) -> Vec<u8> {
        // A folder in this list is another repository.
        let files = untracked.split_inclusive(|byte| *byte == 0).filter(|path| !path.ends_with(b"/\0"));
        let files =
            Vec::from_iter(files.map(|path| (path, String::from_utf8_lossy(&path[..path.len() - 1]))));
        let size = |path: &str| self.top.join(path).symlink_metadata().map_or(0, |file| file.len() as usize);
        let excluded = size_budget::exclude_heaviest(
            files.iter().map(|(_, path)| (path.as_ref(), size(path) + FILE_WEIGHT)),
            MAX_REQUEST_BYTES,
        );
        let kept =
            Vec::from_iter(files.iter().filter(|(_, path)| !excluded.covers(path)).map(|(bytes, _)| *bytes));
        too_large.extend(excluded.into_paths());
        kept.concat()
    }

    /// Returns the patch that deletes files which were replaced by a folder, or the reverse. Adding the new
    /// path drops the old one from the index, so the main diff misses them.
    fn replaced_file_deletions(&self, index: &Path) -> Result<Vec<u8>, Failure> {
        let list = ["ls-files", "-z"];
        let (before, after) = (self.git(&list).line()?, Git::on_index(&self.top, index, &list).line()?);
        let displaced = &names(&before) - &names(&after);
        let diff =
            self.git(&["--literal-pathspecs", "diff-files"]).with(PATCH_FLAGS).with(["--"]).with(&displaced);
        if displaced.is_empty() { Ok(Vec::new()) } else { diff.with_output_limit(MAX_PATCH_BYTES).output() }
    }
}

fn invalid(report: askpanel_core::Report) -> Failure {
    Failure::Invalid("the changes".to_owned(), report)
}

/// Reads a patch as a request. If that is over a limit, the largest files or folders are left out and added
/// to `too_large`.
fn request_within_limits(patch: &[u8], too_large: &mut Vec<String>) -> Result<Option<Request>, Failure> {
    let read = |patch: &[u8]| {
        (!patch.is_empty()).then(|| Request::from_bytes(patch, Some(Dialect::Patch))).transpose()
    };
    let mut outcome = read(patch);
    if outcome.is_ok() || patch.len() > MAX_PATCH_BYTES {
        return outcome.map_err(invalid);
    }
    let mut files: Vec<(String, Vec<u8>, usize)> = Vec::new();
    for line in patch.split_inclusive(|byte| *byte == b'\n') {
        if line.starts_with(b"diff --git ") {
            let head = line.trim_ascii_end();
            let start = (1..head.len())
                .rfind(|at| matches!(head[at - 1..], [b' ', b'b', b'/', ..] | [b' ', b'"', b'b', b'/', ..]));
            let name = name_in_patch(&head[start.unwrap_or_default()..]);
            files.push((name.strip_prefix("b/").unwrap_or(&name).to_owned(), Vec::new(), HUNK_WEIGHT));
        }
        if let Some((_, section, weight)) = files.last_mut() {
            section.extend(line);
            *weight += line.len() + if line.starts_with(b"@@ ") { HUNK_WEIGHT } else { 0 };
        }
    }
    for budget in BUDGETS {
        let excluded = size_budget::exclude_heaviest(
            files.iter().map(|(path, _, weight)| (path.as_str(), *weight)),
            budget,
        );
        let kept = files.iter().filter(|(path, ..)| !excluded.covers(path));
        outcome = read(&Vec::from_iter(kept.map(|(_, section, _)| section.as_slice())).concat());
        if outcome.is_ok() {
            too_large.extend(excluded.into_paths());
            break;
        }
    }
    outcome.map_err(invalid)
}

/// Copies the index with its modification time, which git uses to notice files that changed just after it was written.
fn copy_with_time(from: &Path, to: &Path) -> io::Result<()> {
    let modified = from.metadata()?.modified()?;
    fs::copy(from, to)?;
    File::options().write(true).open(to)?.set_modified(modified)
}
