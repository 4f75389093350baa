//! Has an `askpanel serve` keep the round.

use std::time::Duration;
use std::{env, thread};

use askpanel_core::Report;
use askpanel_core::json::verbatim::member;
use askpanel_system::{Failure, output, signals};
use serde_json::{Value, json};
use tokio::runtime::Builder;
use tokio::sync::oneshot;
use tokio::time::sleep;
use ureq::http::Response;

use super::Start;
use super::program::Program;
use crate::http::MAX_TTL_SECONDS;
use crate::rounds::MAX_WAIT;
use crate::{client, origin_of};

/// How much longer than it was asked to wait a server may take.
const SLACK: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
const RECEIPT_ATTEMPTS: usize = 5;
/// A result has the answers, and the reply that repeats them.
const MAX_RESULT_BYTES: u64 = 64 << 20;

#[derive(Clone)]
struct Server {
    agent: ureq::Agent,
    url: String,
}

enum Fault {
    /// It may work later.
    Passing(String),
    Refused(Failure),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Passing(reason) => Self::Other(reason),
            Fault::Refused(failure) => failure,
        }
    }
}

pub(super) fn ask(program: &Program, start: &Start, url: &str) -> Result<(), Failure> {
    origin_of(url).ok_or(Failure::Usage("server: expected an http or https URL"))?;
    let server = Server { agent: client::agent(MAX_WAIT + SLACK), url: url.trim_end_matches('/').to_owned() };
    let key = start.api_key.clone().or_else(|| env::var("ASKPANEL_API_KEY").ok());
    // The round outlasts the timeout a little, so that it is the timeout that ends the wait.
    let ttl = program.time_left().map(|time| (time + SLACK).as_secs().min(MAX_TTL_SECONDS.into()));
    let body = json!({ "request": start.request, "dialect": start.dialect, "receipt": start.receipt, "ttlSeconds": ttl });
    let opened = parsed(&server.post("/elicit", &body, key.as_deref())?);
    let Some((token, link)) = opened["token"].as_str().zip(opened["panelUrl"].as_str()) else {
        return Err(Failure::Other(format!("{} did not answer as `askpanel serve` does", server.url)));
    };
    match start.takes_link {
        true => program.give_link(link),
        // It is not opened, as it would then be on a command line.
        false => output::message(&format!("Waiting for answers at {link}")),
    }

    let runtime = Builder::new_current_thread().enable_all().build().map_err(Failure::io("start"))?;
    loop {
        let reply = runtime.block_on(async {
            tokio::select! {
                reply = server.wait(token) => reply,
                failure = signals::wait_for_signal_or_timeout(program.time_left()) => server.withdraw(token).ok_or(failure),
                () = program.has_left() => server.withdraw(token).ok_or(Failure::Interrupted),
            }
        })?;
        program.give_reply(&reply);
        let Some(receipt) = start.receipt.then(|| program.receipt()) else { return Ok(()) };
        let asks_again = receipt["status"] == "again";
        server.send_receipt(token, receipt)?;
        if !asks_again {
            return Ok(());
        }
    }
}

impl Server {
    fn post(&self, path: &str, body: &Value, key: Option<&str>) -> Result<String, Fault> {
        let mut request = self.agent.post(format!("{}{path}", self.url)).content_type("application/json");
        if let Some(key) = key {
            request = request.header("authorization", format!("Bearer {key}"));
        }
        self.text_of(request.send(body.to_string()))
    }

    fn text_of(&self, response: Result<Response<ureq::Body>, ureq::Error>) -> Result<String, Fault> {
        let unreached = |error| Fault::Passing(format!("could not reach {}: {error}", self.url));
        let mut response = response.map_err(unreached)?;
        let text =
            response.body_mut().with_config().limit(MAX_RESULT_BYTES).read_to_string().map_err(unreached)?;
        let status = response.status();
        if status.is_success() {
            return Ok(text);
        }
        let body = parsed(&text);
        let errors =
            Vec::from_iter(body["errors"].as_array().into_iter().flatten().filter_map(Value::as_str));
        let reason = format!("{} answered {status}. {}", self.url, errors.join("\n")).trim_end().to_owned();
        Err(match status.as_u16() {
            400 => Fault::Refused(Failure::Invalid(self.url.clone(), Report::error("", errors.join("\n")))),
            429 | 500.. => Fault::Passing(reason),
            _ => Fault::Refused(Failure::Other(reason)),
        })
    }

    /// The round is in the server's store, so the wait outlasts a restart.
    async fn wait(&self, token: &str) -> Result<String, Failure> {
        let url = format!("{}/elicit/result/{token}?waitMs={}", self.url, MAX_WAIT.as_millis());
        let mut is_reached = true;
        loop {
            let (server, url, (sender, result)) = (self.clone(), url.clone(), oneshot::channel());
            // The process may exit while this thread waits, which it could not with one of the runtime's.
            thread::spawn(move || drop(sender.send(server.text_of(server.agent.get(url).call()))));
            match result.await.map_err(|error| Failure::Other(error.to_string()))? {
                Ok(result) if parsed(&result)["pending"] == true => is_reached = true,
                Ok(result) => {
                    return reply_in(&result)
                        .ok_or_else(|| Failure::Other(format!("{} gave no answers", self.url)));
                }
                Err(Fault::Refused(failure)) => return Err(failure),
                Err(Fault::Passing(reason)) => {
                    is_reached.then(|| output::message(&format!("warning: {reason}; trying again")));
                    is_reached = false;
                    sleep(RETRY_PAUSE).await;
                }
            }
        }
    }

    /// Returns the reply if the answers came first, as their panel was told that they were received.
    fn withdraw(&self, token: &str) -> Option<String> {
        let hasty = Self { agent: client::agent(SLACK), url: self.url.clone() };
        reply_in(&hasty.post("/elicit/cancel", &json!({ "token": token }), None).ok()?)
    }

    fn send_receipt(&self, token: &str, mut receipt: Value) -> Result<(), Failure> {
        receipt["token"] = token.into();
        for _ in 1..RECEIPT_ATTEMPTS {
            match self.post("/elicit/receipt", &receipt, None) {
                Err(Fault::Passing(_)) => thread::sleep(RETRY_PAUSE),
                sent => return Ok(sent.map(drop)?),
            }
        }
        Ok(self.post("/elicit/receipt", &receipt, None).map(drop)?)
    }
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_default()
}

/// As text, so that its numbers keep every digit. The reply to an AskSet is its answers.
fn reply_in(result: &str) -> Option<String> {
    parsed(result)["answers"]
        .is_array()
        .then(|| member(result, "reply").or_else(|| member(result, "answers")))?
}
