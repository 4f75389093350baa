//! Turns the changes in a repository into the request for a review.

mod left_out;
mod size_budget;

use std::fs::{self, File};
use std::io::{self, BufRead};
use std::path::Path;
use std::thread;

use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_core::strings::{Message, Text};
use askpanel_dialects::{Dialect, Request, name_in_patch};
use askpanel_system::Failure;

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
/// Above these sizes, a review leaves out the full text of a file and shows only its hunks.
const MAX_SOURCE_BYTES: usize = 512 * 1024;
const MAX_BYTES_WITH_SOURCES: usize = 3 * 1024 * 1024;

/// A larger patch is refused without trying to leave files out.
const MAX_PATCH_BYTES: usize = 256 << 20;
/// The sizes to which a patch is cut, in turn, until it fits a request's limits. The last always fits.
const BUDGETS: [usize; 3] = [MAX_REQUEST_BYTES, MAX_REQUEST_BYTES / 2, MAX_REQUEST_BYTES / 8];
/// What a file and a hunk add to the size of a request, beyond their own bytes.
const FILE_WEIGHT: usize = 1024;
const HUNK_WEIGHT: usize = 400;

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
    /// Reads the changes of a commit or a range. Without `rev`, it reads the unstaged changes and untracked files.
    pub fn changes(&self, rev: Option<&str>) -> Result<Changes, Failure> {
        let (mut left_out, mut too_large) = (Vec::new(), Vec::new());
        let (patch, base) = match rev.map(|rev| self.resolve_range(rev)).transpose()? {
            Some([from, to]) => {
                let diff =
                    Git::new(&self.folder, &["diff-tree", "-r"]).with(PATCH_FLAGS).with([&from, &to, "--"]);
                (diff.with(&self.paths).with_output_limit(MAX_PATCH_BYTES).output()?, from)
            }
            None => {
                let untracked = self.list(&["--others", "--exclude-standard", "-z"]).output()?;
                let (patch, not_shown) = thread::scope(|scope| {
                    let not_shown = scope.spawn(|| self.changes_not_shown(&untracked));
                    (self.unstaged(&untracked, &mut too_large), not_shown.join())
                });
                left_out = not_shown.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                (patch?, ":0".to_owned())
            }
        };
        // A mistyped path must be an error, and not look like a path without changes.
        let is_everywhere = self.paths.iter().all(|path| path == ":/" || Path::new(path) == Path::new("."));
        if patch.is_empty() && left_out.is_empty() && rev.is_none() && !is_everywhere {
            self.list(&["--cached", "--others", "--error-unmatch"]).output()?;
        }
        let request = request_within_limits(&patch, &mut too_large)?;
        let is_complete = too_large.is_empty();
        left_out.extend(message_naming(Text::LeftOutLarge, too_large));
        left_out
            .extend(message_naming(Text::InnerRepository, self.inner.clone().filter(|_| request.is_some())));
        let room = MAX_BYTES_WITH_SOURCES.saturating_sub(patch.len());
        let sources = |paths: &[&str]| self.sources(&base, paths, room).unwrap_or_default();
        let request =
            request.map(|request| request.with_context(sources, &left_out)).transpose().map_err(invalid)?;
        Ok(Changes { request, left_out, is_complete })
    }

    fn list(&self, flags: &[&str]) -> Git {
        Git::new(&self.folder, &["ls-files", "--full-name"]).with(flags).with(["--"]).with(&self.paths)
    }

    /// Returns the patch of the work tree. Untracked files are added to a copy of the index, so that the real
    /// one does not change.
    fn unstaged(&self, untracked: &[u8], too_large: &mut Vec<String>) -> Result<Vec<u8>, Failure> {
        if let Some((_, path)) =
            self.list(&["--unmerged"]).line()?.lines().next().and_then(|line| line.split_once('\t'))
        {
            return Err(Failure::Other(format!(
                "{path} has a merge conflict; resolve it and add it first, or name other paths after --"
            )));
        }
        let scratch = tempfile::tempdir().map_err(Failure::io("make a temporary folder"))?;
        let (real, index) = (
            self.top.join(self.git(&["rev-parse", "--git-path", "index"]).line()?),
            scratch.path().join("index"),
        );
        if real.exists() {
            copy_with_time(&real, &index).map_err(Failure::io("copy git's index"))?;
        }
        let files = self.untracked_within_budget(untracked, too_large);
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
            Git::on_index(&self.top, &index, &add).with_stdin(files).output()?;
            deletions = self.replaced_file_deletions(&index)?;
        }
        let diff = Git::on_index(&self.folder, &index, &["diff-files"])
            .with(PATCH_FLAGS)
            .with(["--"])
            .with(&self.paths);
        Ok([deletions, diff.with_output_limit(MAX_PATCH_BYTES).output()?].concat())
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

    /// Returns the text of each file at the revision `base`, until `room` bytes are used up.
    fn sources(&self, base: &str, paths: &[&str], mut room: usize) -> Option<Vec<Option<String>>> {
        let names: String = paths.iter().map(|path| format!("{base}:{}\n", path.replace('\n', ""))).collect();
        let listed = self
            .git(&["cat-file", "--batch-check=%(objectname) %(objecttype) %(objectsize)"])
            .with_stdin(names.into())
            .line()
            .ok()?;
        let mut if_wanted = |line: &str| {
            let (id, size) = line.split_once(" blob ")?;
            let size = size.parse().ok().filter(|size| *size <= MAX_SOURCE_BYTES)?;
            room = room.checked_sub(size)?;
            Some((format!("{id}\n"), size))
        };
        let wanted: Vec<Option<(String, usize)>> = listed.lines().map(&mut if_wanted).collect();
        let ids: String = wanted.iter().flatten().map(|(id, _)| id.as_str()).collect();
        let contents = self.git(&["cat-file", "--batch"]).with_stdin(ids.into()).try_output().ok()?;
        let mut rest = contents.as_slice();
        let mut next = |size: usize| {
            rest.skip_until(b'\n').ok()?;
            let text = rest.get(..size)?;
            rest = rest.get(size + 1..)?;
            String::from_utf8(text.to_vec()).ok()
        };
        Some(wanted.into_iter().map(|file| next(file?.1)).collect())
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
