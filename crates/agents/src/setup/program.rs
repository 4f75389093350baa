//! The path by which an agent runs askpanel.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use askpanel_system::{Failure, state_folder};

pub struct Program {
    pub(super) path: String,
    /// The running binary, if it must be copied to `path`.
    original: Option<PathBuf>,
}

impl Program {
    /// Chooses the path. A binary in `node_modules` gets a copy in the state folder, because npm may delete
    /// the original.
    pub fn find() -> Result<Self, Failure> {
        let own = env::current_exe().map_err(Failure::io("find this program"))?;
        let is_temporary = own.iter().any(|folder| folder == "node_modules");
        let (path, original) = if is_temporary {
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

    /// The program that settings name already.
    pub(super) fn at(path: String) -> Self {
        Self { path, original: None }
    }

    /// Makes the copy, if one is needed and is not up to date. Returns a sentence about what it did, or would do.
    pub fn copy_if_needed(&self, is_dry_run: bool) -> Result<Option<String>, Failure> {
        let (Some(original), path) = (&self.original, PathBuf::from(&self.path)) else { return Ok(None) };
        let own = fs::read(original).map_err(Failure::io("read this program"))?;
        if fs::read(&path).is_ok_and(|preserved| preserved == own) {
            return Ok(None);
        }
        let copy = || {
            let permissions = original.metadata()?.permissions();
            let write = |path: &Path| super::ownership::write(path, &own, Some(permissions));
            if cfg!(windows) && path.exists() { replace_by_renaming(&path, write) } else { write(&path) }
        };
        if !is_dry_run {
            copy().map_err(Failure::io(format!(
                "copy askpanel to {} (close any agent that runs it)",
                self.path
            )))?;
        }
        let done = if is_dry_run { "would be" } else { "is now" };
        Ok(Some(format!("{} {done} a copy of askpanel, which outlasts npm's folders.", self.path)))
    }
}

/// Windows cannot replace a program that is running, but it can rename one. The old file goes once nothing runs it.
fn replace_by_renaming(program: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let [new, old] =
        ["new", "old"].map(|end| program.with_extension(format!("{}.{end}", std::process::id())));
    write(&new)?;
    fs::rename(program, &old)
        .and_then(|()| fs::rename(&new, program).inspect_err(|_| drop(fs::rename(&old, program))))
        .inspect_err(|_| drop(fs::remove_file(&new)))?;
    // Tidying up may fail, and the program is replaced all the same.
    fs::read_dir(program.with_file_name(""))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|file| file.extension().is_some_and(|end| end == "old" || end == "new"))
        .for_each(|file| drop(fs::remove_file(file)));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_replaced_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("askpanel.exe");
        let files = || {
            Vec::from_iter(
                fs::read_dir(folder.path()).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()),
            )
        };
        fs::write(&program, "old").unwrap();

        assert!(replace_by_renaming(&program, |_| Err(io::ErrorKind::StorageFull.into())).is_err());
        assert_eq!(files(), [b"old"]);
        // The new file has gone before it could be renamed, as when a virus scanner takes it.
        assert!(replace_by_renaming(&program, |_| Ok(())).is_err());
        assert_eq!(fs::read(&program).unwrap(), b"old");

        replace_by_renaming(&program, |path| fs::write(path, "new")).unwrap();
        assert_eq!(files(), [b"new"]);
        assert!(program.exists());
    }
}
