//! Where askpanel keeps what must outlast a process.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};
use std::{env, io};

use crate::failure::Failure;

/// `None` if there is no home folder.
pub fn path() -> Option<PathBuf> {
    let named = ["XDG_STATE_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(env::var_os)
        .map(PathBuf::from)
        .find(|path| path.is_absolute());
    let in_home = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/state" };
    Some(named.or_else(|| Some(env::home_dir()?.join(in_home)))?.join("askpanel"))
}

/// The file that `--store` names, or the usual one. `None` for `:memory:`.
pub fn store(named: Option<PathBuf>) -> Result<Option<PathBuf>, Failure> {
    let file = named.or_else(|| Some(path()?.join("rounds.db")));
    let file = file.ok_or(Failure::Usage("there is no home folder to keep rounds in; name a --store"))?;
    Ok(Some(file).filter(|file| file != Path::new(":memory:")))
}

/// Makes a folder, and those above it, for their owner alone.
pub fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
