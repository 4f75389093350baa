use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use askpanel_core::internal::{Dialect, MAX_REQUEST_BYTES, Request, parse_bytes};
use serde_json::{Value, json};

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

/// An agent takes a failure for a fault, or for a no. So whatever goes wrong is only said.
pub fn run(Arguments { agent, no_open, store, timeout, receipt }: Arguments) -> Result<(), Failure> {
    let event = if receipt { next_line() } else { whole_input() };
    let folder = PathBuf::from(event.as_ref().ok().and_then(|event| event["cwd"].as_str()).unwrap_or("."));
    let name = match agent {
        Agent::Claude => "Claude Code",
        Agent::Opencode => "opencode",
        Agent::Pi => "pi",
    };
    let round = OneRound { store, no_open, port: 0, timeout, purpose: Purpose::Hook, sends_receipt: true };
    let person = Person::new(name, folder, round);
    let reply = match (agent, event) {
        (Agent::Claude, Ok(event)) => claude::answer(&event, &person),
        // It may have been an edit.
        (Agent::Claude, Err(failure)) => Ok(claude::ask_instead(&failure)),
        (Agent::Opencode, event) => event.and_then(|event| answer_opencode(event, &person)),
        (Agent::Pi, event) => event.and_then(|event| match Request::from_field(event, Dialect::Pi) {
            Err(report) => Ok(Dialect::Pi.refusal(&report).unwrap_or_default()),
            request => person.reply_to(request),
        }),
    };
    let printed = reply
        .and_then(|reply| if receipt { output::result(&format!("{reply}\n")) } else { output::json(&reply) });
    let is_printed = printed.inspect_err(output::failure).is_ok();
    person.send_receipt(is_printed && (!receipt || next_line().is_ok_and(|word| word == true)));
    Ok(())
}

fn invalid(report: askpanel_core::Report) -> Failure {
    Failure::Invalid("stdin".to_owned(), report)
}

fn whole_input() -> Result<Value, Failure> {
    let event = input::json(Path::new("-"));
    // An agent that cannot write all of an event takes the hook to have failed.
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    event?.map_err(invalid)
}

fn next_line() -> Result<Value, Failure> {
    let mut line = Vec::new();
    io::stdin()
        .lock()
        .take(MAX_REQUEST_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)
        .map_err(Failure::because("read stdin"))?;
    parse_bytes(&line).map_err(invalid)
}

/// opencode's way to reject a question has no place for words. So a refusal with a note goes as the first answer.
fn answer_opencode(event: Value, person: &Person) -> Result<Value, Failure> {
    let (request, answers) = person.ask(Request::from_field(event, Dialect::Opencode))?;
    Ok(match request.reply(&answers) {
        Value::String(refusal) if answers.iter().any(|answer| answer.note().is_some()) => {
            let mut lists = vec![json!([]); request.set.asks().len()];
            lists[0] = json!([refusal]);
            json!({ "answers": lists })
        }
        reply => reply,
    })
}
