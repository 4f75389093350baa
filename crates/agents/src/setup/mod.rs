//! Adds askpanel to an agent's settings, or removes it, and leaves everything else there as it was written.

mod agents;
mod check;
mod codex_trust;
mod file_change;
mod hooks;
mod json;
mod ownership;
mod program;
mod shell;
mod toml;
mod user_flags;

use askpanel_system::Failure;

pub(crate) use self::agents::claude_folder;
pub use self::agents::{Agent, Plugins};
use self::agents::{Installation, reviews_edits_already};
pub use self::check::{Finding, check};
use self::program::Program;

/// What [`run`] is to do.
pub struct Options {
    /// Whether Claude Code's edits are reviewed. `None` leaves that as it is.
    pub review_edits: Option<bool>,
    /// Report the changes without making them.
    pub dry_run: bool,
    /// Remove askpanel instead of adding it.
    pub remove: bool,
    /// The scripts for agents that take a plugin.
    pub plugins: Plugins,
}

/// Changes the agent's settings. `report` gets a sentence for each step, as soon as that is done.
pub fn run(
    agent: Agent,
    Options { review_edits, dry_run, remove, plugins }: Options,
    report: impl Fn(&str) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let reviews_edits = match review_edits {
        Some(is_wanted) => is_wanted,
        None => agent == Agent::Claude && reviews_edits_already()?,
    };
    let installation =
        (!remove).then(Program::find).transpose()?.map(|program| Installation { program, reviews_edits });
    // Every file is read before any is written, so that a damaged one stops the setup before it starts.
    let changes = agent.changes(installation.as_ref(), &plugins)?;
    if let Some(copied) =
        installation.map(|installation| installation.program.copy_if_needed(dry_run)).transpose()?.flatten()
    {
        report(&copied)?;
    }
    for change in changes {
        if !dry_run {
            change.write()?;
        }
        report(&change.describe(dry_run, remove))?;
    }
    if remove { Ok(()) } else { report(&agent.summary_for_user(reviews_edits)) }
}
