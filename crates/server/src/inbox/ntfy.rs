//! A topic on an ntfy server, which pushes what is published there to a phone.

use std::str::FromStr;
use std::time::Duration;

use serde_json::Value;
use ureq::http::{Method, Request};
use url::Url;

const TIMEOUT: Duration = Duration::from_secs(10);

/// The URL of an ntfy topic.
#[derive(Clone)]
pub struct Topic {
    /// The server's own URL, with a slash at its end.
    root: Url,
    name: String,
}

impl FromStr for Topic {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let url = Url::parse(text.trim_end_matches('/'))
                .ok()
                .filter(|url| ["http", "https"].contains(&url.scheme()))?;
            let name = url.path_segments()?.next_back().filter(|_| url.query().is_none())?.to_owned();
            let is_name = (1..=64).contains(&name.len())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
            is_name.then_some(Self { root: url.join(".").ok()?, name })
        };
        read().ok_or("expected the URL of a topic, such as https://ntfy.example.com/my-agents")
    }
}

pub(super) struct Client {
    topic: Topic,
    token: Option<String>,
    agent: ureq::Agent,
}

impl Client {
    pub(super) fn new(topic: Topic, token: Option<String>) -> Self {
        Self { topic, token, agent: crate::client::agent(TIMEOUT) }
    }

    /// `id` names the notification, so that it can be cleared.
    pub(super) async fn publish(&self, id: &str, mut notification: Value) -> Result<(), String> {
        (notification["topic"], notification["sequence_id"]) = (self.topic.name.as_str().into(), id.into());
        self.send(Method::POST, "", notification.to_string()).await
    }

    pub(super) async fn clear(&self, id: &str) -> Result<(), String> {
        self.send(Method::PUT, &format!("{}/{id}/clear", self.topic.name), String::new()).await
    }

    async fn send(&self, method: Method, path: &str, body: String) -> Result<(), String> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.topic.root));
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let (request, agent) = (request.body(body).map_err(|error| error.to_string())?, self.agent.clone());
        let sent = tokio::task::spawn_blocking(move || agent.run(request)).await;
        match sent.map_err(|error| error.to_string())?.map_err(|error| error.to_string())?.status().as_u16() {
            200..300 => Ok(()),
            401 | 403 => Err("it wants a token that may publish there; set ASKPANEL_NTFY_TOKEN".to_owned()),
            status => Err(format!("it answered with the status {status}")),
        }
    }
}
