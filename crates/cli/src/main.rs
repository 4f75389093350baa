//! The `askpanel` command. Results go to stdout, and everything else to stderr.

mod arguments;
mod browser;
mod commands;
mod digest;
mod failure;
mod git;
mod http;
mod input;
mod interrupt;
mod kept;
mod mcp;
mod output;
mod page;
mod refusal;
mod reply;
mod rounds;
mod state_folder;
mod terminal;
mod work_tree;

use std::process::ExitCode;

use clap::Parser;

/// Ask a person typed questions, and get validated answers as JSON.
#[derive(Parser)]
#[command(name = "askpanel", version, after_help = failure::EXIT_CODES)]
enum Command {
    Ask(commands::ask::Arguments),
    Review(commands::review::Arguments),
    Last(commands::last::Arguments),
    Render(commands::render::Arguments),
    Validate(commands::validate::Arguments),
    Convert(commands::convert::Arguments),
    Serve(commands::serve::Arguments),
    Mcp(commands::mcp::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Ask(arguments) => commands::ask::run(arguments),
        Command::Review(arguments) => commands::review::run(arguments),
        Command::Last(arguments) => commands::last::run(arguments),
        Command::Render(arguments) => commands::render::run(arguments),
        Command::Validate(arguments) => commands::validate::run(arguments),
        Command::Convert(arguments) => commands::convert::run(arguments),
        Command::Serve(arguments) => commands::serve::run(arguments),
        Command::Mcp(arguments) => commands::mcp::run(arguments),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    output::failure(&failure);
    failure.exit_code().into()
}
