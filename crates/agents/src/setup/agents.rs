//! Each agent's settings files, and what askpanel adds to them.

use std::path::PathBuf;
use std::{env, fs};

use askpanel_system::Failure;
use serde_json::{Value, json};

use super::file_change::FileChange;
use super::hooks::{self, Hooks};
use super::program::Program;
use super::shell::Shell;
use super::{json, toml};
use crate::hook::EDITING_TOOLS;

/// The server waits an hour for the person, and the agent waits a little longer for the server.
const SERVER_ARGUMENTS: [&str; 4] = ["mcp", "--open", "--max-wait", "3600"];
const TOOL_SECONDS: i64 = 3660;
/// The environment variables that the server needs. Codex passes on only those that are listed.
const VARIABLES: [&str; 11] = [
    "ASKPANEL_STORE",
    "BROWSER",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "WSL_DISTRO_NAME",
    "WSL_INTEROP",
    "XAUTHORITY",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_RUNTIME_DIR",
    "XDG_STATE_HOME",
    "CODEX_HOME",
];

const SERVER: &str = "the MCP server askpanel";
const HOOKS: &str = "askpanel's hooks";
const SCRIPT_HEADING: &str = "// Written by `askpanel setup`, which replaces it when it runs again.\n";

/// An agent that askpanel can be added to.
#[derive(Clone, Copy, PartialEq)]
pub enum Agent {
    /// Claude Code.
    Claude,
    /// OpenAI's Codex.
    Codex,
    /// Gemini CLI.
    Gemini,
    /// opencode.
    Opencode,
    /// pi.
    Pi,
}

/// The built scripts that are installed into agents.
pub struct Plugins {
    /// The plugin for opencode.
    pub opencode: &'static str,
    /// The extension for pi.
    pub pi: &'static str,
}

/// How askpanel is to be installed in an agent's settings.
pub struct Installation {
    /// It is named by its full path, because an agent may have another PATH.
    pub program: Program,
    pub reviews_edits: bool,
}

/// Returns an agent's hooks, given the person's flags. Without an installation, there are none.
fn hooks_for(agent: Agent, installation: Option<&Installation>) -> impl Fn(&str) -> Hooks {
    move |flags| {
        let Some(Installation { program, reviews_edits }) = installation else { return Vec::new() };
        let command = format!("{} hook {}{flags}", Shell::of(agent).program(&program.path), agent.word());
        match agent {
            Agent::Claude => hooks::for_claude(&command, *reviews_edits),
            Agent::Codex => hooks::for_codex(&command),
            Agent::Gemini => hooks::for_gemini(&command),
            Agent::Opencode | Agent::Pi => Vec::new(),
        }
    }
}

pub(crate) fn claude_folder() -> Result<PathBuf, Failure> {
    folder("CLAUDE_CONFIG_DIR", ".claude")
}

pub(super) fn codex_folder() -> Result<PathBuf, Failure> {
    folder("CODEX_HOME", ".codex")
}

fn claude_settings() -> Result<PathBuf, Failure> {
    Ok(claude_folder()?.join("settings.json"))
}

/// Returns whether Claude Code's settings already send its edits to askpanel.
pub fn reviews_edits_already() -> Result<bool, Failure> {
    let mut matchers = Vec::new();
    FileChange::new(claude_settings()?, "", |text| {
        json::edit(text, |root| {
            matchers = json::matchers(root, "PreToolUse");
            Ok(())
        })
    })?;
    Ok(matchers.iter().flat_map(|matcher| matcher.split('|')).any(|tool| EDITING_TOOLS.contains(&tool)))
}

/// Returns the folder that an environment variable names, or else one in the home folder.
fn folder(variable: &str, in_home: &str) -> Result<PathBuf, Failure> {
    let named = env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
    named
        .or_else(|| Some(env::home_dir()?.join(in_home)))
        .ok_or(Failure::Usage("there is no home folder; set HOME"))
}

fn server(path: PathBuf, list: &str, server: Option<Value>) -> Result<FileChange, Failure> {
    FileChange::new(path, SERVER, |text| json::edit(text, |root| json::set_server(root, list, server)))
}

fn script(
    path: PathBuf,
    what: &'static str,
    script: &str,
    installation: Option<&Installation>,
) -> Result<FileChange, Failure> {
    let with_program = |installation: &Installation| {
        script.replacen(
            r#"COMMAND = "askpanel""#,
            &format!("COMMAND = {}", json!(installation.program.path)),
            1,
        )
    };
    FileChange::new(path, what, |text| match text.is_empty() || text.starts_with(SCRIPT_HEADING.trim_end()) {
        true => Ok(installation
            .map(|installation| SCRIPT_HEADING.to_owned() + &with_program(installation))
            .unwrap_or_default()),
        false => Err("askpanel did not write it".to_owned()),
    })
}

impl Agent {
    /// Each of them.
    pub const ALL: [Self; 5] = [Self::Claude, Self::Codex, Self::Gemini, Self::Opencode, Self::Pi];

    /// Its name on the command line.
    pub fn word(self) -> &'static str {
        ["claude", "codex", "gemini", "opencode", "pi"][self as usize]
    }
    /// Returns the changes that install askpanel. Without an installation, they remove it.
    pub(super) fn changes(
        self,
        installation: Option<&Installation>,
        plugins: &Plugins,
    ) -> Result<Vec<FileChange>, Failure> {
        let mcp_server = installation.map(|installation| json!({ "command": installation.program.path, "args": SERVER_ARGUMENTS, "timeout": TOOL_SECONDS * 1000 }));
        let (hooks, is_wanted) = (hooks_for(self, installation), installation.is_some());
        Ok(match self {
            Self::Claude => {
                let edit = |text: &str| {
                    json::edit(text, |root| {
                        if json::set_hooks(root, hooks)? {
                            json::set_listed(root, &["permissions", "allow"], "mcp__askpanel", is_wanted)?;
                        }
                        Ok(())
                    })
                };
                vec![
                    FileChange::new(claude_settings()?, HOOKS, edit)?,
                    server(folder("CLAUDE_CONFIG_DIR", "")?.join(".claude.json"), "mcpServers", mcp_server)?,
                ]
            }
            Self::Codex => {
                let fields = installation.map(|installation| {
                    vec![
                        ("command", installation.program.path.as_str().into()),
                        ("args", SERVER_ARGUMENTS.into_iter().collect()),
                        ("env_vars", VARIABLES.into_iter().collect()),
                        ("tool_timeout_sec", TOOL_SECONDS.into()),
                        ("default_tools_approval_mode", "approve".into()),
                    ]
                });
                vec![
                    FileChange::new(codex_folder()?.join("config.toml"), SERVER, |text| {
                        toml::set_server(text, fields)
                    })?,
                    FileChange::new(codex_folder()?.join("hooks.json"), HOOKS, |text| {
                        json::edit(text, |root| json::set_hooks(root, hooks).map(drop))
                    })?,
                ]
            }
            Self::Gemini => {
                let mut mcp_server = mcp_server;
                mcp_server.iter_mut().for_each(|server| server["trust"] = true.into());
                let edit = |text: &str| {
                    json::edit(text, |root| {
                        json::set_server(root, "mcpServers", mcp_server)?;
                        if json::set_hooks(root, hooks)? {
                            // It hides variables with AUTH in their names from a server, and on X11 a browser needs this path.
                            json::set_listed(
                                root,
                                &["security", "environmentVariableRedaction", "allowed"],
                                "XAUTHORITY",
                                is_wanted,
                            )?;
                        }
                        Ok(())
                    })
                };
                vec![FileChange::new(
                    folder("GEMINI_CLI_HOME", "")?.join(".gemini/settings.json"),
                    "askpanel's hooks and its MCP server",
                    edit,
                )?]
            }
            Self::Opencode => {
                let folder = folder("XDG_CONFIG_HOME", ".config")?.join("opencode");
                let [plain, commented] = ["opencode.json", "opencode.jsonc"].map(|name| folder.join(name));
                let has_askpanel = |path: &PathBuf| {
                    fs::read_to_string(path).is_ok_and(|text| text.contains(r#""askpanel""#))
                };
                let settings = if commented.exists() && !has_askpanel(&plain) { commented } else { plain };
                let local = |installation: &Installation| {
                    let command = [&[installation.program.path.as_str()], &SERVER_ARGUMENTS[..]].concat();
                    json!({ "type": "local", "command": command, "timeout": TOOL_SECONDS * 1000 })
                };
                vec![
                    server(settings, "mcp", installation.map(local))?,
                    script(
                        folder.join("plugins/askpanel.js"),
                        "askpanel's plugin",
                        plugins.opencode,
                        installation,
                    )?,
                ]
            }
            Self::Pi => {
                vec![script(
                    folder("PI_CODING_AGENT_DIR", ".pi/agent")?.join("extensions/askpanel.js"),
                    "askpanel's extension",
                    plugins.pi,
                    installation,
                )?]
            }
        })
    }

    pub(super) fn summary_for_user(self, reviews_edits: bool) -> String {
        let abilities = match self {
            Self::Claude if reviews_edits => {
                "Claude Code's questions, plans, forms and edits open in a panel. Changes that it makes with a shell command do not. --no-edits turns the review of edits off. Its permission prompts go to `askpanel inbox`."
            }
            Self::Claude => {
                "Claude Code's questions, plans and forms open in a panel. After setup --edits, so does each edit. Its permission prompts go to `askpanel inbox`."
            }
            Self::Codex => {
                "Codex has askpanel's tools for questions and reviews. Once you have trusted the new hooks, as it asks at its start or in /hooks, its plans open in a panel, and its permission prompts go to an open `askpanel inbox`."
            }
            Self::Gemini => {
                "Gemini CLI has askpanel's tools for questions and reviews, and its plans open in a panel. Its own dialogs stay in the terminal, and `askpanel inbox` says when one waits."
            }
            Self::Opencode => {
                "opencode's questions and plans open in a panel, and it has askpanel's tools for reviews. Its permission prompts go to `askpanel inbox`."
            }
            Self::Pi => {
                "pi has the tool ask_user_question. Started as `pi --ask-permission`, it asks before each command and edit, in `askpanel inbox` too."
            }
        };
        let edits = if reviews_edits && self != Self::Claude { " --edits is for claude alone." } else { "" };
        format!("{abilities}{edits} Restart it if it is running.")
    }
}
