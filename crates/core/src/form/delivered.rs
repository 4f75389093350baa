//! Showing answers that were delivered, in place of what was entered.

use serde_json::Value;

use super::{Entry, Form, Outcome, Slot};
use crate::validation::answers::read_delivered;
use crate::{Answer, Ask, Tier};

/// What [`Form::show_delivered`] came to.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivered {
    /// In the order of the asks. An optional ask may have none.
    pub answers: Vec<Answer>,
    /// What had been entered and is not among them, as [`Form::backup_of`] gives it.
    pub unsent: Vec<Value>,
}

impl Form {
    /// Replaces what was entered with a list of delivered answers. `None`, and no change, if they are not to this set.
    pub fn show_delivered(&mut self, delivered: &Value, tier: Tier) -> Option<Delivered> {
        let mut in_place = vec![None; self.set.asks().len()];
        for answer in read_delivered(&self.set, delivered)? {
            let position = self.position(answer.id())?;
            in_place[position] = Some(answer);
        }
        let is_lost = |(ask, slot): &(&Ask, &Slot)| {
            !is_in(in_place[slot.position].as_ref().map_or(&Value::Null, Answer::as_value), ask, &slot.entry)
        };
        let unsent =
            self.shown_slots().filter(is_lost).filter_map(|(ask, _)| self.backup_of(&ask.id, tier)).collect();
        let mut typed = in_place.iter().map(|answer| answer.as_ref()?.free_text());
        self.update_each(|_, entry| {
            *entry = Entry {
                free_text: typed.next().flatten().unwrap_or_default().to_owned(),
                ..Entry::default()
            };
        });
        Some(Delivered { answers: in_place.into_iter().flatten().collect(), unsent })
    }
}

/// Whether an answer has all that an entry would have sent.
fn is_in(answer: &Value, ask: &Ask, entry: &Entry) -> bool {
    let has_value = match &entry.outcome {
        // As input, `7` and `7.0` are the same, and so are choices in another order.
        Outcome::Answered(value) => ask.input_for(value) == ask.input_for(&answer["value"]),
        Outcome::Invalid(_) => false,
        Outcome::Open | Outcome::Marked(_) => true,
    };
    let meta = entry.extra_meta(ask, matches!(entry.outcome, Outcome::Answered(_)));
    has_value && meta.as_object().into_iter().flatten().all(|(key, text)| answer["meta"][key] == *text)
}
