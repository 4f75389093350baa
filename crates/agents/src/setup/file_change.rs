//! A change to one settings file.

use std::path::PathBuf;
use std::{fs, io};

use askpanel_system::Failure;

use super::ownership;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct FileChange {
    path: PathBuf,
    what: &'static str,
    /// The file's text, or `None` if there is no file.
    before: Option<String>,
    after: Option<String>,
}

impl FileChange {
    /// Plans a change without writing it. `edit` maps the old text to the new one, and an empty text stands
    /// for no file.
    pub(super) fn new(
        path: PathBuf,
        what: &'static str,
        edit: impl FnOnce(&str) -> Result<String, String>,
    ) -> Result<Self, Failure> {
        let refuse = |reason: String| {
            Failure::Other(format!(
                "nothing was changed, as {} cannot be read: {reason}; mend it, and run this again",
                path.display()
            ))
        };
        let before = match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(read.map_err(|error| refuse(error.to_string()))?),
        };
        let whole = before.as_deref().unwrap_or_default();
        let text = whole.trim_start_matches(BYTE_ORDER_MARK);
        let after = match edit(text).map_err(refuse)? {
            same if same == text => before.clone(),
            // A linked file is emptied instead of deleted, so that the link stays valid.
            none if none.is_empty() && ownership::is_linked(&path) => {
                Some(if path.extension().is_some_and(|kind| kind == "json") { "{}\n" } else { "" }.to_owned())
            }
            none if none.is_empty() => None,
            new => Some(whole[..whole.len() - text.len()].to_owned() + &new),
        };
        if before != after && fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(Failure::Other(format!(
                "nothing was changed, as {} is read-only; make it writable, and run this again",
                path.display()
            )));
        }
        Ok(Self { path, what, before, after })
    }

    /// Returns the file's path, if the change would alter it.
    pub(super) fn pending_path(&self) -> Option<&PathBuf> {
        (self.before != self.after).then_some(&self.path)
    }

    pub(super) fn text_before(&self) -> &str {
        self.before.as_deref().unwrap_or_default()
    }

    pub fn write(&self) -> Result<(), Failure> {
        let write = || {
            let path = dunce::canonicalize(&self.path)
                .or_else(|_| {
                    fs::read_link(&self.path).map(|target| self.path.with_file_name("").join(target))
                })
                .unwrap_or_else(|_| self.path.clone());
            let Some(text) = &self.after else { return fs::remove_file(&path) };
            ownership::write(&path, text.as_bytes(), None)
        };
        if self.before == self.after {
            Ok(())
        } else {
            write().map_err(Failure::io(format!("write {}", self.path.display())))
        }
    }

    pub fn describe(&self, is_dry_run: bool, is_removal: bool) -> String {
        let done = match (self.before != self.after, is_removal, is_dry_run) {
            (false, false, _) => "already has",
            (false, true, _) => "does not have",
            (true, false, false) => "now has",
            (true, false, true) => "would get",
            (true, true, false) => "no longer has",
            (true, true, true) => "would lose",
        };
        format!("{} {done} {}.", self.path.display(), self.what)
    }
}
