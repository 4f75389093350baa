mod panel;
mod plugin;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use askpanel_agents::hook::{self, HookAgent, Session};
use askpanel_server::{CommandRound, Purpose, Receipt};
use askpanel_system::{Failure, input, output};
use serde_json::Value;

use self::panel::BrowserPanel;
use self::plugin::Plugin;
use crate::arguments::values;

/// Gemini CLI goes on with a plan whose hook it has timed out, so the hook must give up first.
const GEMINI_TIMEOUT: Duration = Duration::from_secs(86_000);
/// With this exit code, Claude Code wakes its model with what went to stderr.
const WAKE_CODE: i32 = 2;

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
    /// Open a tab for a permission too, unless the inbox is open
    #[arg(long, conflicts_with = "no_open")]
    open_permissions: bool,
    /// The SQLite file in which the inbox finds the round [default: ASKPANEL_STORE, or askpanel/rounds.db in your state folder]
    #[arg(long, value_name = "PATH")]
    store: Option<PathBuf>,
    /// Give up after this many seconds
    #[arg(long, value_name = "SECS", value_parser = values::seconds)]
    timeout: Option<Duration>,
    /// For the plugins, which speak in lines
    #[arg(long, hide = true)]
    receipt: bool,
    /// For Claude Code's hook that runs in the background, after a call of askpanel's own tools
    #[arg(long, hide = true)]
    wake: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Agent {
    Claude,
    Codex,
    Gemini,
    /// For askpanel's own plugin
    #[value(hide = true)]
    Opencode,
    /// For askpanel's own extension
    #[value(hide = true)]
    Pi,
}

/// Always succeeds, and only prints its errors, because an agent reads a failing hook as a crash or as a no.
pub fn run(
    Arguments { agent, no_open, open_permissions, store, timeout, receipt, wake }: Arguments,
) -> Result<(), Failure> {
    let event = if receipt { plugin::next_line() } else { read_all_stdin() };
    let folder = PathBuf::from(event.as_ref().ok().and_then(|event| event["cwd"].as_str()).unwrap_or("."));
    let agent = match agent {
        Agent::Claude => HookAgent::Claude,
        Agent::Codex => HookAgent::Codex,
        Agent::Gemini => HookAgent::Gemini,
        Agent::Opencode => HookAgent::Opencode,
        Agent::Pi => HookAgent::Pi,
    };
    let timeout = timeout.or((agent == HookAgent::Gemini).then_some(GEMINI_TIMEOUT));
    let round = CommandRound {
        store,
        no_open,
        only_in_inbox: !open_permissions,
        port: 0,
        timeout,
        purpose: Purpose::Hook,
        sends_receipt: true,
    };
    let plugin = receipt.then(Plugin::listen);
    let panel = BrowserPanel::new(round, plugin.as_ref());
    let session = Session::new(agent, folder, &panel);
    if wake {
        let message = event.and_then(|event| hook::late_answers(&event["tool_response"], &session));
        if let Ok(Some(message)) = message.inspect_err(output::failure) {
            message.lines().for_each(output::message);
            panel.finish(session.finish(true).map_or_else(Receipt::failed, Receipt::done));
            std::process::exit(WAKE_CODE);
        }
        return Ok(());
    }
    let is_delivered = match (hook::answer(event, &session), &plugin) {
        (Ok(Value::Null), _) => Ok(true),
        (Ok(reply), Some(plugin)) => plugin.deliver(&reply, &session),
        (Ok(reply), None) => output::json(&reply).map(|()| true),
        (Err(failure), _) => Err(failure),
    };
    let outcome = session.finish(is_delivered.inspect_err(output::failure).unwrap_or(false));
    panel.finish(outcome.map_or_else(Receipt::failed, Receipt::done));
    Ok(())
}

fn invalid(report: askpanel_core::Report) -> Failure {
    Failure::Invalid("stdin".to_owned(), report)
}

fn read_all_stdin() -> Result<Value, Failure> {
    let bytes = input::read_bytes(Path::new("-"));
    // The rest of stdin is drained, because an agent that cannot write its whole event treats the hook as failed.
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    hook::read_event(&bytes?).map_err(invalid)
}
