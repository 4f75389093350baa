//! Reads a pull request's changes through the person's own `gh`. It posts nothing.

use std::path::Path;
use std::process::{Command, Stdio};

use askpanel_system::Failure;

pub(super) fn patch(folder: &Path, number: u64) -> Result<Vec<u8>, Failure> {
    let mut gh = Command::new("gh");
    gh.current_dir(folder).args(["pr", "diff", &number.to_string(), "--color=never"]);
    // With that variable, gh would spell out control characters for a terminal.
    let printed = gh.env_remove("GH_FORCE_TTY").stdin(Stdio::null()).output().map_err(|error| {
        Failure::Other(format!(
            "could not run gh: {error}; install GitHub's command-line tool, and run: gh auth login"
        ))
    })?;
    if !printed.status.success() {
        return Err(Failure::Other(format!("gh says: {}", String::from_utf8_lossy(&printed.stderr).trim())));
    }
    Ok(printed.stdout)
}
