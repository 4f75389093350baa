use std::future::pending;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use askpanel_core::kinds::Kind;
use askpanel_core::{Answer, Ask, AskSet, Status};
use serde_json::json;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

use crate::failure::Failure;
use crate::server::{Round, router};
use crate::{browser, input, output};

/// How long the last reply may take to reach the panel.
const FAREWELL: Duration = Duration::from_secs(2);

/// Ask the questions in a browser, and print the answers
#[derive(clap::Args)]
pub struct Arguments {
    /// An AskSet as JSON, or - for stdin
    file: PathBuf,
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
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Exit 5 unless every required ask was answered and every confirm is yes
    #[arg(long)]
    exit_status: bool,
}

#[derive(Clone, clap::ValueEnum)]
enum Tier {
    /// A page in a browser
    Url,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let set = input::ask_set(&arguments.file)?;
    let answers = match arguments.tier {
        Tier::Url => ask_in_browser(set.clone(), &arguments)?,
    };
    output::json(&json!(answers))?;
    if arguments.exit_status && !is_approved(&set, &answers) {
        return Err(Failure::NotApproved);
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn ask_in_browser(set: AskSet, arguments: &Arguments) -> Result<Vec<Answer>, Failure> {
    let round =
        Round::new(set).map_err(|error| Failure::Other(format!("could not make a token: {error}")))?;
    let round = Arc::new(round);
    let listening = || Failure::because(format!("listen on port {} (try another --port)", arguments.port));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, arguments.port)).await.map_err(listening())?;
    let link = format!("http://{}/r/{}", listener.local_addr().map_err(listening())?, round.token);

    let watched = round.clone();
    let server = axum::serve(listener, router(round.clone())).with_graceful_shutdown(async move {
        watched.answers.wait().await;
    });
    let server = tokio::spawn(server.into_future());
    let deadline = async {
        match arguments.timeout {
            Some(duration) => sleep(duration).await,
            None => pending().await,
        }
    };
    let answers = async {
        output::note(&format!("Waiting for answers at {link}"));
        if !arguments.no_open {
            browser::open(&link);
        }
        round.answers.wait().await
    };
    // In this order, Ctrl+C is caught before the link shows, and answers beat a deadline they tie with.
    tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => Err(Failure::Interrupted),
        answers = answers => {
            let _ = timeout(FAREWELL, server).await;
            Ok(answers.clone())
        }
        () = deadline => Err(Failure::TimedOut),
    }
}

/// An optional confirm that was left unanswered is no yes either.
fn is_approved(set: &AskSet, answers: &[Answer]) -> bool {
    let is_satisfied = |ask: &Ask| {
        let answer =
            answers.iter().find(|answer| answer.id() == ask.id && answer.status() == Status::Answered);
        match ask.kind {
            Kind::Confirm(_) => answer.is_some_and(|answer| *answer.value() == true),
            _ => answer.is_some() || !ask.required,
        }
    };
    set.asks().iter().all(is_satisfied)
}
