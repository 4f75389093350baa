//! The `askpanel` command. Results go to stdout, and everything else to stderr.

mod arguments;
mod browser;
mod commands;
mod digest;
mod failure;
mod files;
mod git;
mod hook;
mod http;
mod inbox;
mod input;
mod interrupt;
mod kept;
mod links;
mod mcp;
mod one_round;
mod output;
mod page;
mod refusal;
mod reply;
mod reviews;
mod rounds;
mod setup;
mod state_folder;
mod terminal;
mod work_tree;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Ask a person typed questions, and get validated answers as JSON.
#[derive(Parser)]
#[command(name = "askpanel", version, after_help = failure::EXIT_CODES)]
enum Command {
    Setup(commands::setup::Arguments),
    Inbox(commands::inbox::Arguments),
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
}

fn main() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        // To Claude Code, a hook's exit code 2 is the person's no.
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "hook") => {
            let _ = error.print();
            return ExitCode::FAILURE;
        }
        Err(error) => error.exit(),
    };
    let result = match command {
        Command::Setup(arguments) => commands::setup::run(arguments),
        Command::Inbox(arguments) => commands::inbox::run(arguments),
        Command::Hook(arguments) => commands::hook::run(arguments),
        Command::Ask(arguments) => commands::ask::run(arguments),
        Command::Review(arguments) => commands::review::run(arguments),
        Command::Last(arguments) => commands::last::run(arguments),
        Command::Render(arguments) => commands::render::run(arguments),
        Command::Validate(arguments) => commands::validate::run(arguments),
        Command::Convert(arguments) => commands::convert::run(arguments),
        Command::Serve(arguments) => commands::serve::run(arguments),
        Command::Mcp(arguments) => commands::mcp::run(arguments),
        Command::Completions(arguments) => commands::completions::run(arguments, Command::command()),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    output::failure(&failure);
    failure.exit_code().into()
}
