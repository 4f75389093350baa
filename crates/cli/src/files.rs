//! Writing a file that others may be reading.

use std::fs::Permissions;
use std::io::{self, Write};
use std::path::Path;

/// A crash leaves the old file or the new, and never a part. Without permissions, it is its owner's alone.
pub fn replace(file: &Path, content: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let mut new = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(file))?;
    new.write_all(content)?;
    permissions.into_iter().try_for_each(|permissions| new.as_file().set_permissions(permissions))?;
    new.as_file().sync_all()?;
    new.persist(file).map(drop).map_err(|error| error.error)
}
