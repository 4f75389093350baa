//! A half-answered set. Widgets show this state and send it edits; they decide nothing.

pub mod draft;
mod entry;
mod input;

use std::sync::Arc;

pub use entry::{Edit, Entry, Mark, Outcome};
pub use input::Input;
use serde_json::Value;

use crate::limits::MAX_TEXT_BYTES;
use crate::numeral::DecimalMark;
use crate::receipt::blamed_ask;
use crate::{Answer, AskSet, Status, Tier};

/// What a person has entered for each ask of a set. Asks are addressed by position.
#[derive(Clone, Debug)]
pub struct Form {
    set: Arc<AskSet>,
    entries: Vec<Entry>,
    decimal_mark: DecimalMark,
}

/// The asks that keep a form from being submitted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blocked {
    /// Asks with something to correct.
    pub invalid: Vec<usize>,
    /// Required asks with nothing entered.
    pub open: Vec<usize>,
}

impl Form {
    /// A form with nothing entered.
    pub fn new(set: Arc<AskSet>, decimal_mark: DecimalMark) -> Self {
        Self { entries: vec![Entry::default(); set.asks().len()], set, decimal_mark }
    }

    /// One entry for each ask.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The agent's guess for an ask, if it is a valid answer.
    pub fn suggestion(&self, index: usize) -> Option<&Input> {
        self.set.asks().get(index)?.suggestion.as_ref()
    }

    /// Applies an edit. One that does not suit the ask changes nothing.
    pub fn edit(&mut self, index: usize, edit: Edit) {
        if let Some(entry) = self.entries.get_mut(index) {
            entry.apply(&self.set.asks()[index], edit, self.decimal_mark);
        }
    }

    /// How many asks are answered, skipped or put off.
    pub fn settled(&self) -> usize {
        let is_settled = |entry: &&Entry| matches!(entry.outcome, Outcome::Answered(_) | Outcome::Marked(_));
        self.entries.iter().filter(is_settled).count()
    }

    /// What stands in the way of submitting now.
    pub fn blocked(&self) -> Blocked {
        let mut blocked = Blocked::default();
        for (index, (ask, entry)) in self.set.asks().iter().zip(&self.entries).enumerate() {
            match entry.outcome {
                Outcome::Invalid(_) => blocked.invalid.push(index),
                Outcome::Open if ask.required => blocked.open.push(index),
                _ => {}
            }
        }
        blocked
    }

    /// One answer for each ask, in order. Failing that, it points out every fault.
    pub fn submit(&mut self, tier: Tier) -> Result<Vec<Answer>, Blocked> {
        let blocked = self.blocked();
        if blocked == Blocked::default() {
            return Ok((0..self.entries.len())
                .map(|index| self.answer(index, &self.entries[index].outcome, tier))
                .collect());
        }
        for &index in blocked.invalid.iter().chain(&blocked.open) {
            self.entries[index].shows_fault = true;
        }
        Err(blocked)
    }

    /// Skips the required asks that have nothing entered.
    pub fn skip_open(&mut self) {
        for index in self.blocked().open {
            self.edit(index, Edit::Toggle(Mark::Skip));
        }
    }

    /// Declines every ask. Notes go along, and the form stays as it is.
    pub fn decline_all(&self, tier: Tier) -> Vec<Answer> {
        (0..self.entries.len()).map(|index| self.answer(index, &Outcome::Open, tier)).collect()
    }

    /// Puts a server's reasons beside their asks, and returns those that name none.
    pub fn refuse(&mut self, reasons: &[String]) -> Vec<String> {
        self.entries.iter_mut().for_each(|entry| entry.refusals.clear());
        let mut general = Vec::new();
        for reason in reasons {
            match blamed_ask(&self.set, reason) {
                Some((index, reason)) => self.entries[index].refusals.push(reason.to_owned()),
                None => general.push(reason.clone()),
            }
        }
        general
    }

    fn answer(&self, index: usize, outcome: &Outcome, tier: Tier) -> Answer {
        let (status, value) = match outcome {
            Outcome::Answered(value) => (Status::Answered, value.clone()),
            Outcome::Marked(Mark::Later) => (Status::Deferred, Value::Null),
            _ => (Status::Declined, Value::Null),
        };
        // Only declining everything gets here with a note over the limit, and that must always work.
        let note = Some(self.entries[index].note.as_str()).filter(|note| note.len() <= MAX_TEXT_BYTES);
        Answer::new(&self.set.asks()[index], status, value, note.unwrap_or_default(), tier)
    }
}
