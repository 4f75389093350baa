use std::path::PathBuf;

use askpanel_agents::setup::{self, Agent, Finding};
use askpanel_server::{LocalInbox, find_launcher};
use askpanel_system::{Failure, output};

use super::setup::PLUGINS;

/// Check what setup wrote, and say how to mend it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel doctor")]
pub struct Arguments {
    /// The SQLite file of the inbox [default: ASKPANEL_STORE, or askpanel/rounds.db in your state folder]
    #[arg(long, value_name = "PATH")]
    store: Option<PathBuf>,
}

pub fn run(Arguments { store }: Arguments) -> Result<(), Failure> {
    let mut sections = Vec::from_iter(Agent::ALL.map(|agent| (agent.word(), setup::check(agent, &PLUGINS))));
    sections.extend([("browser", vec![check_browser()]), ("inbox", check_inbox(&LocalInbox::of(store)?))]);
    let mut faults = 0;
    for (name, findings) in sections {
        output::result(&format!("{name}\n"))?;
        for finding in findings {
            faults += usize::from(matches!(finding, Finding::Fault(_)));
            let (mark, sentence) = match finding {
                Finding::Fine(sentence) => ("ok", sentence),
                Finding::Note(sentence) => ("note", sentence),
                Finding::Fault(sentence) => ("FAULT", sentence),
            };
            output::result(&format!("  {mark:6}{sentence}\n"))?;
        }
    }
    match faults {
        0 => Ok(()),
        1 => Err(Failure::Other("1 fault needs mending".to_owned())),
        _ => Err(Failure::Other(format!("{faults} faults need mending"))),
    }
}

fn check_browser() -> Finding {
    match find_launcher() {
        Ok(program) => Finding::Fine(format!("Links are opened with {}.", program.display())),
        Err(reason) => Finding::Note(format!(
            "None can open, as {reason}. Set BROWSER to your browser's command, or keep the inbox open on another machine."
        )),
    }
}

fn check_inbox(inbox: &LocalInbox) -> Vec<Finding> {
    let finding = |holds: bool, if_so: &str, otherwise: &str| {
        if holds { Finding::Fine(if_so.to_owned()) } else { Finding::Note(otherwise.to_owned()) }
    };
    let mut findings = vec![finding(
        inbox.is_running(),
        "It is running.",
        "It is not running, so permissions are only asked in the terminal. Run `askpanel inbox`.",
    )];
    if inbox.is_running() {
        findings.extend([
            finding(
                inbox.has_page(),
                "A browser has it open.",
                "No browser has it open. Open the link that it printed.",
            ),
            match inbox.ntfy_state() {
                None => {
                    Finding::Note("It notifies no phone. For that, start it with `--ntfy URL`.".to_owned())
                }
                Some(Err(reason)) => Finding::Fault(format!(
                    "The server of `--ntfy` took no notification: {reason}. Check its URL."
                )),
                Some(Ok(())) => finding(
                    inbox.has_phone(),
                    "It notifies a paired phone.",
                    "No device is paired to open its notifications. Run `askpanel pair`.",
                ),
            },
        ]);
    }
    findings
}
