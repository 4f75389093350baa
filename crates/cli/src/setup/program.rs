//! The path by which an agent runs askpanel.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::{env, fs};

use crate::failure::Failure;
use crate::state_folder;

pub struct Program {
    pub(super) path: String,
    /// Where it is now, if `path` is to be a copy.
    original: Option<PathBuf>,
}

impl Program {
    /// One that a package manager has unpacked may go with its cache or its project, and so is copied.
    pub fn find() -> Result<Self, Failure> {
        let own = env::current_exe().map_err(Failure::because("find this program"))?;
        let is_passing = own.iter().any(|folder| folder == "node_modules");
        let (path, original) = if is_passing {
            let folder = state_folder::path().ok_or(Failure::Usage("there is no home folder; set HOME"))?;
            (folder.join("bin").join(format!("askpanel{EXE_SUFFIX}")), Some(own))
        } else {
            (own, None)
        };
        let path = path.into_os_string().into_string().map_err(|path| {
            Failure::Other(format!("{} is not UTF-8; move askpanel elsewhere", path.display()))
        })?;
        Ok(Self { path, original })
    }

    /// Makes the copy, if one is needed and is not there. Returns what it did, or would do.
    pub fn keep(&self, is_dry_run: bool) -> Result<Option<String>, Failure> {
        let (Some(original), path) = (&self.original, PathBuf::from(&self.path)) else { return Ok(None) };
        let own = fs::read(original).map_err(Failure::because("read this program"))?;
        if fs::read(&path).is_ok_and(|kept| kept == own) {
            return Ok(None);
        }
        let copy = || super::owner::write(&path, &own, Some(original.metadata()?.permissions()));
        if !is_dry_run {
            copy().map_err(Failure::because(format!(
                "copy askpanel to {} (close any agent that runs it)",
                self.path
            )))?;
        }
        let done = if is_dry_run { "would be" } else { "is now" };
        Ok(Some(format!("{} {done} a copy of askpanel, which outlasts npm's folders.", self.path)))
    }
}
