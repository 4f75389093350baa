//! A round on the elicitation tier: one form a call, with what was answered kept in between.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::native_form;
use crate::json::{Log, object, printable};
use crate::kinds::TYPED_FIELD;
use crate::limits::MAX_TEXT_BYTES;
use crate::strings::{Message, Text};
use crate::values::DecimalMark;
use crate::{Answer, Ask, AskSet, Status, Tier};

/// Nobody reads a question and declines it in less.
const FASTEST_PERSON_MS: u64 = 400;

/// How far the asking has come. It is stored between calls, as part of the store's format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Interview {
    /// One for each ask that is done, in order.
    pub answers: Vec<Value>,
    /// What was wrong with each try at the current ask.
    pub faults: Vec<String>,
    /// The asks that were declined too fast for a person to have seen them.
    #[serde(rename = "hasty")]
    pub declined_too_fast: Vec<String>,
}

impl Interview {
    /// The params of the next `elicitation/create`. `None` once all is answered, or the retries are spent.
    pub fn next_form(&self, set: &AskSet, retries: usize, has_titled_enums: bool) -> Option<Value> {
        let ask = set.asks().get(self.answers.len()).filter(|_| self.faults.len() <= retries)?;
        let (mut message, schema) = native_form::form(ask, has_titled_enums);
        if let Some(fault) = self.faults.last() {
            message = format!("That did not work. {fault}\n\n{message}");
        }
        Some(json!({ "message": printable(&message.replace('\t', "    ")), "requestedSchema": schema }))
    }

    /// Takes the client's `{action, content}` for the current ask.
    pub fn take_reply(&mut self, set: &AskSet, reply: &Value, elapsed_ms: u64) {
        let Some(ask) = set.asks().get(self.answers.len()) else { return };
        let unanswered = |status| Ok(ask.answer(status, Value::Null, Value::Null, Tier::Elicitation));
        let outcome = match reply["action"].as_str() {
            Some("cancel") if !ask.required => unanswered(Status::Deferred),
            Some("decline" | "cancel") => unanswered(Status::Declined),
            _ => checked_answer(ask, &reply["content"]),
        };
        match outcome {
            Ok(answer) => {
                if answer.status() != Status::Answered && elapsed_ms < FASTEST_PERSON_MS {
                    self.declined_too_fast.push(ask.id.clone());
                }
                self.answers.push(answer.as_value().clone());
                self.faults.clear();
                self.pass_over_hidden(set);
            }
            Err(fault) => self.faults.push(fault),
        }
    }

    fn pass_over_hidden(&mut self, set: &AskSet) {
        while let Some(ask) = set.asks().get(self.answers.len()) {
            if ask
                .applies(&|position| Some(&self.answers[position]["value"]).filter(|value| !value.is_null()))
            {
                return;
            }
            self.answers.push(ask.hidden_answer(Tier::Elicitation).as_value().clone());
        }
    }
}

fn checked_answer(ask: &Ask, content: &Value) -> Result<Answer, String> {
    let value = ask.kind.native_value(content)?;
    let log = Log::default();
    let input = ask.rules().read_value(&log.root(&value));
    let input = input.ok_or_else(|| match (ask.kind.native_fault(), log.finish().errors.first()) {
        (Some(fault), _) => fault.to_owned(),
        (None, Some(problem)) => format!("The form sent a wrong value: {}.", problem.message),
        (None, None) => Message::from(Text::AnswerNeeded).to_string(),
    })?;
    let value = ask.value_of(&input, DecimalMark::Point).map_err(|fault| fault.to_string())?;
    let text = content[TYPED_FIELD].as_str().map(str::trim).filter(|text| !text.is_empty());
    let has_typed_row = input.picks().iter().any(|at| ask.kind.is_typed_row(*at));
    match text {
        None if has_typed_row => return Err(Message::from(Text::TypeOrChoose).to_string()),
        Some(text) if text.len() > MAX_TEXT_BYTES => {
            return Err(Message::from(Text::TextOverLimit).to_string());
        }
        _ => {}
    }
    // Beside another option, the text is a remark on it.
    let extra_meta = object(vec![(if has_typed_row { "freeText" } else { "note" }, text.into())]);
    Ok(ask.answer(Status::Answered, value, extra_meta, Tier::Elicitation))
}
