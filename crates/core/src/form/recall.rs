//! Showing answers that were delivered, in place of what was entered.

use serde_json::Value;

use super::{Entry, Form, Outcome};
use crate::read_answers::read_delivered;
use crate::{Answer, Ask, Status, Tier};

/// What [`Form::recall`] came to.
#[derive(Clone, Debug, PartialEq)]
pub struct Recalled {
    /// One for each ask, in order.
    pub answers: Vec<Answer>,
    /// What had been entered and is not among them, as [`Form::rescued`] gives it.
    pub unsent: Vec<Value>,
}

impl Form {
    /// Replaces what was entered with a list of delivered answers. `None`, and no change, if they are not to this set.
    pub fn recall(&mut self, delivered: &Value, tier: Tier) -> Option<Recalled> {
        let declined = |ask: &Ask| ask.answer(Status::Declined, Value::Null, Value::Null, tier);
        let mut answers: Vec<Answer> = self.set.asks().iter().map(declined).collect();
        for answer in read_delivered(&self.set, delivered)? {
            let position = self.position(answer.id())?;
            answers[position] = answer;
        }
        let lost = self.entries().zip(&answers).filter(|((ask, entry), answer)| !is_in(answer, ask, entry));
        let unsent = lost.filter_map(|((ask, _), _)| self.rescued(&ask.id, tier)).collect();
        let mut in_order = answers.iter();
        self.update_each(|_, entry| {
            *entry = Entry::default();
            in_order.next().and_then(Answer::free_text).unwrap_or_default().clone_into(&mut entry.free_text);
        });
        Some(Recalled { answers, unsent })
    }
}

/// Whether an answer has all that an entry would have sent.
fn is_in(answer: &Answer, ask: &Ask, entry: &Entry) -> bool {
    let has_value = match &entry.outcome {
        // As input, `7` and `7.0` are the same, and so are choices in another order.
        Outcome::Answered(value) => ask.kind.input_for(value) == ask.kind.input_for(answer.value()),
        Outcome::Invalid(_) => false,
        Outcome::Open | Outcome::Marked(_) => true,
    };
    let meta = entry.extra_meta(ask, matches!(entry.outcome, Outcome::Answered(_)));
    has_value
        && meta.as_object().into_iter().flatten().all(|(key, text)| answer.as_value()["meta"][key] == *text)
}
