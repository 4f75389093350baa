//! A round as it stands.

use askpanel_core::internal::{Dialect, Envelope, Interview, Request, read_delivered};
use serde_json::{Value, json};

use super::listing::Purpose;

/// How answers came. Whoever holds a token can answer, so this is kept and handed back.
#[derive(Clone, Copy)]
pub enum Via {
    Http,
    Tool,
    /// `is_provisional` where the client seems to have declined by itself. A submit may replace that.
    Elicitation {
        is_provisional: bool,
    },
}

pub struct Round {
    pub request: Request,
    pub purpose: Purpose,
    pub expires_at: i64,
    pub interview: Option<Interview>,
    /// `None` while the round is open.
    pub submission: Option<Submission>,
}

pub struct Submission {
    pub answers: Value,
    /// The name of a [`Via`].
    pub via: String,
    /// A submit may still replace these answers.
    pub is_provisional: bool,
}

impl Round {
    /// `{pending: true}`, or `{pending: false, answers, via, reply?}`; either with `declinedTooFast` where that holds.
    pub fn state(&self) -> Value {
        let mut state = match &self.submission {
            Some(Submission { answers, via, .. }) => {
                json!({ "pending": false, "answers": answers, "via": via })
            }
            None => json!({ "pending": true }),
        };
        if let Some(Submission { answers, .. }) =
            self.submission.as_ref().filter(|_| self.request.dialect() != Dialect::AskSet)
        {
            state["reply"] =
                self.request.reply(&read_delivered(&self.request.set, answers).unwrap_or_default());
        }
        if let Some(interview) =
            self.standing_interview().filter(|interview| !interview.declined_too_fast.is_empty())
        {
            state["declinedTooFast"] = json!(interview.declined_too_fast);
        }
        state
    }

    /// What a page needs to show it.
    pub fn envelope(&self, token: String, submit_url: String) -> Envelope {
        let (answers, can_hand_back) =
            (self.final_answers().cloned().unwrap_or_default(), self.purpose == Purpose::Hook);
        Envelope {
            token: Some(token),
            submit_url: Some(submit_url),
            answers,
            can_hand_back,
            ..Envelope::default()
        }
        .holding(&self.request)
    }

    /// The answers, once nothing can replace them.
    pub fn final_answers(&self) -> Option<&Value> {
        self.submission
            .as_ref()
            .filter(|submission| !submission.is_provisional)
            .map(|submission| &submission.answers)
    }

    /// The interview, unless answers that came another way have replaced it.
    pub fn standing_interview(&self) -> Option<&Interview> {
        self.interview
            .as_ref()
            .filter(|_| self.submission.as_ref().is_none_or(|submission| submission.via == "elicitation"))
    }
}
