//! Running a program, to its end or beside the test.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use serde_json::Value;

use super::{Page, captures, wait_for};

/// A command line that has not been started. Its stdin is empty unless [`Self::stdin`] fills it.
#[must_use]
pub struct Invocation {
    command: Command,
    stdin: Vec<u8>,
}

impl Invocation {
    pub(super) fn new(command: Command) -> Self {
        Self { command, stdin: Vec::new() }
    }

    /// Adds each word of the line as an argument.
    pub fn args(mut self, line: &str) -> Self {
        self.command.args(line.split_whitespace());
        self
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn current_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.command.current_dir(folder);
        self
    }

    pub fn stdin(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { stdin: bytes.into(), ..self }
    }

    pub fn stdin_json(self, json: &Value) -> Self {
        self.stdin(json.to_string())
    }

    pub fn run(self) -> Finished {
        self.spawn().wait()
    }

    pub fn spawn(self) -> Process {
        let (mut process, stdout) = self.spawn_with_stdout();
        process.stdout = Capture::of(stdout);
        process
    }

    /// Leaves it to the caller to read stdout, or to close it.
    pub fn spawn_with_stdout(mut self) -> (Process, ChildStdout) {
        let input = std::mem::take(&mut self.stdin);
        let (process, mut stdin, stdout) = self.spawn_with_pipes();
        // It may exit without reading.
        thread::spawn(move || drop(stdin.write_all(&input)));
        (process, stdout)
    }

    /// Leaves both stdin and stdout to the caller.
    pub fn spawn_with_pipes(mut self) -> (Process, ChildStdin, ChildStdout) {
        let command = self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?} did not start: {error}"));
        let (stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let stderr = Capture::of(child.stderr.take().unwrap());
        (Process { child, stdout: Capture::default(), stderr }, stdin, stdout)
    }
}

/// A program that is running. It is killed when this is dropped.
pub struct Process {
    child: Child,
    stdout: Capture,
    stderr: Capture,
}

impl Process {
    /// What it has printed so far.
    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.stderr.bytes.lock().unwrap()).into_owned()
    }

    /// Waits for the first link on stderr.
    #[track_caller]
    pub fn link(&self) -> String {
        let found = wait_for("a link on stderr", || {
            let (has_ended, said) = (self.stderr.has_ended(), self.stderr());
            let link = captures(&said, r"(http:\S+)\s").first().map(ToString::to_string);
            (link.is_some() || has_ended).then_some(link)
        });
        found.unwrap_or_else(|| panic!("it ended without a link:\n{}", self.stderr()))
    }

    /// Opens the link that it prints.
    #[track_caller]
    pub fn page(&self) -> Page {
        Page::open(&self.link())
    }

    /// `name` is as `kill` takes it, such as `INT`.
    pub fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    /// Stands in for a full disk, in a process from [`super::Machine::askpanel_after`] that ignores `XFSZ`.
    #[cfg(target_os = "linux")]
    pub fn limit_file_size(&self, bytes: &str) {
        let limit = [format!("--pid={}", self.child.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(limit).status().unwrap().success());
    }

    pub fn kill(mut self) -> Finished {
        self.child.kill().unwrap();
        self.wait()
    }

    pub fn wait(mut self) -> Finished {
        let status = wait_for("a process to exit", || self.child.try_wait().unwrap());
        let (stdout_bytes, stderr) = (self.stdout.finish(), self.stderr.finish());
        Finished {
            code: status.code(),
            stdout: String::from_utf8_lossy(&stdout_bytes).into_owned(),
            stdout_bytes,
            stderr: String::from_utf8_lossy(&stderr).into_owned(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A stream that a thread reads, so that its process never waits on a full pipe.
#[derive(Default)]
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: Option<JoinHandle<()>>,
}

impl Capture {
    fn of(mut stream: impl Read + Send + 'static) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(count @ 1..) = stream.read(&mut buffer) {
                shared.lock().unwrap().extend_from_slice(&buffer[..count]);
            }
        });
        Self { bytes, reader: Some(reader) }
    }

    fn has_ended(&self) -> bool {
        self.reader.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn finish(&mut self) -> Vec<u8> {
        if let Some(reader) = self.reader.take() {
            reader.join().unwrap();
        }
        std::mem::take(&mut self.bytes.lock().unwrap())
    }
}

pub struct Finished {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stdout_bytes: Vec<u8>,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn assert_code(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "the exit code, after:\n{:.3000}", self.stderr);
        self
    }

    /// Checks the exit code, and a part of stderr.
    #[track_caller]
    pub fn assert_exit(self, code: i32, says: &str) -> Self {
        super::assert_contains(&self.stderr, says);
        self.assert_code(code)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(json) => json,
            Err(error) => {
                panic!("stdout is no JSON ({error}):\n{:.3000}\n{:.3000}", self.stdout, self.stderr)
            }
        }
    }
}
