use askpanel_agents::setup::{self, Options, Plugins};
use askpanel_assets::{OPENCODE_PLUGIN, PI_EXTENSION};
use askpanel_system::{Failure, output};

pub(super) const PLUGINS: Plugins = Plugins { opencode: OPENCODE_PLUGIN, pi: PI_EXTENSION };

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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Agent {
    Claude,
    Codex,
    Gemini,
    Opencode,
    Pi,
}

pub fn run(Arguments { agent, edits, no_edits, dry_run, remove }: Arguments) -> Result<(), Failure> {
    let agent = match agent {
        Agent::Claude => setup::Agent::Claude,
        Agent::Codex => setup::Agent::Codex,
        Agent::Gemini => setup::Agent::Gemini,
        Agent::Opencode => setup::Agent::Opencode,
        Agent::Pi => setup::Agent::Pi,
    };
    let review_edits = (edits || no_edits).then_some(edits);
    setup::run(agent, Options { review_edits, dry_run, remove, plugins: PLUGINS }, |line| {
        output::result(&format!("{line}\n"))
    })
}
