//! Finds the changes that a review of the work tree cannot show, so that it can warn about them.

use std::path::{Path, PathBuf};

use askpanel_core::strings::{Message, Text};
use askpanel_system::Failure;
use serde_json::Value;

use crate::repository::{Repository, has_changes, status};

const MAX_NAMED: usize = 20;

/// Returns one message that names the paths, or `None` if there are none.
pub(crate) fn message_naming(text: Text, paths: impl IntoIterator<Item = String>) -> Option<Message> {
    let mut paths = paths.into_iter();
    let named = Vec::from_iter(paths.by_ref().take(MAX_NAMED).map(|path| Value::from(path).to_string()));
    let more = Some(paths.count()).filter(|more| *more > 0).map(|more| format!(" (+{more})"));
    (!named.is_empty()).then(|| text.with("path", named.join(", ") + &more.unwrap_or_default()))
}

impl Repository {
    /// Returns warnings about staged files, submodules, nested repositories and worktrees. `untracked` is
    /// git's list of untracked files, in which a folder is a nested repository.
    pub(crate) fn changes_not_shown(
        &self,
        untracked: &[u8],
        shows_staged: bool,
    ) -> Result<Vec<Message>, Failure> {
        let (mut staged, mut submodules) = (Vec::new(), Vec::new());
        for entry in status(&self.folder).with(&self.paths).line()?.split('\0') {
            if let ["1", sides, submodule, _, _, _, _, _, path] = Vec::from_iter(entry.splitn(9, ' '))[..] {
                staged.extend((!shows_staged && !sides.starts_with('.')).then(|| path.to_owned()));
                submodules.extend(
                    (submodule.starts_with('S') && submodule.contains(['M', 'U'])).then(|| path.to_owned()),
                );
            }
        }
        let (worktrees, untracked) = (self.worktrees_within(), String::from_utf8_lossy(untracked));
        let nested = untracked.split('\0').filter_map(|path| path.strip_suffix('/'));
        let nested = nested
            .filter(|path| !worktrees.iter().any(|worktree| worktree == Path::new(path)))
            .map(str::to_owned);
        let changed = worktrees.iter().filter(|path| has_changes(&self.top.join(path)));
        Ok(Vec::from_iter(
            [
                message_naming(Text::LeftOutStaged, staged),
                message_naming(Text::LeftOutSubmodule, submodules),
                message_naming(Text::LeftOutRepository, nested),
                message_naming(Text::LeftOutWorktree, changed.map(|path| path.display().to_string())),
            ]
            .into_iter()
            .flatten(),
        ))
    }

    /// Returns the linked worktrees under the reviewed paths, relative to the top. They are looked up
    /// separately because git often ignores their folder.
    fn worktrees_within(&self) -> Vec<PathBuf> {
        let top = dunce::canonicalize(&self.top).unwrap_or_default();
        let asked = |path| {
            if path == ":/" { Some(top.clone()) } else { dunce::canonicalize(self.folder.join(path)).ok() }
        };
        let asked = Vec::from_iter(self.paths.iter().map(|path| path.as_os_str()).filter_map(asked));
        let list = self.git(&["worktree", "list", "--porcelain"]).line().unwrap_or_default();
        let worktrees =
            list.lines().filter_map(|line| dunce::canonicalize(line.strip_prefix("worktree ")?).ok());
        worktrees
            .filter(|worktree| *worktree != top && asked.iter().any(|path| worktree.starts_with(path)))
            .filter_map(|worktree| Some(worktree.strip_prefix(&top).ok()?.to_owned()))
            .collect()
    }
}
