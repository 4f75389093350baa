//! Remembers a review, so that the next one of the same plan or repository shows what has changed since.
//!
//! Each has up to two files in the folder cache, which keeps them for a week:
//!
//! - `KEY.review-1` is [`LastReview`] as JSON.
//! - `KEY.document-1` is the text of a document that was sent back.

mod changes;
mod document;
mod replies;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use askpanel_core::kinds::Kind;
use askpanel_core::review::Thread;
use askpanel_core::{Answer, AskSet, Report, Status};
use askpanel_dialects::Request;
use askpanel_system::{files, folder_cache};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub use self::replies::Replies;

const REVIEW: &str = "review-1";
const DOCUMENT: &str = "document-1";

/// The reviews of one plan, or of one repository.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    key: [u8; 32],
    /// Whether this review is limited to some paths.
    is_of_some_paths: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LastReview {
    /// In milliseconds since 1970. A result that is fetched again must not replace a later one.
    opened_at: i64,
    /// For each file, whether each hunk was accepted, by that hunk's first old line and its hash.
    verdicts: BTreeMap<String, BTreeMap<String, bool>>,
    comments: Vec<KeptComment>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct KeptComment {
    id: String,
    text: String,
    /// A remark on a whole hunk or document has none.
    lines: Option<[usize; 2]>,
    quote: String,
    occurrence: usize,
    hunk: Option<changes::KeptHunk>,
}

/// Returns the ids for the comments of an answer, in order. None is that of an earlier comment that still shows.
pub(crate) fn new_ids(threads: &[Thread]) -> impl Iterator<Item = String> + use<> {
    let number = |thread: &Thread| thread.id.as_ref()?.strip_prefix('c')?.parse::<u32>().ok();
    (u64::from(threads.iter().filter_map(number).max().unwrap_or(0)) + 1..).map(|number| format!("c{number}"))
}

/// Whether a comment is carried into yet another round, as nothing has come of it.
fn is_open(thread: &&Thread) -> bool {
    !thread.changed && thread.reply.is_none()
}

impl History {
    /// That of the document with this name, in the current folder.
    pub fn of_document(name: &str) -> Option<Self> {
        folder_cache::key_for(name).ok().map(|key| Self { key, is_of_some_paths: false })
    }

    /// That of the repository with this top folder. `series` tells apart its reviews of different changes, such as
    /// those of one pull request.
    pub fn of_changes(top: &Path, series: &str, is_of_some_paths: bool) -> Option<Self> {
        let name =
            [dunce::canonicalize(top).ok()?.as_os_str().as_encoded_bytes(), b"changes", series.as_bytes()]
                .join(&0);
        Some(Self { key: Sha256::digest(name).into(), is_of_some_paths })
    }

    fn file(self, extension: &str) -> Option<PathBuf> {
        folder_cache::path_of_key(self.key, extension).ok()
    }

    fn read(self, extension: &str) -> Option<String> {
        fs::read_to_string(self.file(extension).filter(|file| !folder_cache::is_expired(file))?).ok()
    }

    /// Errors are ignored, because they only cost the next review its comparison.
    fn write(self, extension: &str, text: Option<&str>) {
        let Some(file) = self.file(extension) else { return };
        let _ = match text {
            Some(text) => folder_cache::prepare_folder(&file)
                .and_then(|()| files::write_atomically(&file, text.as_bytes(), None)),
            None => fs::remove_file(file),
        };
    }

    fn last_review(self) -> LastReview {
        self.read(REVIEW).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    /// Adds to a review what the last one came to. It fails if a reply is to no comment of that.
    pub fn recall(self, request: &mut Request, replies: &Replies) -> Result<(), Report> {
        let last = self.last_review();
        replies.check(&Vec::from_iter(last.comments.iter().map(|comment| comment.id.as_str())))?;
        let (mut fields, places) = match &request.set.asks()[0].kind {
            Kind::CodeDiff(diff) => changes::recall(&last, diff),
            Kind::Document(spec) => document::recall(&last, self.read(DOCUMENT).as_deref(), spec),
            _ => return Ok(()),
        };
        let thread = |(comment, mut thread): (&KeptComment, Value)| {
            (thread["id"], thread["text"], thread["reply"]) =
                (json!(comment.id), json!(comment.text), json!(replies.to(&comment.id)));
            thread["quote"] = json!(Some(&comment.quote).filter(|quote| !quote.is_empty()));
            thread.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
            thread
        };
        if !places.is_empty() {
            fields.push(("threads", last.comments.iter().zip(places).map(thread).collect()));
        }
        if !fields.is_empty() {
            request.add_to_review(|spec| fields.into_iter().for_each(|(key, value)| spec[key] = value));
        }
        Ok(())
    }

    /// Remembers an answer that has just been given.
    pub fn record_now(self, set: &AskSet, answer: &Answer) {
        let now = UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis());
        self.record(set, answer, i64::try_from(now).unwrap_or(i64::MAX));
    }

    /// Remembers the answer to a review that was opened at this time, unless a later one is remembered already.
    pub fn record(self, set: &AskSet, answer: &Answer, opened_at: i64) {
        let mut last = self.last_review();
        if opened_at <= last.opened_at {
            return;
        }
        match &set.asks()[0].kind {
            // Whoever declines may not have looked, so the review before stays the last.
            Kind::CodeDiff(_) if answer.status() != Status::Answered => return,
            Kind::CodeDiff(diff) => changes::record(&mut last, diff, answer, self.is_of_some_paths),
            Kind::Document(spec) => {
                let sent_back = Some(answer.value()).filter(|value| value["approved"] == false);
                last.comments = sent_back.map(|value| document::comments(spec, value)).unwrap_or_default();
                self.write(
                    DOCUMENT,
                    sent_back.map(|value| value["edited"].as_str().unwrap_or(&spec.markdown)),
                );
            }
            _ => return,
        }
        self.write(REVIEW, Some(&json!(LastReview { opened_at, ..last }).to_string()));
    }
}

/// Fields for a review's `spec`, and for each earlier comment, the fields that say where it shows now.
type Recalled = (Vec<(&'static str, Value)>, Vec<Value>);
