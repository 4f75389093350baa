use crate::failure::Failure;
use crate::output;
use crate::setup::{Agent, Program, Wiring};

/// Wire a coding agent to askpanel
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel setup claude --dry-run")]
pub struct Arguments {
    agent: Agent,
    /// Review each edit before it is made (claude)
    #[arg(long, conflicts_with = "remove")]
    edits: bool,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Undo it
    #[arg(long)]
    remove: bool,
}

pub fn run(Arguments { agent, edits, dry_run, remove }: Arguments) -> Result<(), Failure> {
    let wiring =
        (!remove).then(Program::find).transpose()?.map(|program| Wiring { program, reviews_edits: edits });
    // Every file is read before any is written.
    let changes = agent.changes(wiring.as_ref())?;
    if let Some(copied) = wiring.map(|wiring| wiring.program.keep(dry_run)).transpose()?.flatten() {
        output::result(&format!("{copied}\n"))?;
    }
    changes.iter().filter(|_| !dry_run).try_for_each(|change| change.write())?;
    for change in changes {
        output::result(&format!("{}\n", change.in_words(dry_run, remove)))?;
    }
    if remove { Ok(()) } else { output::result(&format!("{}\n", agent.abilities(edits))) }
}
