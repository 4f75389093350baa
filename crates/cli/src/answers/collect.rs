//! Asks in a browser or in the terminal, and saves the reply for `askpanel last`.

use std::path::Path;

use askpanel_core::Answer;
use askpanel_dialects::Request;
use askpanel_git::attribution;
use askpanel_server::{CommandRound, LocalDraft, Purpose, RunningRound};
use askpanel_system::{Failure, output};
use askpanel_terminal::DraftStore;
use serde_json::Value;

use super::last_reply;
use super::reply::Reply;
use crate::arguments::{AskFlags, TierFlag};

/// The answers to a request, and the reply that they make.
pub struct CollectedAnswers {
    pub answers: Vec<Answer>,
    pub reply: Reply,
    /// Whether the reply was saved for `askpanel last`.
    pub is_saved: bool,
    /// The round, if its panel waits for a receipt.
    pub round: Option<RunningRound>,
}

/// Asks the person, and saves the reply. `source` is the name that `askpanel last` gives for the request.
pub fn collect_answers(
    flags: &AskFlags,
    request: &Request,
    source: String,
    reply: fn(&Request, &[Answer]) -> Reply,
    sends_receipt: bool,
) -> Result<CollectedAnswers, Failure> {
    let (mut round, mut draft) = (None, LocalDraft::default());
    let answers = match flags.tier {
        TierFlag::Url => {
            let (store, no_open, port, timeout) =
                (flags.store.clone(), flags.no_open, flags.port, flags.timeout);
            let request = request.clone().asked_by(attribution(None, Path::new(".")));
            let (answers, running) = CommandRound {
                store,
                no_open,
                only_in_inbox: false,
                port,
                timeout,
                purpose: Purpose::Questions,
                sends_receipt,
            }
            .ask(&request)?;
            round = Some(running);
            answers
        }
        TierFlag::Tui => {
            draft = LocalDraft::open(flags.store.clone(), request)?;
            askpanel_terminal::ask(request.set.clone(), TerminalDraft(draft.clone()), flags.timeout)?
        }
    };
    let saved = last_reply::save(source, request, &answers, reply);
    draft.finish();
    round.take_if(|_| !sends_receipt).into_iter().for_each(|round| round.finish(None));
    if let Err(error) = &saved {
        output::message(&format!("warning: the reply is not kept for `askpanel last`: {error}"));
    }
    Ok(CollectedAnswers { reply: reply(request, &answers), answers, is_saved: saved.is_ok(), round })
}

impl CollectedAnswers {
    pub fn print(&self) -> Result<(), Failure> {
        self.reply.print().map_err(|failure| match failure {
            Failure::Other(reason) if self.is_saved => {
                Failure::Other(format!("{reason}; `askpanel last` prints the reply"))
            }
            failure => failure,
        })
    }
}

/// Lets the terminal save its draft in the round store.
struct TerminalDraft(LocalDraft);

impl DraftStore for TerminalDraft {
    fn read(&self) -> Value {
        self.0.read()
    }

    fn save(&self, entries: &Value) -> Result<(), String> {
        self.0.save(entries)
    }
}
