use crate::failure::Failure;
use crate::output;
use crate::setup::{Agent, Program, Wiring, reviews_edits_already};

/// Wire a coding agent to askpanel
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel setup claude --dry-run")]
pub struct Arguments {
    agent: Agent,
    /// Review each edit before it is made (claude). It stays on until --no-edits
    #[arg(long, conflicts_with = "remove")]
    edits: bool,
    /// Stop reviewing edits
    #[arg(long, conflicts_with_all = ["edits", "remove"])]
    no_edits: bool,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Undo it
    #[arg(long)]
    remove: bool,
}

pub fn run(Arguments { agent, edits, no_edits, dry_run, remove }: Arguments) -> Result<(), Failure> {
    let edits = edits || (agent == Agent::Claude && !no_edits && reviews_edits_already()?);
    let wiring =
        (!remove).then(Program::find).transpose()?.map(|program| Wiring { program, reviews_edits: edits });
    // Every file is read before any is written.
    let changes = agent.changes(wiring.as_ref())?;
    if let Some(copied) = wiring.map(|wiring| wiring.program.keep(dry_run)).transpose()?.flatten() {
        output::result(&format!("{copied}\n"))?;
    }
    // Each is told of as it is written, so that a failure leaves no doubt about the rest.
    for change in changes {
        if !dry_run {
            change.write()?;
        }
        output::result(&format!("{}\n", change.in_words(dry_run, remove)))?;
    }
    if remove { Ok(()) } else { output::result(&format!("{}\n", agent.abilities(edits))) }
}
