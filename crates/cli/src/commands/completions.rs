use askpanel_system::{Failure, output};
use clap_complete::{Shell, generate};

/// Print a script that lets a shell complete askpanel's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(askpanel completions bash)")]
pub struct Arguments {
    shell: Shell,
}

pub fn run(Arguments { shell }: Arguments, mut command: clap::Command) -> Result<(), Failure> {
    // `generate` panics on a closed pipe, so it writes to a buffer.
    let mut script = Vec::new();
    generate(shell, &mut command, "askpanel", &mut script);
    output::bytes(&script)
}
