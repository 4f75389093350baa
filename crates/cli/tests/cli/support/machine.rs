//! A person's machine, for one test.

use std::cell::Cell;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::{Invocation, wait_for};

pub const BINARY: &str = env!("CARGO_BIN_EXE_askpanel");

const GIT_CONFIG: &str = "[user]\nname = Test\nemail = test@example.com\n[protocol.file]\nallow = always\n\
                          [init]\ndefaultBranch = main\n[maintenance]\nauto = false\n";

/// A path in askpanel's own repository.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// A temporary home and state folder, a project named `shop`, and a browser that only notes each link.
///
/// Programs run in the project, and get nothing of the developer's environment but `PATH`.
/// Relative paths start there too.
pub struct Machine {
    root: PathBuf,
    links_seen: Cell<usize>,
    _folder: TempDir,
}

impl Machine {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        for name in ["home", "shop", "tmp"] {
            fs::create_dir(root.join(name)).unwrap();
        }
        fs::write(root.join("gitconfig"), GIT_CONFIG).unwrap();
        fs::write(root.join("links"), "").unwrap();
        Self { root, links_seen: Cell::new(0), _folder: folder }
    }

    /// The project is a git repository, as [`Self::add_repository`] makes one.
    pub fn with_repository() -> Self {
        let machine = Self::new();
        machine.add_repository(".");
        machine
    }

    /// It has one commit, of the file `limits.txt`.
    pub fn add_repository(&self, folder: &str) {
        self.write(format!("{folder}/limits.txt"), "dry=30\nwet=60\n");
        for line in ["init --quiet", "add limits.txt", "commit --quiet --message First"] {
            self.git(&format!("-C {folder} {line}"));
        }
    }

    pub fn home(&self) -> PathBuf {
        self.root.join("home")
    }

    pub fn project(&self) -> PathBuf {
        self.root.join("shop")
    }

    /// A path beside the project.
    pub fn outside(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.project().join(name)
    }

    /// Where askpanel keeps its store and its other state.
    pub fn state_folder(&self) -> PathBuf {
        self.root.join("state/askpanel")
    }

    pub fn store(&self) -> PathBuf {
        self.state_folder().join("rounds.db")
    }

    /// Overwrites the start of the store and of its log, in place.
    pub fn damage_store(&self) {
        for name in ["rounds.db", "rounds.db-wal"] {
            let mut file = File::options().write(true).open(self.state_folder().join(name)).unwrap();
            file.write_all(&vec![7; 1 << 18]).unwrap();
        }
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// A shell writes it. A file that this process has open for writing would leak into the children of other
    /// tests, and could then not be run for a moment.
    pub fn write_script(&self, path: &Path, body: &str) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let writing = self.shell(r#"cat > "$0" && chmod +x "$0""#).arg(path);
        writing.stdin(format!("#!/bin/sh\n{body}\n")).run().assert_code(0);
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// All the variables that a program gets.
    pub fn variables(&self) -> [(&'static str, OsString); 8] {
        let browser = format!(r#"sh -c 'echo "$0" >> "{}"'"#, self.root.join("links").display());
        [
            ("PATH", env::var_os("PATH").unwrap()),
            ("HOME", self.home().into()),
            ("XDG_STATE_HOME", self.root.join("state").into()),
            ("TMPDIR", self.root.join("tmp").into()),
            ("BROWSER", browser.into()),
            ("GIT_CONFIG_GLOBAL", self.root.join("gitconfig").into()),
            ("GIT_CONFIG_NOSYSTEM", "1".into()),
            ("GIT_CEILING_DIRECTORIES", self.root.clone().into()),
        ]
    }

    pub fn program(&self, name: impl AsRef<OsStr>) -> Invocation {
        let mut command = Command::new(name);
        command.current_dir(self.project()).env_clear().envs(self.variables());
        Invocation::new(command)
    }

    /// Further arguments become `$0`, `$1` and so on.
    pub fn shell(&self, script: &str) -> Invocation {
        self.program("sh").arg("-c").arg(script)
    }

    pub fn askpanel(&self, line: &str) -> Invocation {
        self.program(BINARY).args(line)
    }

    /// With no variables but those without which it would use the developer's own folders.
    pub fn bare_askpanel(&self, line: &str) -> Invocation {
        let mut command = Command::new(BINARY);
        command.current_dir(self.project()).env_clear();
        Invocation::new(command).env("HOME", self.home()).env("TMPDIR", self.root.join("tmp")).args(line)
    }

    /// Runs a shell's commands in its process first, such as `ulimit` or `trap`.
    #[cfg(target_os = "linux")]
    pub fn askpanel_after(&self, commands: &str, line: &str) -> Invocation {
        self.shell(&format!(r#"{commands}; exec "$0" "$@""#)).arg(BINARY).args(line)
    }

    /// `askpanel mcp` on a free port.
    pub fn mcp(&self, flags: &str) -> Invocation {
        self.askpanel("mcp --port 0").args(flags)
    }

    /// Runs git, which must succeed, and returns its stdout.
    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        self.program("git").args(line).run().assert_code(0).stdout
    }

    /// The links that the browser was started on.
    pub fn browser_links(&self) -> Vec<String> {
        let links = fs::read_to_string(self.root.join("links")).unwrap();
        links.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')).map(String::from).collect()
    }

    /// Waits for a link that this has not returned before.
    #[track_caller]
    pub fn next_browser_link(&self) -> String {
        let at = self.links_seen.replace(self.links_seen.get() + 1);
        wait_for("the browser to be started", || self.browser_links().into_iter().nth(at))
    }

    /// Every file under a folder, at any depth.
    pub fn files_in(folder: &Path) -> Vec<PathBuf> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.flat_map(|path| if path.is_dir() { Self::files_in(&path) } else { vec![path] }).collect()
    }

    /// The names and the bytes of all that is in the state folder, to search in.
    pub fn state(&self) -> String {
        let dump = |path: PathBuf| {
            // It may have gone since it was listed.
            let bytes = fs::read(&path).unwrap_or_default();
            format!("{}\n{}\n", path.display(), String::from_utf8_lossy(&bytes))
        };
        Self::files_in(&self.root.join("state")).into_iter().map(dump).collect()
    }
}
