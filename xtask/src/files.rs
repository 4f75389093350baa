//! Copying files, and telling which are out of date.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::shell::root;

/// Copies a file or a folder, and makes the folders above it.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        for entry in from.read_dir()? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
    } else {
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        fs::copy(from, to).with_context(|| format!("could not copy {}", from.display()))?;
    }
    Ok(())
}

/// Makes a folder anew. A relative path is from the root.
pub fn empty_folder(path: impl AsRef<Path>) -> Result<PathBuf> {
    let folder = root().join(path);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Whether `output` is missing, or older than anything in `inputs`. All are relative to the root.
pub fn is_stale(output: &str, inputs: &[&str]) -> bool {
    fn is_newer(path: &Path, than: std::time::SystemTime) -> bool {
        let children = path.read_dir().into_iter().flatten().flatten();
        path.metadata().and_then(|file| file.modified()).is_ok_and(|modified| modified > than)
            || children.into_iter().any(|child| is_newer(&child.path(), than))
    }
    let Ok(built) = root().join(output).metadata().and_then(|file| file.modified()) else { return true };
    inputs.iter().any(|input| is_newer(&root().join(input), built))
}
