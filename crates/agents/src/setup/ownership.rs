//! Writes a person's files so that they stay the owner, even when setup runs as root.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek, Write};
use std::path::Path;

use askpanel_system::files;

/// Returns whether the file is a symbolic link or has hard links, so that it must be written in place.
pub(super) fn is_linked(path: &Path) -> bool {
    #[cfg(unix)]
    if fs::metadata(path).is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1) {
        return true;
    }
    path.is_symlink()
}

/// Writes a file. An existing one keeps its owner and links. New files and folders get the owner of their
/// parent folder.
pub(super) fn write(path: &Path, content: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let new = Vec::from_iter(path.ancestors().take_while(|path| !path.exists()));
    let nearest = fs::metadata(path.ancestors().nth(new.len()).unwrap_or(Path::new(".")))?;
    if new.is_empty() && is_linked(path) {
        return overwrite(path, content);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    files::write_atomically(
        path,
        content,
        permissions.or_else(|| new.is_empty().then(|| nearest.permissions())),
    )?;
    #[cfg(unix)]
    for path in new.into_iter().chain([path]) {
        use std::os::unix::fs::{MetadataExt, chown};
        // This fails unless the process is root, which is the only case in which it matters.
        let _ = chown(path, Some(nearest.uid()), Some(nearest.gid()));
    }
    Ok(())
}

/// Writes a file in place, and restores the old content if that fails, as on a full disk.
fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let (old, mut file) = (fs::read(path)?, File::options().write(true).open(path)?);
    let mut put = |content: &[u8]| {
        file.rewind()?;
        file.write_all(content)?;
        file.set_len(content.len() as u64)?;
        file.sync_all()
    };
    put(content).inspect_err(|_| drop(put(&old)))
}
