//! Putting a request before the person, and waiting: what `ask` and `review` share.

use std::net::Ipv4Addr;
use std::time::Duration;

use askpanel_core::internal::{Ending, Request, read_delivered};
use askpanel_core::kinds::Kind;
use askpanel_core::{Answer, Ask, AskSet, Status};
use serde_json::Value;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use crate::failure::Failure;
use crate::http::{self, Access};
use crate::kept::{KeptDraft, last};
use crate::refusal::Refusal;
use crate::reply::Reply;
use crate::rounds::{MAX_WAIT, Rounds, Submission};
use crate::{browser, interrupt, output, terminal};

/// How long the last reply may take to reach the panel.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// A panel sends its draft a quarter of a second after the last keystroke.
const LAST_DRAFT_GRACE: Duration = Duration::from_millis(400);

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
    /// Give up after this many seconds, and exit 3
    #[arg(long, value_name = "SECS", value_parser = super::seconds)]
    timeout: Option<Duration>,
    /// Exit 5 unless every required ask was answered, and every confirm and document has a yes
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
}

impl Asking {
    /// `source` names the request for `askpanel last`.
    pub fn ask(
        &self,
        request: &Request,
        source: String,
        reply: fn(&Request, &[Answer]) -> Reply,
    ) -> Result<Outcome, Failure> {
        let draft = KeptDraft::claim(request);
        let answers = match self.tier {
            Tier::Url => ask_in_browser(request, self, draft.clone())?,
            Tier::Tui => terminal::ask(request.set.clone(), draft.clone(), self.timeout)?,
        };
        let kept = last::keep(source, request, &answers, reply);
        draft.finish();
        if let Err(error) = &kept {
            output::message(&format!("warning: the reply is not kept for `askpanel last`: {error}"));
        }
        Ok(Outcome { reply: reply(request, &answers), answers, is_kept: kept.is_ok() })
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

#[tokio::main]
async fn ask_in_browser(
    request: &Request,
    arguments: &Asking,
    draft: KeptDraft,
) -> Result<Vec<Answer>, Failure> {
    let failed = |refusal: Refusal| Failure::Other(refusal.errors.concat());
    let rounds = Rounds::new(None, Duration::MAX)?;
    let token = rounds.open(request, None).await.map_err(failed)?;
    let (listener, base_url) = http::listen(Ipv4Addr::LOCALHOST.into(), arguments.port).await?;
    let link = http::panel_url(&base_url, &token);

    let (stop, stopped) = oneshot::channel::<()>();
    let routes = http::panel_routes_with_draft(rounds.clone(), draft);
    let server = tokio::spawn(http::serve(listener, http::guarded(routes, Access::default()), async {
        stopped.await.unwrap_or(())
    }));
    let answers = async {
        output::message(&format!("Waiting for answers at {link}"));
        if !arguments.no_open {
            tokio::spawn(browser::open_or_say(link.clone()));
        }
        loop {
            if let Some(Submission { answers, .. }) =
                rounds.wait(&token, MAX_WAIT).await.map_err(failed)?.submission
            {
                break Ok::<_, Failure>(answers);
            }
        }
    };
    // In this order, Ctrl+C is caught before the link shows.
    let outcome = tokio::select! {
        biased;
        failure = interrupt::wait_for_signal_or_timeout(arguments.timeout) => give_up(&rounds, &token).await.ok_or(failure),
        answers = answers => answers,
    };
    drop(stop);
    let _ = timeout(SHUTDOWN_GRACE, server).await;
    read_delivered(&request.set, &outcome?)
        .ok_or_else(|| Failure::Other("the answers are not to this request".to_owned()))
}

/// Withdraws the round. Returns any answers that came first, as their panel was told that they arrived.
async fn give_up(rounds: &Rounds, token: &str) -> Option<Value> {
    let is_watched = rounds.is_watched();
    rounds.withdraw(token).await.ok()?;
    if let Ok(round) = rounds.get(token).await {
        return round.final_answers().cloned();
    }
    if is_watched {
        sleep(LAST_DRAFT_GRACE).await;
    }
    None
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
