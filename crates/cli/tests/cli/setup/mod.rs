//! `askpanel setup`, in a home of each test's own.

mod agents;
mod doctor;
mod files;
mod hooks;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Finished, Machine, read_json};

const CLAUDE_SETTINGS: &str = ".claude/settings.json";
const CODEX_CONFIG: &str = ".codex/config.toml";
const GEMINI_SETTINGS: &str = ".gemini/settings.json";

/// Settings with what a rewrite would lose: tabs, comments, and digits.
const JSONC: &str = "{\n\t// Mine\n\t\"theme\": \"dark\", /* too */\n\t\"big\": 12345678901234567890.0\n}\n";

/// Paths are relative to the home folder.
struct Home(Machine);

impl Home {
    fn new() -> Self {
        Self(Machine::new())
    }

    fn setup(&self, line: &str) -> Finished {
        self.0.bare_askpanel("setup").args(line).run()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.home().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        self.0.write(self.path(name), text);
    }

    fn read(&self, name: &str) -> String {
        self.0.read(self.path(name))
    }

    /// The text of every file, by name.
    fn files(&self) -> BTreeMap<String, String> {
        let home = self.0.home();
        let file =
            |path: PathBuf| (path.strip_prefix(&home).unwrap().display().to_string(), self.0.read(path));
        Machine::files_in(&home).into_iter().map(file).collect()
    }

    fn write_claude_hooks(&self, hooks: &[Value]) {
        self.write(CLAUDE_SETTINGS, json!({ "hooks": { "PreToolUse": hooks } }).to_string());
    }

    fn claude_hooks(&self) -> Value {
        read_json(self.path(CLAUDE_SETTINGS))["hooks"]["PreToolUse"].take()
    }
}

fn claude_hook(matcher: &str, command: &str) -> Value {
    json!({ "matcher": matcher, "hooks": [{ "type": "command", "command": command }] })
}
