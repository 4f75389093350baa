//! `askpanel serve` and `askpanel inbox`, on free ports.

use std::thread;

use serde_json::{Value, json};

use super::http::{self, Response};
use super::{Invocation, Machine, Page, Process, array, string, wait_for, wait_until};

pub struct Server {
    pub origin: String,
    pub process: Process,
}

impl Server {
    /// Uses the machine's own store, unless the flags name another.
    #[track_caller]
    pub fn start(machine: &Machine, flags: &str) -> Self {
        Self::of(machine.askpanel("serve --port 0").args(flags))
    }

    #[track_caller]
    pub fn of(invocation: Invocation) -> Self {
        let process = invocation.spawn();
        Self { origin: process.link(), process }
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Response {
        http::get(&self.url(path))
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Response {
        self.post_with(path, &[], body)
    }

    #[track_caller]
    pub fn post_with(&self, path: &str, headers: http::Headers, body: Value) -> Response {
        http::post_with(&self.url(path), headers, &body)
    }

    /// Opens a round, and returns the whole reply.
    #[track_caller]
    pub fn open(&self, ask_set: Value) -> Value {
        self.post("/elicit", json!({ "askSet": ask_set })).assert_ok()
    }

    #[track_caller]
    pub fn submit(&self, token: &Value, answers: &Value) -> Response {
        self.post("/elicit/submit", json!({ "token": token, "answers": answers }))
    }

    #[track_caller]
    pub fn result(&self, token: &Value) -> Response {
        self.get(&format!("/elicit/result/{}", string(token)))
    }

    #[track_caller]
    pub fn result_within(&self, token: &Value, wait_ms: u32) -> Response {
        self.get(&format!("/elicit/result/{}?waitMs={wait_ms}", string(token)))
    }
}

pub struct Inbox {
    /// It ends in the inbox's secret.
    pub link: String,
    _process: Process,
}

impl Inbox {
    #[track_caller]
    pub fn start(machine: &Machine) -> Self {
        Self::of(machine.askpanel("inbox --port 0 --no-open"))
    }

    #[track_caller]
    pub fn of(invocation: Invocation) -> Self {
        let process = invocation.spawn();
        Self { link: process.link(), _process: process }
    }

    /// Waits until it lists just so many rounds, open or not.
    #[track_caller]
    pub fn wait_for_rounds(&self, count: usize) -> Vec<Value> {
        wait_for(&format!("{count} rounds in the inbox"), || {
            let list = http::get(&format!("{}/rounds", self.link)).json();
            list["rounds"]
                .is_array()
                .then(|| array(&list["rounds"]).to_vec())
                .filter(|all| all.len() == count)
        })
    }

    /// Keeps asking for news of the list, as its page does, until the inbox has gone.
    pub fn keep_a_page_open(&self, machine: &Machine) {
        let url = format!("{}/rounds", self.link);
        thread::spawn(move || {
            let mut tag = String::new();
            while let Ok(list @ Response { status: 200, .. }) =
                http::send(&format!("{url}?after={tag}"), &[], None)
            {
                tag = string(&list.json()["tag"]).to_owned();
            }
        });
        let lock = machine.state_folder().join("rounds.db-live/inbox-page");
        wait_until("the inbox to notice its page", || lock.exists());
    }

    /// Shows one of the rounds that it lists.
    #[track_caller]
    pub fn open(&self, round: &Value) -> Page {
        let envelope = http::get(&format!("{}/rounds/{}", self.link, string(&round["id"])));
        Page::new(&self.link, envelope.json_with_status(200))
    }
}
