use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use askpanel_agents::hook::{self, HookAgent, Panel, Session, Topic};
use askpanel_core::Answer;
use askpanel_core::json::parse_bytes;
use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_dialects::Request;
use askpanel_server::{CommandRound, Purpose, Receipt, RunningRound};
use askpanel_system::{Failure, input, output};
use serde_json::Value;

use crate::arguments::values;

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
    #[arg(long, value_name = "SECS", value_parser = values::seconds)]
    timeout: Option<Duration>,
    /// For the plugins: the event and the reply are one line each, and a second line says `true` once the agent has the reply
    #[arg(long, hide = true)]
    receipt: bool,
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

/// Always succeeds, and only prints its errors, because an agent reads a failing hook as a crash or as a no.
pub fn run(Arguments { agent, no_open, store, timeout, receipt }: Arguments) -> Result<(), Failure> {
    let event = if receipt { next_line() } else { read_all_stdin() };
    let folder = PathBuf::from(event.as_ref().ok().and_then(|event| event["cwd"].as_str()).unwrap_or("."));
    let agent = match agent {
        Agent::Claude => HookAgent::Claude,
        Agent::Opencode => HookAgent::Opencode,
        Agent::Pi => HookAgent::Pi,
    };
    let round =
        CommandRound { store, no_open, port: 0, timeout, purpose: Purpose::Hook, sends_receipt: true };
    let panel = BrowserPanel { round, answered: Cell::default() };
    let session = Session::new(agent, folder, &panel);
    let reply = hook::answer(event, &session);
    let printed = reply
        .and_then(|reply| if receipt { output::result(&format!("{reply}\n")) } else { output::json(&reply) });
    let is_printed = printed.inspect_err(output::failure).is_ok();
    let outcome = session.finish(is_printed && (!receipt || next_line().is_ok_and(|word| word == true)));
    if let Some(round) = panel.answered.take() {
        round.finish(Some(outcome.map_or_else(Receipt::failed, Receipt::done)));
    }
    Ok(())
}

/// Shows a hook's request in the inbox or in a new tab.
struct BrowserPanel {
    round: CommandRound,
    /// The round once it has answers. Its page then waits for a receipt.
    answered: Cell<Option<RunningRound>>,
}

impl Panel for BrowserPanel {
    fn ask(&self, request: &Request, topic: Topic) -> Result<Vec<Answer>, Failure> {
        let purpose = match topic {
            Topic::Dialog => Purpose::Hook,
            Topic::Edit => Purpose::Edit,
        };
        let (answers, round) = CommandRound { purpose, ..self.round.clone() }.ask(request)?;
        self.answered.set(Some(round));
        Ok(answers)
    }
}

fn invalid(report: askpanel_core::Report) -> Failure {
    Failure::Invalid("stdin".to_owned(), report)
}

fn read_all_stdin() -> Result<Value, Failure> {
    let event = input::read_json(Path::new("-"));
    // The rest of stdin is drained, because an agent that cannot write its whole event treats the hook as failed.
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    event?.map_err(invalid)
}

fn next_line() -> Result<Value, Failure> {
    let mut line = Vec::new();
    io::stdin()
        .lock()
        .take(MAX_REQUEST_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)
        .map_err(Failure::io("read stdin"))?;
    parse_bytes(&line).map_err(invalid)
}
