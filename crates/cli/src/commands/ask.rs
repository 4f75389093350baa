use std::net::Ipv4Addr;
use std::time::Duration;

use askpanel_core::internal::{Ending, Request};
use askpanel_core::kinds::Kind;
use askpanel_core::{Answer, Ask, AskSet, Status, read_answers};
use serde_json::Value;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use crate::failure::Failure;
use crate::http::{self, Access};
use crate::input::{self, Source};
use crate::kept::{KeptDraft, last};
use crate::refusal::Refusal;
use crate::reply::Reply;
use crate::rounds::{MAX_WAIT, Rounds, Submission};
use crate::{browser, interrupt, output, terminal};

/// How long the last reply may take to reach the panel.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// A panel sends its draft a quarter of a second after the last keystroke.
const LAST_DRAFT_GRACE: Duration = Duration::from_millis(400);

/// Ask the questions, and print the reply
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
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
    /// Exit 5 unless every required ask was answered and every confirm is yes
    #[arg(long)]
    exit_status: bool,
}

#[derive(Clone, clap::ValueEnum)]
enum Tier {
    /// A page in a browser
    Url,
    /// This terminal
    Tui,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Some(request) = arguments.source.read()? else {
        // Whatever should have written the questions may have failed, and that is no approval.
        let is_doubtful = arguments.exit_status && arguments.source.dialect.is_none();
        return if is_doubtful { Err(Failure::NotApproved) } else { Ok(()) };
    };
    let draft = KeptDraft::claim(&request);
    let answers = match arguments.tier {
        Tier::Url => ask_in_browser(&request, &arguments, draft.clone())?,
        Tier::Tui => terminal::ask(request.set.clone(), draft.clone(), arguments.timeout)?,
    };
    let kept = last::keep(input::name(&arguments.source.file), &request, &answers);
    draft.finish();
    if let Err(error) = &kept {
        output::message(&format!("warning: the reply is not kept for `askpanel last`: {error}"));
    }
    Reply::new(&request, &answers).print().map_err(|failure| match failure {
        Failure::Other(reason) if kept.is_ok() => {
            Failure::Other(format!("{reason}; `askpanel last` prints the reply"))
        }
        failure => failure,
    })?;
    if arguments.exit_status && !is_approved(&request.set, &answers) {
        return Err(Failure::NotApproved);
    }
    Ok(())
}

#[tokio::main]
async fn ask_in_browser(
    request: &Request,
    arguments: &Arguments,
    draft: KeptDraft,
) -> Result<Vec<Answer>, Failure> {
    let failed = |refusal: Refusal| Failure::Other(refusal.errors.concat());
    let rounds = Rounds::new(None, Duration::MAX)?;
    let token = rounds.open(request, None).await.map_err(failed)?;
    let (listener, base_url) = http::listen(Ipv4Addr::LOCALHOST.into(), arguments.port).await?;
    let link = http::panel_url(&base_url, &token);

    let (stop, stopped) = oneshot::channel::<()>();
    let routes = http::panel_routes_with_draft(rounds.clone(), draft);
    let server = axum::serve(listener, http::guarded(routes, Access::default()));
    let server =
        tokio::spawn(server.with_graceful_shutdown(async { stopped.await.unwrap_or(()) }).into_future());
    let answers = async {
        output::message(&format!("Waiting for answers at {link}"));
        if !arguments.no_open {
            browser::open(&link);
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
    read_answers(&request.set, &outcome?).map_err(|report| Failure::Other(report.to_string()))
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
        } else {
            answer.is_some() || !ask.required
        }
    };
    // A dialog whose fields are all optional can still be declined or dismissed.
    let is_left = set.capabilities().reply_on_dismissal
        && answers.iter().all(|answer| answer.value().is_null() && answer.ending() != Some(Ending::Empty));
    !is_left && set.asks().iter().all(is_satisfied)
}
