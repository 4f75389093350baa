//! The `askpanel` command. Results go to stdout, and everything else to stderr.
//!
//! This crate parses arguments and prints results. The work is done by the crates that it connects: `askpanel-server`,
//! `askpanel-terminal`, `askpanel-git` and `askpanel-agents`.

mod answers;
mod arguments;
mod commands;

use std::process::ExitCode;

use askpanel_system::{Failure, output};
use clap::{CommandFactory, Parser};

/// musl's own allocator has one lock for all threads.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXIT_CODES: &str = "\
Exit codes: 0 success (declining is success), 1 invalid input, 2 usage, 3 timeout,
4 any other failure, 5 not approved (--exit-status), 130 interrupted.";

/// Ask a person typed questions, and get validated answers as JSON.
#[derive(Parser)]
#[command(name = "askpanel", version, after_help = EXIT_CODES)]
enum Command {
    Setup(commands::setup::Arguments),
    Inbox(commands::inbox::Arguments),
    Pair(commands::pair::Arguments),
    Doctor(commands::doctor::Arguments),
    Ask(commands::ask::Arguments),
    Review(commands::review::Arguments),
    Last(commands::last::Arguments),
    Render(commands::render::Arguments),
    Validate(commands::validate::Arguments),
    Convert(commands::convert::Arguments),
    Serve(commands::serve::Arguments),
    Mcp(commands::mcp::Arguments),
    Hook(commands::hook::Arguments),
    Completions(commands::completions::Arguments),
    #[command(hide = true)]
    DrawDiagram,
    /// The Python package and `askpanel/node` ask through this.
    #[command(hide = true)]
    Bridge,
}

fn main() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        // Claude Code reads a hook's exit code 2 as the person's no, so a usage error must exit 1.
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "hook") => {
            let _ = error.print();
            return ExitCode::FAILURE;
        }
        Err(error) => error.exit(),
    };
    let result = match command {
        Command::Setup(arguments) => commands::setup::run(arguments),
        Command::Inbox(arguments) => commands::inbox::run(arguments),
        Command::Pair(arguments) => commands::pair::run(arguments),
        Command::Doctor(arguments) => commands::doctor::run(arguments),
        Command::Hook(arguments) => commands::hook::run(arguments),
        Command::Ask(arguments) => commands::ask::run(arguments),
        Command::Review(arguments) => commands::review::run(arguments),
        Command::Last(arguments) => commands::last::run(arguments),
        Command::Render(arguments) => commands::render::run(arguments),
        Command::Validate(arguments) => commands::validate::run(arguments),
        Command::Convert(arguments) => commands::convert::run(arguments),
        Command::Serve(arguments) => commands::serve::run(arguments),
        Command::Mcp(arguments) => commands::mcp::run(arguments),
        Command::DrawDiagram => commands::draw_diagram::run(),
        Command::Bridge => askpanel_server::serve_bridge(),
        Command::Completions(arguments) => commands::completions::run(arguments, Command::command()),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    output::failure(&failure);
    exit_code(&failure).into()
}

fn exit_code(failure: &Failure) -> u8 {
    match failure {
        Failure::Invalid(..) | Failure::Empty(_) | Failure::InvalidAndReported => 1,
        Failure::Usage(_) => 2,
        Failure::TimedOut => 3,
        Failure::Other(_) => 4,
        Failure::NotApproved => 5,
        Failure::Interrupted => 130,
    }
}
