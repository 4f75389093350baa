//! Staging what a review has accepted.

use super::repository::{Repository, names};
use crate::failure::Failure;

impl Repository {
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
