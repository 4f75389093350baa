//! Where the store is.

use std::path::{Path, PathBuf};

use askpanel_system::{Failure, state_folder};

/// Returns the file that `--store` names, or the default one. It is `None` for `:memory:`.
pub fn store_path(named: Option<PathBuf>) -> Result<Option<PathBuf>, Failure> {
    let file = named.or_else(|| Some(state_folder::path()?.join("rounds.db")));
    let file = file.ok_or(Failure::Usage("there is no home folder to keep rounds in; name a --store"))?;
    Ok(Some(file).filter(|file| file != Path::new(":memory:")))
}
