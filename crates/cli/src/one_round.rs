//! A command's one round: served on a port of its own until it is answered, and listed for the inbox.

use std::future::pending;
use std::io::{self, IsTerminal};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

use askpanel_core::Answer;
use askpanel_core::internal::{Request, read_delivered};
use serde_json::Value;
use tokio::time::sleep;

use crate::failure::Failure;
use crate::http::{self, Access, OwnRound, Serving};
use crate::kept::KeptDraft;
use crate::links::Links;
use crate::refusal::Refusal;
use crate::rounds::{Opened, Purpose, Rounds};
use crate::{browser, interrupt, output, state_folder};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A round that is to wait for ever must still leave the store if its process is killed.
const LONGEST_WAIT: Duration = DAY.saturating_mul(30);
/// How long the last reply may take to reach the panel.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// A panel sends its draft a quarter of a second after the last keystroke.
const LAST_DRAFT_GRACE: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct OneRound {
    pub store: Option<PathBuf>,
    pub no_open: bool,
    pub port: u16,
    pub timeout: Option<Duration>,
    /// A hook gives up when it cannot reach the person, or when its agent has gone.
    pub purpose: Purpose,
}

fn failed(refusal: Refusal) -> Failure {
    Failure::Other(refusal.errors.concat())
}

impl OneRound {
    #[tokio::main]
    pub async fn ask(&self, request: &Request, draft: KeptDraft) -> Result<Vec<Answer>, Failure> {
        let (listener, base_url) = http::listen(Ipv4Addr::LOCALHOST.into(), self.port).await?;
        let (rounds, Opened { token, answer_key }) = self.open(request).await?;
        let links = Links::to_panels(&base_url);
        let own = OwnRound { key: (&token).into(), request: request.clone(), draft };
        let routes =
            http::guarded(http::panel_routes(rounds.clone(), links.clone(), Some(own)), Access::default());
        let server = Serving::start(listener, routes);
        let no_answer = async {
            // In this order, Ctrl+C is caught before the link shows.
            tokio::select! {
                biased;
                failure = interrupt::wait_for_signal_or_timeout(self.timeout) => failure,
                failure = self.show(request, &rounds, &links, &answer_key) => failure,
                failure = interrupt::wait_for_orphaning(), if self.purpose.is_hook() => failure,
            }
        };
        let outcome = tokio::select! {
            biased;
            failure = no_answer => give_up(&rounds, &token).await.ok_or(failure),
            round = rounds.wait(&token, LONGEST_WAIT) => round.map_err(failed).and_then(|round| round.final_answers().cloned().ok_or(Failure::TimedOut)),
        };
        let _ = rounds.keep_for(&token, DAY).await;
        server.finish(SHUTDOWN_GRACE).await;
        if self.purpose == Purpose::Edit {
            let _ = rounds.erase(&token).await;
        }
        read_delivered(&request.set, &outcome?)
            .ok_or_else(|| Failure::Other("the answers are not to this request".to_owned()))
    }

    /// A secret is never stored. Nor does a store that cannot be used keep the question from being asked.
    async fn open(&self, request: &Request) -> Result<(Rounds, Opened), Failure> {
        let in_store = async |store: Option<PathBuf>| {
            let rounds = Rounds::new(store.as_deref(), LONGEST_WAIT)?.with_asker();
            if self.purpose.is_hook() && !self.no_open && !browser::can_reach(&rounds.presence) {
                return Ok(None);
            }
            let opened = rounds.open(request, self.purpose).await.map_err(failed)?;
            Ok(Some((rounds, opened)))
        };
        let has_secret = request.set.has_secret();
        let opened =
            match in_store(state_folder::store(self.store.clone()).ok().flatten().filter(|_| !has_secret))
                .await
            {
                Err(Failure::Other(reason)) => {
                    output::message(&format!("warning: the inbox will not show this: {reason}"));
                    in_store(None).await
                }
                opened => opened,
            };
        opened?.ok_or_else(|| Failure::Other("there is no display, and no inbox is running".to_owned()))
    }

    /// Ends only if that is a reason to give up.
    async fn show(&self, request: &Request, rounds: &Rounds, links: &Links, answer_key: &str) -> Failure {
        let print_link = || output::message(&format!("Waiting for answers at {}", links.to(answer_key)));
        // What is no terminal may be a model, which could answer with the link.
        let may_be_misused = self.purpose.is_hook() || self.purpose.is_approval_of(request);
        let is_held_back = may_be_misused && !self.no_open && !io::stderr().is_terminal();
        if !is_held_back {
            print_link();
        }
        match if self.no_open { Ok(()) } else { links.reach(&rounds.presence, answer_key).await } {
            Err(reason) if self.purpose.is_hook() => {
                return Failure::Other(format!("no browser opened: {reason}"));
            }
            Err(reason) => {
                is_held_back.then(print_link);
                browser::say_why_not(&reason);
            }
            Ok(()) if is_held_back => {
                output::message("Waiting for answers in the browser, or in `askpanel inbox`.")
            }
            Ok(()) => {}
        }
        pending().await
    }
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
