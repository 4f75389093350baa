//! Running git, with nothing in the person's settings that could change a patch.

use std::ffi::OsStr;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::failure::Failure;

/// The few that plumbing commands heed.
const SETTINGS: [&str; 5] = [
    "core.quotePath=true",
    "core.splitIndex=false",
    "core.safecrlf=false",
    "diff.suppressBlankEmpty=false",
    "apply.ignoreWhitespace=no",
];

pub(super) struct Git {
    command: Command,
    input: Vec<u8>,
    most_bytes: u64,
}

impl Git {
    pub(super) fn new(folder: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new("git");
        command.current_dir(folder).env_remove("GIT_DIFF_OPTS");
        command.args(SETTINGS.into_iter().flat_map(|setting| ["-c", setting])).args(arguments);
        Self { command, input: Vec::new(), most_bytes: u64::MAX }
    }

    pub(super) fn with(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    /// On a copy of the index. If that is sparse, git crashes once it has a new file in a folder that is folded away.
    pub(super) fn on_index(folder: &Path, index: &Path, arguments: &[&str]) -> Self {
        let mut git = Self::new(folder, &["-c", "index.sparse=false"]).with(arguments);
        git.command.env("GIT_INDEX_FILE", index);
        git
    }

    pub(super) fn reading(self, input: Vec<u8>) -> Self {
        Self { input, ..self }
    }

    /// Stops it one byte past this many.
    pub(super) fn limited(self, bytes: usize) -> Self {
        Self { most_bytes: bytes as u64 + 1, ..self }
    }

    /// What it prints. The error is what it says on stderr.
    pub(super) fn try_output(self) -> Result<Vec<u8>, String> {
        self.run().unwrap_or_else(|error| Err(format!("could not run git: {error}")))
    }

    pub(super) fn output(self) -> Result<Vec<u8>, Failure> {
        self.try_output().map_err(Failure::Other)
    }

    pub(super) fn line(self) -> Result<String, Failure> {
        Ok(String::from_utf8_lossy(&self.output()?).trim_end_matches('\n').to_owned())
    }

    /// Its other two streams are files, so that neither side waits for the other.
    fn run(mut self) -> io::Result<Result<Vec<u8>, String>> {
        let (mut input, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(&self.input)?;
        input.rewind()?;
        let mut git = self.command.stdin(input).stdout(Stdio::piped()).stderr(errors.try_clone()?).spawn()?;
        let (mut output, mut said) = (Vec::new(), Vec::new());
        git.stdout.take().map(|stdout| stdout.take(self.most_bytes).read_to_end(&mut output)).transpose()?;
        if git.wait()?.success() || output.len() as u64 == self.most_bytes {
            return Ok(Ok(output));
        }
        errors.rewind()?;
        errors.read_to_end(&mut said)?;
        Ok(Err(format!("git says: {}", String::from_utf8_lossy(&said).trim())))
    }
}
