//! A half-answered set. Widgets show this state and send it edits; they decide nothing.

pub mod draft;
mod entry;
mod input;

use std::collections::HashMap;
use std::sync::Arc;

pub use entry::{Edit, Entry, Mark, Outcome};
pub use input::Input;
use serde_json::Value;

use crate::answer::Ending;
use crate::json::Log;
use crate::kinds::Kind;
use crate::numeral::DecimalMark;
use crate::receipt::blamed_ask;
use crate::{Answer, Ask, AskSet, Report, Status, Tier, read_answers};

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
        let Some(ask) = self.set.asks().get(index) else { return };
        if !(self.set.is_dialog && ask.required && matches!(edit, Edit::Toggle(_))) {
            self.entries[index].apply(ask, edit, self.decimal_mark);
        }
    }

    /// Changes how numbers are read. Those typed so far keep their meaning.
    pub fn set_decimal_mark(&mut self, mark: DecimalMark) {
        let old_mark = std::mem::replace(&mut self.decimal_mark, mark);
        for (ask, entry) in self.set.asks().iter().zip(&mut self.entries) {
            if old_mark != mark && ask.kind.as_number().is_some() {
                if let Ok(number) = entry.input.number(old_mark) {
                    entry.input = Input::Number(number);
                }
                entry.outcome = entry.judge(ask, mark);
            }
        }
    }

    /// Replaces what was entered with answers that were given before, to show them again.
    ///
    /// Returns one answer for each ask, in order.
    pub fn recall(&mut self, answers: &Value, tier: Tier) -> Result<Vec<Answer>, Report> {
        let answers = read_answers(&self.set, answers)?;
        let by_id: HashMap<&str, &Answer> = answers.iter().map(|answer| (answer.id(), answer)).collect();
        let recall = |(ask, entry): (&Ask, &mut Entry)| {
            let declined = || Answer::new(ask, Status::Declined, Value::Null, Value::Null, tier);
            let answer = by_id.get(ask.id.as_str()).map_or_else(declined, |&answer| answer.clone());
            *entry = Entry::default();
            entry.input = ask.kind.check(&Log::default().root(answer.value())).unwrap_or_default();
            answer.free_text().unwrap_or_default().clone_into(&mut entry.free_text);
            answer
        };
        Ok(self.set.asks().iter().zip(&mut self.entries).map(recall).collect())
    }

    /// The answers to the asks that are settled.
    pub fn answers_so_far(&self, tier: Tier) -> Vec<Answer> {
        let settled = self.entries.iter().enumerate().filter(|(_, entry)| entry.is_settled());
        settled.map(|(index, entry)| self.answer(index, &entry.outcome, tier)).collect()
    }

    /// What to show of an ask if the form is lost: its answer, or else what a draft would hold. Never a secret.
    pub fn rescued(&self, index: usize, tier: Tier) -> Option<Value> {
        let (ask, entry) = (self.set.asks().get(index)?, &self.entries[index]);
        if entry.is_settled() && !ask.kind.is_secret() {
            return Some(self.answer(index, &entry.outcome, tier).as_value().clone());
        }
        let mut entered =
            Some(draft::write_entry(entry, ask.kind.is_secret())).filter(|entered| !entered.is_null())?;
        entered["id"] = ask.id.as_str().into();
        Some(entered)
    }

    /// How many asks are answered, skipped or put off.
    pub fn settled(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_settled()).count()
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
            if self.set.is_dialog
                && !self.entries.iter().any(|entry| matches!(entry.outcome, Outcome::Answered(_)))
            {
                return Ok(self.decline_all(Some(Ending::Empty), tier));
            }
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

    /// How many hunks without a verdict stand in the way of submitting.
    pub fn undecided(&self) -> usize {
        self.unfinished_reviews().into_iter().map(|(_, undecided)| undecided).sum()
    }

    /// Rejects those hunks.
    pub fn reject_undecided(&mut self) {
        for (index, _) in self.unfinished_reviews() {
            self.edit(index, Edit::DecideRest(false));
        }
    }

    fn unfinished_reviews(&self) -> Vec<(usize, usize)> {
        let Blocked { invalid, open } = self.blocked();
        let review = |index: usize| {
            let (Kind::CodeDiff(diff), input) = (&self.set.asks()[index].kind, &self.entries[index].input)
            else {
                return None;
            };
            Some((index, diff.hunks().count() - input.count(true) - input.count(false)))
        };
        invalid.into_iter().chain(open).filter_map(review).collect()
    }

    /// Declines every ask. Notes go along, and the form stays as it is.
    pub fn decline_all(&self, ending: Option<Ending>, tier: Tier) -> Vec<Answer> {
        let decline = |(ask, entry): (&Ask, &Entry)| {
            let mut asides = entry.asides(ask, false);
            if let Some(ending) = ending.filter(|_| self.set.is_dialog) {
                asides["ending"] = ending.as_str().into();
            }
            Answer::new(ask, Status::Declined, Value::Null, asides, tier)
        };
        self.set.asks().iter().zip(&self.entries).map(decline).collect()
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
        let ask = &self.set.asks()[index];
        Answer::new(ask, status, value, self.entries[index].asides(ask, status == Status::Answered), tier)
    }
}
