//! Checks what `setup` wrote for an agent.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use askpanel_system::Failure;

use super::agents::{Agent, Installation, Plugins, reviews_edits_already};
use super::codex_trust;
use super::file_change::FileChange;
use super::program::Program;

/// The outcome of one check, as a sentence.
pub enum Finding {
    /// It is as it should be.
    Fine(String),
    /// The person may want to know this.
    Note(String),
    /// It does not work. The sentence says how to mend it.
    Fault(String),
}

/// Checks an agent's settings, and the program that they name.
pub fn check(agent: Agent, plugins: &Plugins) -> Vec<Finding> {
    findings(agent, plugins).unwrap_or_else(|failure| {
        let reason = match failure {
            Failure::Other(reason) => reason.replace("nothing was changed, as ", ""),
            Failure::Usage(reason) => reason.to_owned(),
            _ => "its settings cannot be read".to_owned(),
        };
        vec![Finding::Fault(format!("{reason}."))]
    })
}

fn findings(agent: Agent, plugins: &Plugins) -> Result<Vec<Finding>, Failure> {
    let (removal, setup) = (agent.changes(None, plugins)?, format!("`askpanel setup {}`", agent.word()));
    let settings = String::from_iter(removal.iter().map(FileChange::text_before));
    if removal.iter().all(|change| change.pending_path().is_none()) {
        return Ok(vec![Finding::Note(match settings.contains(r#""askpanel@"#) {
            true => "It has askpanel as a plugin, which runs the askpanel on its PATH.".to_owned(),
            false => format!("It is not connected. If you use it, run {setup}."),
        })]);
    }
    let program = program_named_in(&settings).map_or_else(Program::find, |path| Ok(Program::at(path)))?;
    let mut findings = vec![check_program(&program.path, &setup)];
    let installation =
        Installation { program, reviews_edits: agent == Agent::Claude && reviews_edits_already()? };
    let changes = agent.changes(Some(&installation), plugins)?;
    let outdated = Vec::from_iter(
        changes.iter().filter_map(FileChange::pending_path).map(|path| path.display().to_string()),
    );
    findings.push(match outdated.is_empty() {
        true => Finding::Fine("Its settings are up to date.".to_owned()),
        false => Finding::Fault(format!(
            "This askpanel would write other settings to {}. Run {setup}.",
            outdated.join(" and ")
        )),
    });
    if agent == Agent::Claude
        && settings.split_whitespace().collect::<String>().contains(r#""disableAllHooks":true"#)
    {
        findings.push(Finding::Fault(
            "Its settings turn all hooks off. Take \"disableAllHooks\" out of them.".to_owned(),
        ));
    }
    if agent == Agent::Codex && outdated.is_empty() {
        findings.push(match &codex_trust::untrusted_events()?.join(", ")[..] {
            "" => Finding::Fine("It trusts askpanel's hooks.".to_owned()),
            events => Finding::Fault(format!(
                "It skips askpanel's hooks for {events}. Start codex, type /hooks, and trust them."
            )),
        });
    }
    Ok(findings)
}

/// Returns the first quoted path of a program named askpanel. JSON, TOML and JavaScript all quote it alike.
fn program_named_in(settings: &str) -> Option<String> {
    let after_keys =
        ["\"command\"", "command =", "COMMAND ="].into_iter().flat_map(|key| settings.split(key).skip(1));
    let quoted = |rest: &str| {
        let value = rest.trim_start_matches(|c: char| c.is_whitespace() || ":[".contains(c));
        serde_json::Deserializer::from_str(value).into_iter::<String>().next()?.ok()
    };
    after_keys.filter_map(quoted).find(|path| {
        Path::new(path).file_name().is_some_and(|name| *name == *format!("askpanel{EXE_SUFFIX}"))
    })
}

fn check_program(path: &str, setup: &str) -> Finding {
    let said = Command::new(path)
        .arg("--version")
        .stdin(Stdio::null())
        .output()
        .ok()
        .filter(|output| output.status.success());
    let Some(version) = said.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned()) else {
        return Finding::Fault(format!("Its settings name {path}, which does not run. Run {setup}."));
    };
    // Two builds may have one version.
    let own = env::current_exe().unwrap_or_default();
    match own == Path::new(path) || fs::read(path).ok() == fs::read(own).ok() {
        true => Finding::Fine(format!("It runs this {version}, at {path}.")),
        false => {
            Finding::Fault(format!("It runs another build than this one: {version}, at {path}. Run {setup}."))
        }
    }
}
