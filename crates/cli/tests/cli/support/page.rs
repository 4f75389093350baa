//! A stand-in for the person's browser.

use std::io;

use serde_json::{Value, json};

use super::requests::answered;
use super::{array, http, string};

/// A panel names its browser in this header.
const AS_PANEL: http::Headers = &[("askpanel-writer", "test")];

/// The secret that a link ends in.
pub fn secret_of(link: &str) -> &str {
    link.rsplit('/').next().unwrap()
}

/// A round's page: it reads what the server has put in the HTML, and calls the routes that a panel calls.
pub struct Page {
    /// The request, the key and the round's status, as the panel gets them.
    pub envelope: Value,
    submit_url: String,
}

impl Page {
    #[track_caller]
    pub fn open(link: &str) -> Self {
        let response = http::get(link);
        let html = response.text();
        assert_eq!(response.status, 200, "{html:.300}");
        let (_, slot) = html.split_once(r#"<script id="askpanel-request" type="application/json">"#).unwrap();
        Self::new(&response.url, serde_json::from_str(slot.split_once("</script>").unwrap().0).unwrap())
    }

    pub(super) fn new(url: &str, envelope: Value) -> Self {
        let (mut folder, mut relative) = (url.rsplit_once('/').unwrap().0, string(&envelope["submitUrl"]));
        while let Some(rest) = relative.strip_prefix("../") {
            (folder, relative) = (folder.rsplit_once('/').unwrap().0, rest);
        }
        Self { submit_url: format!("{folder}/{relative}"), envelope }
    }

    /// The answer key, or what stands in its place.
    pub fn key(&self) -> &str {
        string(&self.envelope["token"])
    }

    /// Whether the panel is given this text, anywhere in its request.
    pub fn has_text(&self, text: &str) -> bool {
        self.envelope["request"].to_string().contains(text)
    }

    /// The first ask of a request that is an AskSet.
    pub fn first_ask(&self) -> &Value {
        &self.envelope["request"]["asks"][0]
    }

    /// The ids of a review's hunks.
    pub fn hunks(&self) -> Vec<&str> {
        let files = array(&self.first_ask()["spec"]["files"]);
        files.iter().flat_map(|file| array(&file["hunks"])).map(|hunk| string(&hunk["id"])).collect()
    }

    fn route(&self, name: &str) -> String {
        format!("{}{name}", self.submit_url.strip_suffix("submit").unwrap())
    }

    /// How the round stands now, as a panel that watches it is told.
    pub fn snapshot(&self) -> Value {
        http::get(&self.route(&format!("result/{}?watchMs=0", self.key()))).json()
    }

    /// Holds a request open while `end` ends the round, as a panel does. Returns what the panel is then told.
    pub fn snapshot_after(&self, end: impl FnOnce()) -> Value {
        let (origin, url) =
            (http::origin_of(&self.submit_url), self.route(&format!("result/{}", self.key())));
        let (path, host) = (&url[origin.len()..], origin.trim_start_matches("http://"));
        let request =
            format!("GET {path}?watchMs=25000 HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
        let socket = http::connect_and_send(&origin, request.as_bytes());
        // The server takes connections up in order, so it has the first by the time it answers this one.
        assert_eq!(self.snapshot()["pending"], true);
        end();
        serde_json::from_str(io::read_to_string(socket).unwrap().split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// The answers must be taken.
    #[track_caller]
    pub fn submit(&self, answers: Value) {
        http::post_with(&self.submit_url, AS_PANEL, &json!({ "token": self.key(), "answers": answers }))
            .assert_ok();
    }

    /// Submits a review that accepts these hunks, and rejects the others.
    #[track_caller]
    pub fn accept(&self, accepted: &[&str]) {
        self.submit(json!([self.review(accepted)]));
    }

    #[track_caller]
    pub fn accept_all(&self) {
        self.accept(&self.hunks());
    }

    /// Accepts every hunk, with another text in one of them.
    #[track_caller]
    pub fn accept_all_with_edit(&self, hunk: &str, text: &str) {
        let mut answer = self.review(&self.hunks());
        answer["meta"] = json!({ "edits": { hunk: text } });
        self.submit(json!([answer]));
    }

    fn review(&self, accepted: &[&str]) -> Value {
        let rejected: Vec<_> = self.hunks().into_iter().filter(|id| !accepted.contains(id)).collect();
        let value = json!({ "accepted": accepted, "rejected": rejected });
        answered(string(&self.first_ask()["id"]), "code_diff", value)
    }

    /// Saves a draft: entries by ask id.
    #[track_caller]
    pub fn save_entries(&self, entries: Value) {
        let url = self.route(&format!("result/{}", self.key()));
        http::post_with(&url, AS_PANEL, &json!({ "entries": entries })).assert_ok();
    }

    /// The button "Answer in the terminal".
    #[track_caller]
    pub fn hand_back(&self) {
        assert_eq!(self.envelope["canHandBack"], true, "the panel has no such button");
        http::post(&self.route("hand-back"), &json!({ "token": self.key() })).json_with_status(200);
    }
}
