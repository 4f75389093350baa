//! The single round of `ask`, `review` or `hook`. It is served on its own port until it is answered, and the
//! inbox lists it.

use std::future::pending;
use std::io::{self, IsTerminal};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

use askpanel_core::round::Closure;
use askpanel_core::{Answer, read_delivered};
use askpanel_dialects::Request;
use askpanel_system::{Failure, output, signals};
use serde_json::Value;
use tokio::runtime::Runtime;
use tokio::time::sleep;

use crate::browser::{self, Links};
use crate::http::{self, AllowedOrigins, BackgroundServer, HostedRound};
use crate::rounds::{COMMAND_ROUND_TTL, LocalDraft, Purpose, Receipt, RoundOptions, RoundSecrets, Rounds};
use crate::store::{SecretHash, store_path};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long the last response may take to reach the panel.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// How long a panel may take to ask for its receipt.
const RECEIPT_GRACE: Duration = Duration::from_secs(1);
/// How long to wait for the last entries, which a panel sends when it learns that its round is closed.
const LAST_DRAFT_GRACE: Duration = Duration::from_millis(400);

/// Asks one request in the browser, on behalf of a command that waits for the answers.
#[derive(Clone)]
pub struct CommandRound {
    /// A SQLite file, or `:memory:`. `None` is the default file in the state folder.
    pub store: Option<PathBuf>,
    /// Print the link without opening a browser.
    pub no_open: bool,
    /// The port on loopback. 0 picks a free one.
    pub port: u16,
    /// How long to wait for the answers.
    pub timeout: Option<Duration>,
    /// What the round is for. A hook's round fails if it cannot be shown, or if the agent exits.
    pub purpose: Purpose,
    /// Whether the caller will pass a receipt to [`RunningRound::finish`].
    pub sends_receipt: bool,
}

/// A round whose server is still running. Its panel waits for the receipt until [`Self::finish`] is called.
pub struct RunningRound {
    rounds: Rounds,
    key: SecretHash,
    server: BackgroundServer,
    draft: LocalDraft,
    is_edit: bool,
    runtime: Runtime,
}

impl CommandRound {
    /// Serves the request, and blocks until it is answered. It must not be called from async code.
    pub fn ask(&self, request: &Request) -> Result<(Vec<Answer>, RunningRound), Failure> {
        let runtime = Runtime::new().map_err(Failure::io("start"))?;
        let (listener, base_url) = runtime.block_on(http::listen(Ipv4Addr::LOCALHOST.into(), self.port))?;
        let (rounds, RoundSecrets { token, answer_key }, draft) = runtime.block_on(self.open(request))?;
        let (key, links) = (SecretHash::from(&token), Links::to_panels(&base_url));
        let hosted = HostedRound { key, request: request.clone(), draft: draft.clone() };
        let routes = http::with_guard(
            http::panel_routes(rounds.clone(), links.clone(), Some(hosted)),
            AllowedOrigins::default(),
        );
        let server = runtime.block_on(async { BackgroundServer::start(listener, routes) });
        let no_answer = async {
            // The order matters: the Ctrl+C handler is installed before the link is printed.
            tokio::select! {
                biased;
                failure = signals::wait_for_signal_or_timeout(self.timeout) => failure,
                failure = self.show(request, &rounds, &links, &answer_key) => failure,
                failure = signals::wait_for_parent_exit(), if self.purpose.is_hook() => failure,
            }
        };
        let outcome = runtime.block_on(async {
            tokio::select! {
                biased;
                failure = no_answer => close_or_take_answers(&rounds, key).await.ok_or(failure),
                round = rounds.wait(key, COMMAND_ROUND_TTL) => match round {
                    Ok(round) => round.final_answers().cloned().ok_or(Failure::TimedOut),
                    Err(error) => close_or_take_answers(&rounds, key).await.ok_or(error.into()),
                },
            }
        });
        let running =
            RunningRound { rounds, key, server, draft, is_edit: self.purpose == Purpose::Edit, runtime };
        let foreign = || Failure::Other("the answers are not to this request".to_owned());
        match outcome.and_then(|answers| read_delivered(&request.set, &answers).ok_or_else(foreign)) {
            Ok(answers) => Ok((answers, running)),
            Err(failure) => {
                running.stop();
                Err(failure)
            }
        }
    }

    /// Opens the round in the store. It is kept in memory instead if it has a secret ask, or if the store
    /// cannot be used.
    async fn open(&self, request: &Request) -> Result<(Rounds, RoundSecrets, LocalDraft), Failure> {
        let (store, has_secret) = (store_path(self.store.clone()).ok().flatten(), request.set.has_secret());
        let draft = LocalDraft::in_file(store.as_deref().filter(|_| has_secret), request);
        let options = RoundOptions {
            expects_receipt: self.sends_receipt,
            ends_with_command: true,
            entries: draft.read(),
            ..self.purpose.into()
        };
        let in_store = async |store: Option<PathBuf>| {
            let rounds = Rounds::new(store.as_deref(), COMMAND_ROUND_TTL)?.with_asker_lock();
            if self.purpose.is_hook() && !self.no_open && !browser::can_show_round(&rounds.locks) {
                return Ok(None);
            }
            let opened = rounds.open(request, options.clone()).await?;
            Ok(Some((rounds, opened, draft.clone())))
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

    /// Shows the round to the person. It resolves only if the command should give up.
    async fn show(&self, request: &Request, rounds: &Rounds, links: &Links, answer_key: &str) -> Failure {
        let print_link = || output::message(&format!("Waiting for answers at {}", links.to(answer_key)));
        // If stderr is not a terminal, a model may be reading it, and could use the link to answer.
        let may_be_misused = self.purpose.is_hook() || self.purpose.is_approval_of(request);
        let hides_link = may_be_misused && !self.no_open && !io::stderr().is_terminal();
        if !hides_link {
            print_link();
        }
        let mut shown = if self.no_open { Ok(()) } else { links.show_round(&rounds.locks, answer_key).await };
        if shown.is_ok() {
            if hides_link {
                output::message("Waiting for answers in the browser, or in `askpanel inbox`.");
            }
            rounds.moved_to_memory().await;
            output::message("warning: the store has failed, so the inbox no longer shows this");
            shown = if self.no_open || rounds.is_watched() { Ok(()) } else { links.open(answer_key).await };
        }
        match shown {
            Err(reason) if self.purpose.is_hook() => {
                return Failure::Other(format!("no browser opened: {reason}"));
            }
            Err(reason) => {
                hides_link.then(print_link);
                browser::report_not_opened(&reason);
            }
            Ok(()) => {}
        }
        pending().await
    }
}

impl RunningRound {
    /// Erases the draft, sends the receipt if there is one, and stops the server.
    pub fn finish(self, receipt: Option<Receipt>) {
        self.draft.finish();
        if let Some(receipt) = receipt {
            self.runtime.block_on(async {
                let _ = self.rounds.send_receipt(self.key, &receipt).await;
                self.rounds.wait_for_panel_to_see_end(RECEIPT_GRACE).await;
            });
        }
        self.stop();
    }

    fn stop(self) {
        self.runtime.block_on(async {
            let _ = self.rounds.expire_within(self.key, DAY).await;
            self.server.finish(SHUTDOWN_GRACE).await;
            if self.is_edit {
                let _ = self.rounds.purge().await;
            }
        });
    }
}

/// Closes the round. Answers that arrived first are returned, because their panel was told that they were received.
async fn close_or_take_answers(rounds: &Rounds, key: SecretHash) -> Option<Value> {
    rounds.close(key, Closure::AskerGone).await.ok()?;
    if let Ok(round) = rounds.get(key).await {
        return round.final_answers().cloned();
    }
    if rounds.is_watched() {
        sleep(LAST_DRAFT_GRACE).await;
    }
    None
}
