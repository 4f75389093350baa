//! The flags of `ask` and `review`, and what they do with the answers.

use std::path::{Path, PathBuf};
use std::time::Duration;

use askpanel_core::internal::{Ending, Request};
use askpanel_core::kinds::Kind;
use askpanel_core::{Answer, Ask, AskSet, Status};

use crate::failure::Failure;
use crate::kept::last;
use crate::one_round::{LONGEST_WAIT, OneRound, Served};
use crate::reply::Reply;
use crate::rounds::{KeptEntries, Purpose};
use crate::{git, output, state_folder, terminal};

#[derive(clap::Args)]
pub struct Asking {
    /// Where to ask
    #[arg(long, value_enum, default_value = "url")]
    tier: Tier,
    /// Print the link without opening a browser
    #[arg(long)]
    no_open: bool,
    /// The port on loopback; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// The SQLite file in which the inbox finds the round, or :memory: [default: askpanel/rounds.db in your state folder]
    #[arg(long, value_name = "PATH")]
    store: Option<PathBuf>,
    /// Give up after this many seconds, and exit 3
    #[arg(long, value_name = "SECS", value_parser = super::flags::seconds)]
    timeout: Option<Duration>,
    /// Exit 5 unless every required ask was answered, every confirm and document has a yes, and every change was accepted as it is
    #[arg(long)]
    pub exit_status: bool,
}

#[derive(Clone, clap::ValueEnum)]
enum Tier {
    /// A page in a browser
    Url,
    /// This terminal
    Tui,
}

/// The answers, once they are safe.
pub struct Outcome {
    pub answers: Vec<Answer>,
    pub reply: Reply,
    /// Whether `askpanel last` has the reply.
    pub is_kept: bool,
    /// The round, if its panel waits for a receipt.
    pub served: Option<Served>,
}

impl Asking {
    /// `source` names the request for `askpanel last`.
    pub fn ask(
        &self,
        request: &Request,
        source: String,
        reply: fn(&Request, &[Answer]) -> Reply,
        sends_receipt: bool,
    ) -> Result<Outcome, Failure> {
        let (mut served, mut entries) = (None, KeptEntries::default());
        let answers = match self.tier {
            Tier::Url => {
                let (store, no_open, port, timeout) =
                    (self.store.clone(), self.no_open, self.port, self.timeout);
                let request = request.clone().asked_by(git::source(None, Path::new(".")));
                let (answers, round) =
                    OneRound { store, no_open, port, timeout, purpose: Purpose::Questions, sends_receipt }
                        .ask(&request)?;
                served = Some(round);
                answers
            }
            Tier::Tui => {
                let store = state_folder::store(self.store.clone()).ok().flatten();
                entries = KeptEntries::open(store.as_deref(), request, LONGEST_WAIT);
                terminal::ask(request.set.clone(), entries.clone(), self.timeout)?
            }
        };
        let kept = last::keep(source, request, &answers, reply);
        entries.finish();
        served.take_if(|_| !sends_receipt).into_iter().for_each(|served| served.finish(None));
        if let Err(error) = &kept {
            output::message(&format!("warning: the reply is not kept for `askpanel last`: {error}"));
        }
        Ok(Outcome { reply: reply(request, &answers), answers, is_kept: kept.is_ok(), served })
    }

    pub fn judge(&self, request: &Request, outcome: &Outcome) -> Result<(), Failure> {
        if self.exit_status && !is_approved(&request.set, &outcome.answers) {
            Err(Failure::NotApproved)
        } else {
            Ok(())
        }
    }
}

impl Outcome {
    pub fn print(&self) -> Result<(), Failure> {
        self.reply.print().map_err(|failure| match failure {
            Failure::Other(reason) if self.is_kept => {
                Failure::Other(format!("{reason}; `askpanel last` prints the reply"))
            }
            failure => failure,
        })
    }
}

/// An optional confirm that was left unanswered is no yes either. An ask that was not shown does not count.
fn is_approved(set: &AskSet, answers: &[Answer]) -> bool {
    let is_satisfied = |ask: &Ask| {
        let answer =
            answers.iter().find(|answer| answer.id() == ask.id && answer.status() == Status::Answered);
        if answers.iter().any(|answer| answer.id() == ask.id && answer.is_hidden()) {
            true
        } else if matches!(ask.kind, Kind::Confirm(_)) && !ask.stands_as_proposed() {
            answer.is_some_and(|answer| *answer.value() == true)
        } else if matches!(ask.kind, Kind::CodeDiff(_)) {
            answer.is_some_and(|answer| {
                answer.value()["rejected"][0].is_null() && answer.as_value()["meta"]["edits"].is_null()
            })
        } else if matches!(ask.kind, Kind::Document(_)) {
            answer.is_some_and(|answer| answer.value()["approved"] == true)
        } else {
            answer.is_some() || !ask.required
        }
    };
    // A dialog whose fields are all optional can still be declined or dismissed.
    let is_left = set.capabilities().reply_on_dismissal
        && answers.iter().all(|answer| answer.value().is_null() && answer.ending() != Some(Ending::Empty));
    !is_left && set.asks().iter().all(is_satisfied)
}
