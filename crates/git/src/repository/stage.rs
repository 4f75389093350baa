//! Stages the changes that a review has accepted.

use askpanel_system::Failure;

use super::{Repository, names};

impl Repository {
    /// Fails unless the index has the files as they were before `rev`. Otherwise git might apply a hunk in
    /// the wrong place.
    pub fn check_stageable(&self, rev: &str) -> Result<(), Failure> {
        let [from, to] = self.resolve_range(rev)?;
        let changed = self.git(&["diff-tree", "-r", "--name-only", "-z", &from, &to]).line()?;
        let differing = self.git(&["diff-index", "--cached", "--name-only", "-z", &from]).line()?;
        match (&names(&changed) & &names(&differing)).first() {
            Some(path) => Err(Failure::Other(format!(
                "--stage needs {path} in the index as it was before {rev}; check that out, or leave out --stage"
            ))),
            None => Ok(()),
        }
    }

    /// Returns a snapshot of the index for [`Self::stage`]. It has no timestamps, because git refreshes those
    /// by itself.
    pub fn staged_files(&self) -> Result<Vec<u8>, Failure> {
        self.git(&["ls-files", "--stage", "-z"]).output()
    }

    /// Stages all of a patch or none of it. It fails if the index differs from `as_reviewed`, the earlier
    /// result of [`Self::staged_files`].
    pub fn stage(&self, patch: &[u8], as_reviewed: &[u8]) -> Result<(), String> {
        if patch.is_empty() {
            return Ok(());
        }
        if self.staged_files().ok().as_deref() != Some(as_reviewed) {
            return Err("the index has changed since the review began".to_owned());
        }
        self.git(&["apply", "--cached", "--whitespace=nowarn"])
            .with_stdin(patch.to_vec())
            .try_output()
            .map(drop)
    }
}
