//! Runs git so that the person's settings cannot change a patch.

use std::ffi::OsStr;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use askpanel_system::Failure;

/// Overrides for the few settings that affect plumbing commands.
const SETTINGS: [&str; 5] = [
    "core.quotePath=true",
    "core.splitIndex=false",
    "core.safecrlf=false",
    "diff.suppressBlankEmpty=false",
    "apply.ignoreWhitespace=no",
];

pub(crate) struct Git {
    command: Command,
    input: Vec<u8>,
    max_bytes: u64,
}

impl Git {
    pub(crate) fn new(folder: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new("git");
        command.current_dir(folder).env_remove("GIT_DIFF_OPTS");
        command.args(SETTINGS.into_iter().flat_map(|setting| ["-c", setting])).args(arguments);
        Self { command, input: Vec::new(), max_bytes: u64::MAX }
    }

    pub(crate) fn with(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    /// Runs git on a copy of the index. Sparse mode is off, because git crashes on a new file in a collapsed folder.
    pub(crate) fn on_index(folder: &Path, index: &Path, arguments: &[&str]) -> Self {
        let mut git = Self::new(folder, &["-c", "index.sparse=false"]).with(arguments);
        git.command.env("GIT_INDEX_FILE", index);
        git
    }

    pub(crate) fn with_stdin(self, input: Vec<u8>) -> Self {
        Self { input, ..self }
    }

    /// Stops reading the output one byte past this limit, so that the caller can tell that it was exceeded.
    pub(crate) fn with_output_limit(self, bytes: usize) -> Self {
        Self { max_bytes: bytes as u64 + 1, ..self }
    }

    /// Returns what git prints on stdout. The error is what it prints on stderr.
    pub(crate) fn try_output(self) -> Result<Vec<u8>, String> {
        self.run().unwrap_or_else(|error| Err(format!("could not run git: {error}")))
    }

    pub(crate) fn output(self) -> Result<Vec<u8>, Failure> {
        self.try_output().map_err(Failure::Other)
    }

    pub(crate) fn line(self) -> Result<String, Failure> {
        Ok(String::from_utf8_lossy(&self.output()?).trim_end_matches('\n').to_owned())
    }

    /// Stdin and stderr are temporary files, because pipes could fill up and deadlock.
    fn run(mut self) -> io::Result<Result<Vec<u8>, String>> {
        let (mut input, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(&self.input)?;
        input.rewind()?;
        let mut git = self.command.stdin(input).stdout(Stdio::piped()).stderr(errors.try_clone()?).spawn()?;
        let (mut output, mut printed) = (Vec::new(), Vec::new());
        git.stdout.take().map(|stdout| stdout.take(self.max_bytes).read_to_end(&mut output)).transpose()?;
        if git.wait()?.success() || output.len() as u64 == self.max_bytes {
            return Ok(Ok(output));
        }
        errors.rewind()?;
        errors.read_to_end(&mut printed)?;
        Ok(Err(format!("git says: {}", String::from_utf8_lossy(&printed).trim())))
    }
}
