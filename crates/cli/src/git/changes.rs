//! The changes in a repository, as a review.

use std::fs::{self, File};
use std::io::{self, BufRead};
use std::path::Path;
use std::thread;

use askpanel_core::internal::{Dialect, MAX_REQUEST_BYTES, Message, Request, Text, name_in_patch};

use super::left_out::naming;
use super::repository::{Repository, names};
use super::run::Git;
use super::weight;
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

/// More than this is not even looked through for what to leave out.
const MOST_PATCH_BYTES: usize = 256 << 20;
/// A review is tried with this much, and then with less. The last always fits a request's limits.
const BUDGETS: [usize; 3] = [MAX_REQUEST_BYTES, MAX_REQUEST_BYTES / 2, MAX_REQUEST_BYTES / 8];
/// What a file or a hunk counts as, beside its bytes.
const FILE_WEIGHT: usize = 1024;
const HUNK_WEIGHT: usize = 400;

pub struct Changes {
    /// `None` if there is nothing to show. Its warnings have what is left out.
    pub request: Option<Request>,
    pub left_out: Vec<Message>,
    /// Whether nothing was left out for its size.
    pub is_whole: bool,
}

impl Repository {
    /// Those of a commit or a range, or else of the work tree.
    pub fn changes(&self, rev: Option<&str>) -> Result<Changes, Failure> {
        let (mut left_out, mut too_large) = (Vec::new(), Vec::new());
        let (patch, base) = match rev.map(|rev| self.ends_of(rev)).transpose()? {
            Some([from, to]) => {
                let diff =
                    Git::new(&self.folder, &["diff-tree", "-r"]).with(AS_A_PATCH).with([&from, &to, "--"]);
                (diff.with(&self.paths).limited(MOST_PATCH_BYTES).output()?, from)
            }
            None => {
                let untracked = self.list(&["--others", "--exclude-standard", "-z"]).output()?;
                let (patch, elsewhere) = thread::scope(|scope| {
                    let elsewhere = scope.spawn(|| self.changes_elsewhere(&untracked));
                    (self.unstaged(&untracked, &mut too_large), elsewhere.join())
                });
                left_out = elsewhere.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                (patch?, ":0".to_owned())
            }
        };
        // A mistyped path must not pass for one without changes.
        let is_everywhere = self.paths.iter().all(|path| path == ":/" || Path::new(path) == Path::new("."));
        if patch.is_empty() && left_out.is_empty() && rev.is_none() && !is_everywhere {
            self.list(&["--cached", "--others", "--error-unmatch"]).output()?;
        }
        let request = as_much_as_fits(&patch, &mut too_large)?;
        let is_whole = too_large.is_empty();
        left_out.extend(naming(Text::LeftOutLarge, too_large));
        left_out.extend(naming(Text::InnerRepository, self.inner.clone().filter(|_| request.is_some())));
        let room = MOST_BYTES_WITH_SOURCES.saturating_sub(patch.len());
        let sources = |paths: &[&str]| self.sources(&base, paths, room).unwrap_or_default();
        let request =
            request.map(|request| request.with_context(sources, &left_out)).transpose().map_err(invalid)?;
        Ok(Changes { request, left_out, is_whole })
    }

    fn list(&self, flags: &[&str]) -> Git {
        Git::new(&self.folder, &["ls-files", "--full-name"]).with(flags).with(["--"]).with(&self.paths)
    }

    /// Untracked files are announced to a copy of the index, so that the real one stays as it is.
    fn unstaged(&self, untracked: &[u8], too_large: &mut Vec<String>) -> Result<Vec<u8>, Failure> {
        if let Some((_, path)) =
            self.list(&["--unmerged"]).line()?.lines().next().and_then(|line| line.split_once('\t'))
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
        let files = self.light_enough(untracked, too_large);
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
            Git::on_index(&self.top, &index, &add).reading(files).output()?;
            deletions = self.displaced_by(&index)?;
        }
        let diff = Git::on_index(&self.folder, &index, &["diff-files"])
            .with(AS_A_PATCH)
            .with(["--"])
            .with(&self.paths);
        Ok([deletions, diff.limited(MOST_PATCH_BYTES).output()?].concat())
    }

    /// The untracked files that a review has room for. git is slow to make a patch of a forgotten `node_modules`.
    fn light_enough(&self, untracked: &[u8], too_large: &mut Vec<String>) -> Vec<u8> {
        // A folder in this list is another repository.
        let files = untracked.split_inclusive(|byte| *byte == 0).filter(|path| !path.ends_with(b"/\0"));
        let files =
            Vec::from_iter(files.map(|path| (path, String::from_utf8_lossy(&path[..path.len() - 1]))));
        let size = |path: &str| self.top.join(path).symlink_metadata().map_or(0, |file| file.len() as usize);
        let shed = weight::shed(
            files.iter().map(|(_, path)| (path.as_ref(), size(path) + FILE_WEIGHT)),
            MAX_REQUEST_BYTES,
        );
        let kept =
            Vec::from_iter(files.iter().filter(|(_, path)| !shed.covers(path)).map(|(bytes, _)| *bytes));
        too_large.extend(shed.into_paths());
        kept.concat()
    }

    /// Where a file has become a folder or the reverse, announcing the new drops the old. This is the patch that deletes those.
    fn displaced_by(&self, index: &Path) -> Result<Vec<u8>, Failure> {
        let list = ["ls-files", "-z"];
        let (before, after) = (self.git(&list).line()?, Git::on_index(&self.top, index, &list).line()?);
        let displaced = &names(&before) - &names(&after);
        let diff =
            self.git(&["--literal-pathspecs", "diff-files"]).with(AS_A_PATCH).with(["--"]).with(&displaced);
        if displaced.is_empty() { Ok(Vec::new()) } else { diff.limited(MOST_PATCH_BYTES).output() }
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
}

fn invalid(report: askpanel_core::Report) -> Failure {
    Failure::Invalid("the changes".to_owned(), report)
}

/// The review of a patch, without its largest files or folders if it would be over a limit.
fn as_much_as_fits(patch: &[u8], too_large: &mut Vec<String>) -> Result<Option<Request>, Failure> {
    let read = |patch: &[u8]| {
        (!patch.is_empty()).then(|| Request::from_bytes(patch, Some(Dialect::Patch))).transpose()
    };
    let mut outcome = read(patch);
    if outcome.is_ok() || patch.len() > MOST_PATCH_BYTES {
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
        let shed = weight::shed(files.iter().map(|(path, _, weight)| (path.as_str(), *weight)), budget);
        let kept = files.iter().filter(|(path, ..)| !shed.covers(path));
        outcome = read(&Vec::from_iter(kept.map(|(_, section, _)| section.as_slice())).concat());
        if outcome.is_ok() {
            too_large.extend(shed.into_paths());
            break;
        }
    }
    outcome.map_err(invalid)
}

/// By the index's time, git knows which files may have changed too soon after it to show in theirs.
fn copy_with_time(from: &Path, to: &Path) -> io::Result<()> {
    let modified = from.metadata()?.modified()?;
    fs::copy(from, to)?;
    File::options().write(true).open(to)?.set_modified(modified)
}
