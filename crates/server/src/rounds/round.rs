//! A round as it was loaded from the store, and the result that its asker gets.

use askpanel_core::kinds::Kind;
use askpanel_core::round::{RoundSnapshot, RoundStatus};
use askpanel_core::tiers::Interview;
use askpanel_core::{Answer, read_delivered};
use askpanel_dialects::{Dialect, Envelope, Request};
use askpanel_reviews::{History, summarize};
use serde_json::{Value, json};

use super::listing::Purpose;
use super::record::Record;
use crate::api::{ApiError, JsonObject};

pub struct Round {
    pub(super) record: Option<Record>,
    pub(super) has_webhook: bool,
    pub status: RoundStatus,
    pub request: Request,
    pub title: String,
    pub opened_at: i64,
    /// Whether its asker goes on with other work, and so does not fetch the answers.
    pub is_background: bool,
    /// Whether the process that opened it has died.
    pub is_orphaned: bool,
    pub purpose: Purpose,
    pub is_approval: bool,
    pub widget_host: Option<String>,
    /// Where a review's result is remembered.
    pub history: Option<History>,
    pub expects_receipt: bool,
    pub expires_at: i64,
    pub interview: Option<Interview>,
    /// In a round that is open, these answers are provisional, and a submit may still replace them.
    pub submission: Option<Submission>,
}

pub struct Submission {
    pub answers: Value,
    /// The name of a [`Via`](crate::store::Via).
    pub via: String,
}

impl Round {
    pub(super) fn error_if_closed(self) -> Result<Self, ApiError> {
        if let RoundStatus::Closed(closure) = self.status { Err(ApiError::closed(closure)) } else { Ok(self) }
    }
    /// Returns the asker's result: `{pending: true}`, or `{pending: false, answers, via, reply?}`. Either may have
    /// `declinedTooFast`, and the second the fields of a [`Record`]. A review has a summary of its verdicts instead of `answers`.
    pub fn result(&self) -> Value {
        let mut state = self.parsed_part_of_result();
        for (name, json) in [("reply", self.reply_json().as_deref()), ("metadata", self.metadata())] {
            json.into_iter().for_each(|json| state[name] = serde_json::from_str(json).unwrap_or_default());
        }
        state
    }

    /// Returns the result as JSON text, in which the numbers of a tool call and of the metadata keep every digit.
    pub fn result_json(&self) -> JsonObject {
        JsonObject::from(self.parsed_part_of_result())
            .with_text("reply", self.reply_json().as_deref())
            .with_text("metadata", self.metadata())
    }

    fn record(&self) -> Option<&Record> {
        self.record.as_ref().filter(|_| self.submission.is_some())
    }

    fn metadata(&self) -> Option<&str> {
        self.record()?.metadata.as_deref()
    }

    pub(super) fn has_files(&self) -> bool {
        self.request.set.asks().iter().any(|ask| matches!(ask.kind, Kind::Attachment(_)))
    }

    /// Remembers a review's answer for its next round.
    pub fn record_in_history(&self) {
        if let (Some(history), Some([answer])) = (self.history, self.delivered().as_deref()) {
            history.record(&self.request.set, answer, self.opened_at);
        }
    }

    fn delivered(&self) -> Option<Vec<Answer>> {
        Some(read_delivered(&self.request.set, &self.submission.as_ref()?.answers).unwrap_or_default())
    }

    fn reply_json(&self) -> Option<String> {
        let has_reply = self.request.dialect() != Dialect::AskSet && self.purpose != Purpose::Review;
        has_reply.then(|| self.delivered())?.map(|answers| self.request.reply_json(&answers))
    }

    fn parsed_part_of_result(&self) -> Value {
        let mut state = json!({ "pending": self.submission.is_none() });
        if let Some(Submission { answers, via, .. }) = &self.submission {
            if self.purpose != Purpose::Review {
                state["answers"] = answers.clone();
            } else if let Some([answer]) = self.delivered().as_deref() {
                state = summarize(&self.request.set, answer);
                state["pending"] = false.into();
            }
            state["via"] = via.as_str().into();
        }
        if let Some(interview) =
            self.active_interview().filter(|interview| !interview.declined_too_fast.is_empty())
        {
            state["declinedTooFast"] = json!(interview.declined_too_fast);
        }
        self.record().iter().for_each(|record| record.add_to(&mut state));
        state
    }

    /// Returns the data that a page needs to show the round.
    pub fn envelope(&self, token: String, submit_url: String, snapshot: RoundSnapshot) -> Envelope {
        let envelope = Envelope { token: Some(token), submit_url: Some(submit_url), ..Envelope::default() };
        Envelope { snapshot: Some(snapshot), can_hand_back: self.purpose.is_hook(), ..envelope }
            .holding(&self.request)
    }

    /// Returns the answers, unless they are provisional.
    pub fn final_answers(&self) -> Option<&Value> {
        self.submission
            .as_ref()
            .filter(|_| self.status != RoundStatus::Open)
            .map(|submission| &submission.answers)
    }

    /// Returns the progress through native forms, unless the round was answered in another way.
    pub fn active_interview(&self) -> Option<&Interview> {
        self.interview
            .as_ref()
            .filter(|_| self.submission.as_ref().is_none_or(|submission| submission.via == "elicitation"))
    }
}
