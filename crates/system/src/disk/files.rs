//! Writes files and makes folders so that they are private and never half written.

use std::fs::{DirBuilder, Permissions};
use std::io::{self, Write};
use std::path::Path;

/// Replaces a file in one step, so that a crash leaves either the old content or the new. Without
/// `permissions`, only its owner can read it.
pub fn write_atomically(file: &Path, content: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let mut new = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(file))?;
    new.write_all(content)?;
    permissions.into_iter().try_for_each(|permissions| new.as_file().set_permissions(permissions))?;
    new.as_file().sync_all()?;
    new.persist(file).map(drop).map_err(|error| error.error)
}

/// Makes a folder and its missing parents, readable only by their owner.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
