use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use askpanel_core::internal::{Dialect, Request};
use serde_json::Value;

use crate::failure::Failure;
use crate::hook::{Person, claude};
use crate::one_round::OneRound;
use crate::rounds::Purpose;
use crate::{input, output};

/// Answer one of an agent's own dialogs, which comes on stdin
#[derive(clap::Args)]
#[command(
    after_help = "`askpanel setup` has the agent run this. Without an answer, the agent asks in its own dialog.\n\n\
                  Example:\n  askpanel hook claude < event.json"
)]
pub struct Arguments {
    agent: Agent,
    /// Print the link without opening a browser
    #[arg(long)]
    no_open: bool,
    /// The SQLite file in which the inbox finds the round [default: askpanel/rounds.db in your state folder]
    #[arg(long, value_name = "PATH")]
    store: Option<PathBuf>,
    /// Give up after this many seconds
    #[arg(long, value_name = "SECS", value_parser = super::flags::seconds)]
    timeout: Option<Duration>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Agent {
    Claude,
    /// For askpanel's own plugin
    #[value(hide = true)]
    Opencode,
    /// For askpanel's own extension
    #[value(hide = true)]
    Pi,
}

/// An agent takes a failure for a fault, or for a no. So whatever goes wrong is only said.
pub fn run(arguments: Arguments) -> Result<(), Failure> {
    if let Err(failure) = answer(arguments).and_then(|reply| output::json(&reply)) {
        output::failure(&failure);
    }
    Ok(())
}

fn answer(Arguments { agent, no_open, store, timeout }: Arguments) -> Result<Value, Failure> {
    let event = input::json(Path::new("-"))
        .and_then(|event| event.map_err(|report| Failure::Invalid("stdin".to_owned(), report)));
    // An agent that cannot write all of an event takes the hook to have failed.
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    let event = match (event, agent) {
        // It may have been an edit.
        (Err(failure), Agent::Claude) => return Ok(claude::ask_instead(&failure)),
        (event, _) => event?,
    };
    let folder = PathBuf::from(event["cwd"].as_str().unwrap_or("."));
    let person = |agent| Person {
        agent,
        folder,
        round: OneRound { store, no_open, port: 0, timeout, purpose: Purpose::Hook },
    };
    let (person, dialect) = match agent {
        Agent::Claude => return claude::answer(&event, &person("Claude Code")),
        Agent::Opencode => (person("opencode"), Dialect::Opencode),
        Agent::Pi => (person("pi"), Dialect::Pi),
    };
    match Request::from_field(event, dialect) {
        Err(report) if dialect == Dialect::Pi => Ok(dialect.refusal(&report).unwrap_or_default()),
        request => person.reply_to(request),
    }
}
