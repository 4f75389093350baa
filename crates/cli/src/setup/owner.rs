//! Writing a person's files as theirs, also when root does it.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek, Write};
use std::path::Path;

use crate::files;

/// Whether other names lead to the same file, so that it must be changed where it is.
pub(super) fn is_linked(path: &Path) -> bool {
    #[cfg(unix)]
    if fs::metadata(path).is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1) {
        return true;
    }
    path.is_symlink()
}

/// A file that is there keeps its owner and its links. A new one, and any new folder, gets the owner of its place.
pub(super) fn write(path: &Path, content: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let new = Vec::from_iter(path.ancestors().take_while(|path| !path.exists()));
    let model = fs::metadata(path.ancestors().nth(new.len()).unwrap_or(Path::new(".")))?;
    if new.is_empty() && is_linked(path) {
        return overwrite(path, content);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    files::replace(path, content, permissions.or_else(|| new.is_empty().then(|| model.permissions())))?;
    #[cfg(unix)]
    for path in new.into_iter().chain([path]) {
        use std::os::unix::fs::{MetadataExt, chown};
        // Only root may give a file away.
        let _ = chown(path, Some(model.uid()), Some(model.gid()));
    }
    Ok(())
}

/// The old content is put back if the disk has no room for the new.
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
