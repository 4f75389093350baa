//! The `askpanel` command. Results go to stdout, and everything else to stderr.

mod browser;
mod commands;
mod failure;
mod input;
mod output;
mod page;
mod server;

use std::process::ExitCode;

use clap::Parser;

/// Ask a person typed questions in a browser, and get validated answers as JSON.
#[derive(Parser)]
#[command(name = "askpanel", version, after_help = failure::EXIT_CODES)]
enum Command {
    Ask(commands::ask::Arguments),
    Render(commands::render::Arguments),
    Validate(commands::validate::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Ask(arguments) => commands::ask::run(arguments),
        Command::Render(arguments) => commands::render::run(arguments),
        Command::Validate(arguments) => commands::validate::run(arguments),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
