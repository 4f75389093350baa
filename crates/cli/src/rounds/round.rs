//! A round as it stands.

use askpanel_core::Answer;
use askpanel_core::internal::{Dialect, Envelope, Interview, Request, RoundStatus, Standing, read_delivered};
use serde_json::{Value, json};

use super::listing::Purpose;
use crate::refusal::Refusal;
use crate::reviews;

/// How answers came. An asker can relay those to a question, so this is kept and handed back.
#[derive(Clone, Copy)]
pub enum Via {
    Http,
    /// The same, from a page that keeps its draft here.
    Panel,
    Tool,
    /// The tool that only a chat's widget can call.
    Widget,
    /// `is_provisional` where the client seems to have declined by itself. A submit may replace that.
    Elicitation {
        is_provisional: bool,
    },
}

impl Via {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Http | Self::Panel => "http",
            Self::Tool => "tool",
            Self::Widget => "widget",
            Self::Elicitation { .. } => "elicitation",
        }
    }
}

pub struct Round {
    pub status: RoundStatus,
    pub request: Request,
    pub purpose: Purpose,
    pub is_approval: bool,
    pub widget_host: Option<String>,
    pub expects_receipt: bool,
    pub expires_at: i64,
    pub interview: Option<Interview>,
    /// In a round that is open, these answers are provisional, and a submit may still replace them.
    pub submission: Option<Submission>,
}

pub struct Submission {
    pub answers: Value,
    /// The name of a [`Via`].
    pub via: String,
}

impl Round {
    pub(super) fn unless_closed(self) -> Result<Self, Refusal> {
        if let RoundStatus::Closed(closure) = self.status { Err(Refusal::closed(closure)) } else { Ok(self) }
    }
    /// For the asker: `{pending: true}`, or `{pending: false, answers, via, reply?}`; either with `declinedTooFast`
    /// where that holds. A review has its verdicts in place of answers.
    pub fn state(&self) -> Value {
        let mut state = self.state_without_reply();
        if let Some(reply) = self.reply_json() {
            state["reply"] = serde_json::from_str(&reply).unwrap_or_default();
        }
        state
    }

    /// The same as text, in which a tool call's numbers have every digit.
    pub fn state_json(&self) -> String {
        let mut json = self.state_without_reply().to_string();
        if let Some(reply) = self.reply_json() {
            json.insert_str(json.len() - 1, &format!(",\"reply\":{reply}"));
        }
        json
    }

    fn delivered(&self) -> Option<Vec<Answer>> {
        Some(read_delivered(&self.request.set, &self.submission.as_ref()?.answers).unwrap_or_default())
    }

    fn reply_json(&self) -> Option<String> {
        let has_reply = self.request.dialect() != Dialect::AskSet && self.purpose != Purpose::Review;
        has_reply.then(|| self.delivered())?.map(|answers| self.request.reply_json(&answers))
    }

    fn state_without_reply(&self) -> Value {
        let mut state = json!({ "pending": self.submission.is_none() });
        if let Some(Submission { answers, via, .. }) = &self.submission {
            if self.purpose != Purpose::Review {
                state["answers"] = answers.clone();
            } else if let Some([answer]) = self.delivered().as_deref() {
                state = reviews::brief(&self.request.set, answer);
                state["pending"] = false.into();
            }
            state["via"] = via.as_str().into();
        }
        if let Some(interview) =
            self.standing_interview().filter(|interview| !interview.declined_too_fast.is_empty())
        {
            state["declinedTooFast"] = json!(interview.declined_too_fast);
        }
        state
    }

    /// What a page needs to show it.
    pub fn envelope(&self, token: String, submit_url: String, standing: Standing) -> Envelope {
        let envelope = Envelope { token: Some(token), submit_url: Some(submit_url), ..Envelope::default() };
        Envelope { standing: Some(standing), can_hand_back: self.purpose.is_hook(), ..envelope }
            .holding(&self.request)
    }

    /// The answers, unless they are provisional.
    pub fn final_answers(&self) -> Option<&Value> {
        self.submission
            .as_ref()
            .filter(|_| self.status != RoundStatus::Open)
            .map(|submission| &submission.answers)
    }

    /// The interview, unless answers that came another way have replaced it.
    pub fn standing_interview(&self) -> Option<&Interview> {
        self.interview
            .as_ref()
            .filter(|_| self.submission.as_ref().is_none_or(|submission| submission.via == "elicitation"))
    }
}
