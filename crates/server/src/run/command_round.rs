//! The single round of `ask`, `review` or `hook`. It is served on its own port until it is answered, and the
//! inbox lists it.

use std::future::pending;
use std::io::{self, IsTerminal};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

use askpanel_core::round::{Closure, OwnDialog};
use askpanel_core::{Answer, read_delivered};
use askpanel_dialects::Request;
use askpanel_system::{Failure, output, signals};
use serde_json::Value;
use tokio::runtime::Runtime;
use tokio::time::{Instant, sleep, timeout};

use crate::browser::{self, Links, Place};
use crate::http::{self, Access, BackgroundServer, HostedRound};
use crate::rounds::{COMMAND_ROUND_TTL, LocalDraft, Purpose, Receipt, RoundOptions, RoundSecrets, Rounds};
use crate::store::{ProcessLocks, SecretHash, StoreLocation};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long the last response may take to reach the panel.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// How long a panel may take to ask for its receipt.
const RECEIPT_GRACE: Duration = Duration::from_secs(1);
/// How long to wait for the last entries, which a panel sends when it learns that its round is closed.
const LAST_DRAFT_GRACE: Duration = Duration::from_millis(400);

const DIALOG_POLL_INTERVAL: Duration = Duration::from_millis(100);
/// An agent stops its hook a moment before it notes that the person has said no.
const DIALOG_GRACE: Duration = Duration::from_millis(300);
/// How long the inbox's page may be gone, as for a reload, before a blocked agent is let go.
const PAGE_GRACE: Duration = Duration::from_secs(15);
const UNSEEN: &str = "no inbox is open in a browser, and none notifies a phone";

/// Asks one request in the browser, on behalf of a command that waits for the answers.
#[derive(Clone)]
pub struct CommandRound {
    /// A SQLite file, or `:memory:`. `None` is the default file in the state folder.
    pub store: Option<PathBuf>,
    /// Print the link without opening a browser.
    pub no_open: bool,
    /// Leave the round to the inbox, and open no tab for it.
    pub only_in_inbox: bool,
    /// The port on loopback. 0 picks a free one.
    pub port: u16,
    /// How long to wait for the answers.
    pub timeout: Option<Duration>,
    /// What the round is for. A hook's round fails if it would block its agent unseen, or if the agent exits.
    pub purpose: Purpose,
    /// Whether the caller will pass a receipt to [`RunningRound::finish`].
    pub sends_receipt: bool,
}

/// What the one that asks can do beside waiting.
pub(super) struct Caller<'a> {
    pub(super) own_dialog: &'a dyn Fn() -> OwnDialog,
    /// It takes the link to the person, so the link is not printed.
    pub(super) take_link: Option<&'a dyn Fn(&str)>,
}

impl Default for Caller<'_> {
    fn default() -> Self {
        Self { own_dialog: &|| OwnDialog::Absent, take_link: None }
    }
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
        self.ask_for(request, &Caller::default(), pending())
    }

    /// The same while an agent may ask in its own dialog. The round closes if the person answers there.
    pub fn ask_beside(
        &self,
        request: &Request,
        own_dialog: &dyn Fn() -> OwnDialog,
    ) -> Result<(Vec<Answer>, RunningRound), Failure> {
        self.ask_for(request, &Caller { own_dialog, ..Caller::default() }, pending())
    }

    /// The round is withdrawn once `withdrawal` resolves.
    pub(super) fn ask_for(
        &self,
        request: &Request,
        caller: &Caller,
        withdrawal: impl Future<Output = ()>,
    ) -> Result<(Vec<Answer>, RunningRound), Failure> {
        let own_dialog = caller.own_dialog;
        if self.purpose.is_hook() && !self.no_open && own_dialog() == OwnDialog::Absent {
            self.check_can_be_seen()?;
        }
        let runtime = Runtime::new().map_err(Failure::io("start"))?;
        let (listener, base_url) = runtime.block_on(http::listen(Ipv4Addr::LOCALHOST.into(), self.port))?;
        let (rounds, RoundSecrets { token, answer_key }, draft) = runtime.block_on(self.open(request))?;
        let (key, links) = (SecretHash::from(&token), Links::to_panels(&base_url));
        let hosted = HostedRound { key, request: request.clone(), draft: draft.clone() };
        let server = runtime.block_on(async {
            let routes = http::panel_routes(rounds.clone(), links.clone(), Some(hosted));
            BackgroundServer::start(listener, http::with_guard(routes, Access::default()))
        });
        let shown_rounds = rounds.clone();
        let no_answer = async {
            // The order matters: the Ctrl+C handler is installed before the link is printed.
            let failure = tokio::select! {
                biased;
                failure = signals::wait_for_signal_or_timeout(self.timeout) => failure,
                () = answered_in(own_dialog) => Failure::Other("the person has answered in the terminal".to_owned()),
                failure = self.show(request, &shown_rounds, &links, &answer_key, caller) => failure,
                failure = signals::wait_for_parent_exit(), if self.purpose.is_hook() => failure,
            };
            let may_follow = matches!(failure, Failure::Interrupted) && own_dialog() == OwnDialog::Showing;
            let has_answered =
                timeout(if may_follow { DIALOG_GRACE } else { Duration::ZERO }, answered_in(own_dialog))
                    .await;
            (failure, if has_answered.is_ok() { Closure::AnsweredInTerminal } else { Closure::AskerGone })
        };
        let running =
            RunningRound { rounds, key, server, draft, is_edit: self.purpose == Purpose::Edit, runtime };
        running.wait(request, no_answer, withdrawal)
    }

    /// Fails if the person would not learn of the round. It is quick, as the agent waits meanwhile.
    fn check_can_be_seen(&self) -> Result<(), Failure> {
        let locks = ProcessLocks::next_to(StoreLocation::file_named(self.store.clone())?.as_deref());
        match self.only_in_inbox {
            _ if locks.is_inbox_attended() => Ok(()),
            true => Err(Failure::Other(UNSEEN.to_owned())),
            false if browser::can_open_tab() => Ok(()),
            false => Err(Failure::Other(format!("there is no display, and {UNSEEN}"))),
        }
    }

    /// Opens the round in the store. It is kept in memory instead if it has a secret ask, or if the store
    /// cannot be used.
    async fn open(&self, request: &Request) -> Result<(Rounds, RoundSecrets, LocalDraft), Failure> {
        let (store, has_secret) = (StoreLocation::file_named(self.store.clone())?, request.set.has_secret());
        let draft = LocalDraft::in_file(store.as_deref().filter(|_| has_secret), request);
        let options = RoundOptions {
            expects_receipt: self.sends_receipt,
            ends_with_command: true,
            entries: draft.read(),
            ..self.purpose.into()
        };
        let in_store = async |store: Option<PathBuf>| {
            let rounds =
                Rounds::new(&StoreLocation::Sqlite(store), COMMAND_ROUND_TTL).await?.with_asker_lock();
            let opened = rounds.open(request, options.clone()).await?;
            Ok((rounds, opened, draft.clone()))
        };
        match in_store(store.filter(|_| !has_secret)).await {
            Err(Failure::Other(reason)) => {
                output::message(&format!("warning: the inbox will not show this: {reason}"));
                in_store(None).await
            }
            opened => opened,
        }
    }

    /// Shows the round to the person. It resolves only if the command should give up.
    async fn show(
        &self,
        request: &Request,
        rounds: &Rounds,
        links: &Links,
        answer_key: &str,
        &Caller { own_dialog, take_link }: &Caller<'_>,
    ) -> Failure {
        let print_link = || match take_link {
            Some(take) => take(&links.to(answer_key)),
            None => output::message(&format!("Waiting for answers at {}", links.to(answer_key))),
        };
        // If stderr is not a terminal, a model may be reading it, and could use the link to answer.
        let may_be_misused = self.purpose.is_hook() || self.purpose.is_approval_of(request);
        let hides_link = may_be_misused && !self.no_open && !io::stderr().is_terminal();
        if !hides_link {
            print_link();
        }
        let mut shown = match (self.no_open, self.only_in_inbox) {
            (true, _) => Ok(Place::Tab),
            (false, true) => Ok(Place::UnattendedInbox),
            (false, false) => links.show_round(&rounds.store.locks, answer_key).await,
        };
        if let Ok(place) = shown {
            if hides_link {
                output::message("Waiting for answers in the browser, or in `askpanel inbox`.");
            }
            tokio::select! {
                () = rounds.store.moved_to_memory() => {}
                () = blocked_unseen(&rounds.store.locks, own_dialog), if self.purpose.is_hook() && place != Place::Tab => {
                    return Failure::Other(UNSEEN.to_owned());
                }
            }
            output::message("warning: the store has failed, so the inbox no longer shows this");
            if !self.no_open && !rounds.is_watched() {
                shown = links.open(answer_key).await.map(|()| Place::Tab);
            }
        }
        match shown {
            Err(reason) if self.purpose.is_hook() => {
                blocked_unseen(&rounds.store.locks, own_dialog).await;
                return Failure::Other(format!("no browser opened: {reason}"));
            }
            Err(reason) => {
                hides_link.then(print_link);
                browser::report_not_opened(&reason);
            }
            Ok(_) => {}
        }
        pending().await
    }
}

impl RunningRound {
    /// Blocks until the round is answered. If it is not, this closes it and stops the server.
    fn wait(
        self,
        request: &Request,
        no_answer: impl Future<Output = (Failure, Closure)>,
        withdrawal: impl Future<Output = ()>,
    ) -> Result<(Vec<Answer>, Self), Failure> {
        let outcome = self.runtime.block_on(async {
            let (failure, closure) = tokio::select! {
                biased;
                ending = no_answer => ending,
                () = withdrawal => (Failure::Interrupted, Closure::Withdrawn),
                round = self.rounds.wait(self.key, COMMAND_ROUND_TTL) => match round {
                    Ok(round) => return round.final_answers().cloned().ok_or(Failure::TimedOut),
                    Err(error) => (error.into(), Closure::AskerGone),
                },
            };
            close_or_take_answers(&self.rounds, self.key, closure).await.ok_or(failure)
        });
        let foreign = || Failure::Other("the answers are not to this request".to_owned());
        match outcome.and_then(|answers| read_delivered(&request.set, &answers).ok_or_else(foreign)) {
            Ok(answers) => Ok((answers, self)),
            Err(failure) => {
                self.stop();
                Err(failure)
            }
        }
    }

    /// Opens the round again with a receipt that finds fault, and waits for the next answers.
    pub(super) fn ask_again(
        self,
        request: &Request,
        receipt: &Receipt,
        timeout: Option<Duration>,
        withdrawal: impl Future<Output = ()>,
    ) -> Result<(Vec<Answer>, Self), Failure> {
        self.runtime.block_on(self.rounds.send_receipt(self.key, receipt))?;
        let no_answer = async { (signals::wait_for_signal_or_timeout(timeout).await, Closure::AskerGone) };
        self.wait(request, no_answer, withdrawal)
    }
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

async fn answered_in(own_dialog: &dyn Fn() -> OwnDialog) {
    while own_dialog() != OwnDialog::Answered {
        sleep(DIALOG_POLL_INTERVAL).await;
    }
}

/// Resolves once the agent shows no dialog, and nothing tells the person of the inbox.
async fn blocked_unseen(locks: &ProcessLocks, own_dialog: &dyn Fn() -> OwnDialog) {
    let mut last_attended = None::<Instant>;
    loop {
        last_attended = if locks.is_inbox_attended() { Some(Instant::now()) } else { last_attended };
        if own_dialog() == OwnDialog::Absent && last_attended.is_none_or(|time| time.elapsed() > PAGE_GRACE) {
            return;
        }
        sleep(DIALOG_POLL_INTERVAL).await;
    }
}

/// Closes the round. Answers that arrived first are returned, because their panel was told that they were received.
async fn close_or_take_answers(rounds: &Rounds, key: SecretHash, closure: Closure) -> Option<Value> {
    rounds.close(key, closure).await.ok()?;
    if let Ok(round) = rounds.get(key).await {
        return round.final_answers().cloned();
    }
    if rounds.is_watched() {
        sleep(LAST_DRAFT_GRACE).await;
    }
    None
}
