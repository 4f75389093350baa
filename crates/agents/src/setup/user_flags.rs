//! Preserves the flags that a person has added to askpanel's entries in their settings.

use super::agents::Agent;
use super::shell::{Shell, program_name};
use std::env;

pub(super) const WAKE_FLAG: &str = " --wake";

/// Returns the person's flags in a command that runs askpanel's hook, from any path. It is `None` for any other command.
pub(super) fn hook_flags(command: &str) -> Option<String> {
    let (program, flags) = ["claude", "codex", "gemini"]
        .into_iter()
        .find_map(|agent| command.split_once(&format!(" hook {agent}")))?;
    let name = program_name(program)?;
    let flags = flags.replace(WAKE_FLAG, "").replace(&Shell::of(Agent::Gemini).deny_on_failure(), "");
    (name == "askpanel" || env::current_exe().is_ok_and(|own| own.file_stem() == Some(name.as_ref())))
        .then_some(flags)
}

/// The fields of a server that say whether its tools are allowed. What the person has set there stays.
pub(super) const THEIRS_TO_SET: [&str; 2] = ["trust", "default_tools_approval_mode"];

/// Merges askpanel's list of words with the person's. If both have a flag, the person's value wins.
pub(super) fn merge(ours: &[&str], theirs: &[&str]) -> Vec<String> {
    let start = |words: &[&str]| words.iter().position(|word| *word == "mcp").map(|at| at + 1);
    let (command, ours, theirs) = match start(ours) {
        Some(at) => (&ours[..at], &ours[at..], start(theirs).map_or(&[][..], |at| &theirs[at..])),
        None => (&[][..], ours, theirs),
    };
    let is_value = |word: &str| word.parse::<u64>().is_ok();
    let missing = ours
        .chunk_by(|_, next| is_value(next))
        .filter(|flag| !theirs.iter().any(|word| word.split('=').next() == Some(flag[0])));
    command.iter().chain(theirs).chain(missing.flatten()).map(|word| (*word).to_owned()).collect()
}
