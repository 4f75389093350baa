use clap_complete::{Shell, generate};

use crate::failure::Failure;
use crate::output;

/// Print a script that lets a shell complete askpanel's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(askpanel completions bash)")]
pub struct Arguments {
    shell: Shell,
}

pub fn run(Arguments { shell }: Arguments, mut command: clap::Command) -> Result<(), Failure> {
    // Written straight to a pipe that has closed, it would panic.
    let mut script = Vec::new();
    generate(shell, &mut command, "askpanel", &mut script);
    output::bytes(&script)
}
