//! A command's one round: served on a port of its own until it is answered, and listed for the inbox.

use std::future::pending;
use std::io::{self, IsTerminal};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

use askpanel_core::Answer;
use askpanel_core::internal::{Closure, Request, read_delivered};
use serde_json::Value;
use tokio::runtime::Runtime;
use tokio::time::sleep;

use crate::failure::Failure;
use crate::http::{self, Access, OwnRound, Serving};
use crate::links::Links;
use crate::rounds::{KeptEntries, Key, Opened, Purpose, Receipt, Rounds, Terms};
use crate::{browser, interrupt, output, state_folder};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A round that is to wait for ever must still leave the store if its process is killed.
pub const LONGEST_WAIT: Duration = DAY.saturating_mul(30);
/// How long the last reply may take to reach the panel.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// How long a panel may take to ask for its receipt.
const RECEIPT_GRACE: Duration = Duration::from_secs(1);
/// A panel sends its last entries as soon as it hears that its round is closed.
const LAST_DRAFT_GRACE: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct OneRound {
    pub store: Option<PathBuf>,
    pub no_open: bool,
    pub port: u16,
    pub timeout: Option<Duration>,
    /// A hook gives up when it cannot reach the person, or when its agent has gone.
    pub purpose: Purpose,
    pub sends_receipt: bool,
}

/// A round that is being served. Once it has answers, its panel waits for [`Self::finish`].
pub struct Served {
    rounds: Rounds,
    key: Key,
    server: Serving,
    kept: KeptEntries,
    is_edit: bool,
    runtime: Runtime,
}

impl OneRound {
    pub fn ask(&self, request: &Request) -> Result<(Vec<Answer>, Served), Failure> {
        let runtime = Runtime::new().map_err(Failure::because("start"))?;
        let (listener, base_url) = runtime.block_on(http::listen(Ipv4Addr::LOCALHOST.into(), self.port))?;
        let (rounds, Opened { token, answer_key }, kept) = runtime.block_on(self.open(request))?;
        let (key, links) = (Key::from(&token), Links::to_panels(&base_url));
        let own = OwnRound { key, request: request.clone(), kept: kept.clone() };
        let routes =
            http::guarded(http::panel_routes(rounds.clone(), links.clone(), Some(own)), Access::default());
        let server = runtime.block_on(async { Serving::start(listener, routes) });
        let no_answer = async {
            // In this order, Ctrl+C is caught before the link shows.
            tokio::select! {
                biased;
                failure = interrupt::wait_for_signal_or_timeout(self.timeout) => failure,
                failure = self.show(request, &rounds, &links, &answer_key) => failure,
                failure = interrupt::wait_for_orphaning(), if self.purpose.is_hook() => failure,
            }
        };
        let outcome = runtime.block_on(async {
            tokio::select! {
                biased;
                failure = no_answer => give_up(&rounds, key).await.ok_or(failure),
                round = rounds.wait(key, LONGEST_WAIT) => match round {
                    Ok(round) => round.final_answers().cloned().ok_or(Failure::TimedOut),
                    Err(refusal) => give_up(&rounds, key).await.ok_or(refusal.into()),
                },
            }
        });
        let served = Served { rounds, key, server, kept, is_edit: self.purpose == Purpose::Edit, runtime };
        let foreign = || Failure::Other("the answers are not to this request".to_owned());
        match outcome.and_then(|answers| read_delivered(&request.set, &answers).ok_or_else(foreign)) {
            Ok(answers) => Ok((answers, served)),
            Err(failure) => {
                served.stop();
                Err(failure)
            }
        }
    }

    /// A secret is never stored. Nor does a store that cannot be used keep the question from being asked.
    async fn open(&self, request: &Request) -> Result<(Rounds, Opened, KeptEntries), Failure> {
        let (store, has_secret) =
            (state_folder::store(self.store.clone()).ok().flatten(), request.set.has_secret());
        let kept = KeptEntries::open(store.as_deref().filter(|_| has_secret), request, LONGEST_WAIT);
        let terms = Terms {
            expects_receipt: self.sends_receipt,
            is_of_command: true,
            entries: kept.read(),
            ..self.purpose.into()
        };
        let in_store = async |store: Option<PathBuf>| {
            let rounds = Rounds::new(store.as_deref(), LONGEST_WAIT)?.with_asker();
            if self.purpose.is_hook() && !self.no_open && !browser::can_reach(&rounds.presence) {
                return Ok(None);
            }
            let opened = rounds.open(request, terms.clone()).await?;
            Ok(Some((rounds, opened, kept.clone())))
        };
        let opened = match in_store(store.filter(|_| !has_secret)).await {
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
        let mut reached = if self.no_open { Ok(()) } else { links.reach(&rounds.presence, answer_key).await };
        if reached.is_ok() {
            if is_held_back {
                output::message("Waiting for answers in the browser, or in `askpanel inbox`.");
            }
            rounds.moved_to_memory().await;
            output::message("warning: the store has failed, so the inbox no longer shows this");
            reached = if self.no_open || rounds.is_watched() { Ok(()) } else { links.open(answer_key).await };
        }
        match reached {
            Err(reason) if self.purpose.is_hook() => {
                return Failure::Other(format!("no browser opened: {reason}"));
            }
            Err(reason) => {
                is_held_back.then(print_link);
                browser::say_why_not(&reason);
            }
            Ok(()) => {}
        }
        pending().await
    }
}

impl Served {
    /// Tells the panel what came of its answers, if it waits for that.
    pub fn finish(self, receipt: Option<Receipt>) {
        self.kept.finish();
        if let Some(receipt) = receipt {
            self.runtime.block_on(async {
                let _ = self.rounds.send_receipt(self.key, &receipt).await;
                self.rounds.until_panel_knows(RECEIPT_GRACE).await;
            });
        }
        self.stop();
    }

    fn stop(self) {
        self.runtime.block_on(async {
            let _ = self.rounds.keep_for(self.key, DAY).await;
            self.server.finish(SHUTDOWN_GRACE).await;
            if self.is_edit {
                let _ = self.rounds.purge().await;
            }
        });
    }
}

/// Closes the round. Returns any answers that came first, as their panel was told that they arrived.
async fn give_up(rounds: &Rounds, key: Key) -> Option<Value> {
    rounds.close(key, Closure::AskerGone).await.ok()?;
    if let Ok(round) = rounds.get(key).await {
        return round.final_answers().cloned();
    }
    if rounds.is_watched() {
        sleep(LAST_DRAFT_GRACE).await;
    }
    None
}
