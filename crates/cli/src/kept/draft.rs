//! The draft of an unfinished round, for the next run on the same request in the same folder.
//!
//! The file holds a draft as a browser stores it, with that format's version.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use askpanel_core::internal::{Request, draft};

/// Clones share one draft.
#[derive(Clone)]
pub struct KeptDraft(Arc<Mutex<Option<Claim>>>);

struct Claim {
    file: PathBuf,
    /// A second run at the same time is another round, and must not see this one's entries.
    _lock: File,
}

impl Claim {
    fn new(request: &Request) -> io::Result<Self> {
        let file = super::path_for(&draft::key(request.dialect().as_str(), &request.set), "draft")?;
        super::prepare(&file)?;
        let lock = File::create(file.with_extension("lock"))?;
        lock.try_lock()?;
        if let Ok(earlier) = fs::read_to_string(&file) {
            let kept = draft::for_new_round(&request.set, &earlier).unwrap_or_default();
            crate::files::replace(&file, kept.as_bytes(), None)?;
        }
        Ok(Self { file, _lock: lock })
    }
}

impl KeptDraft {
    /// Keeps nothing if the file cannot be had. The questions can be asked all the same.
    pub fn claim(request: &Request) -> Self {
        Self(Arc::new(Mutex::new(Claim::new(request).ok())))
    }

    fn held(&self) -> MutexGuard<'_, Option<Claim>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Empty if there is no draft yet, and `None` if none is kept.
    pub fn read(&self) -> Option<String> {
        Some(fs::read_to_string(&self.held().as_ref()?.file).unwrap_or_default())
    }

    /// An empty text erases the draft.
    pub fn write(&self, text: &str) -> io::Result<()> {
        match self.held().as_ref() {
            Some(claim) => crate::files::replace(&claim.file, text.as_bytes(), None),
            None => Ok(()),
        }
    }

    /// Erases it for good: a write that comes late must not make a finished round open answered.
    pub fn finish(&self) {
        if let Some(Claim { file, .. }) = self.held().take() {
            let _ = fs::remove_file(&file);
            let _ = fs::remove_file(file.with_extension("lock"));
        }
    }
}
