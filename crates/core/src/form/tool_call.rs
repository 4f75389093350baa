//! A form for a tool's call: a yes waits until the input keeps its schema, and a no waits for nothing.

use std::ops::Range;

use super::{AskId, Entry, Form, Outcome};
use crate::Ask;
use crate::conversion::{ArgumentRules, Given};
use crate::form::{Input, Mark};
use crate::model::call::{Call, Verdict, VerdictKind};
use crate::strings::{Message, Text};
use crate::values::DecimalMark;

impl Entry {
    pub(super) fn judge_argument(
        &self,
        ask: &Ask,
        rules: &dyn ArgumentRules,
        decimal_mark: DecimalMark,
    ) -> Outcome {
        let is_emptied = matches!(&self.input, Input::Text(text) if text.is_empty())
            && ask.proposed.as_ref() != Some(&self.input);
        let is_left_alone = self.input == Input::Empty
            || self.mark == Some(Mark::Skip)
            || ask.proposed.as_ref() == Some(&self.input)
            || (is_emptied && !rules.is_in_call());
        if self.mark == Some(Mark::Remove) || (is_emptied && !is_left_alone && ask.is_removable()) {
            return Outcome::Marked(Mark::Remove);
        }
        if is_left_alone {
            let Err(fault) = rules.check(Given::Unchanged) else {
                return self.mark.map_or(Outcome::Open, Outcome::Marked);
            };
            // The field's own words are plainer, where it has any.
            let own = ask.proposed.as_ref().and_then(|proposed| ask.value_of(proposed, decimal_mark).err());
            return Outcome::Invalid(own.unwrap_or(fault));
        }
        let value = ask.value_of(&self.input, decimal_mark);
        let checked = value.and_then(|value| rules.check(Given::Changed(&value)).map(|()| value));
        checked.map_or_else(Outcome::Invalid, Outcome::Answered)
    }

    fn given(&self) -> Given<'_> {
        match &self.outcome {
            Outcome::Answered(value) => Given::Changed(value),
            Outcome::Marked(Mark::Remove) => Given::Removed,
            Outcome::Open | Outcome::Invalid(_) | Outcome::Marked(_) => Given::Unchanged,
        }
    }
}

impl Form {
    fn entry_at(&self, position: usize) -> &Entry {
        &self.slots[self.set.asks()[position].id.as_str()].entry
    }

    /// What the person has chosen for a call, whether or not it can be sent yet.
    pub fn verdict_on<'a>(&self, call: &'a Call) -> Option<&'a Verdict> {
        let (ask, input) = (&self.set.asks()[call.verdict], &self.entry_at(call.verdict).input);
        call.verdict_of(&ask.value_of(input, self.decimal_mark).ok()?)
    }

    /// The arguments of the calls that are not to run.
    pub(super) fn moot_arguments(&self) -> Vec<Range<usize>> {
        let is_stopped = |call: &&Call| self.verdict_on(call).is_some_and(|verdict| !verdict.kind.approves());
        self.set.calls.iter().filter(is_stopped).map(|call| call.arguments.clone()).collect()
    }

    /// Puts beside each yes what its arguments break together, and asks for a response that is missing.
    /// Returns the asks that this changes.
    pub(super) fn judge_calls(&mut self) -> Vec<AskId> {
        let (set, mut changed) = (self.set.clone(), Vec::new());
        for call in &set.calls {
            let kind = self.verdict_on(call).map(|verdict| verdict.kind);
            if kind.is_some_and(VerdictKind::approves) {
                let arguments = || call.arguments.clone().map(|position| self.entry_at(position));
                let has_own_fault = arguments().any(|entry| matches!(entry.outcome, Outcome::Invalid(_)));
                let check = || call.rules.check(&Vec::from_iter(arguments().map(Entry::given))).err();
                changed.extend(self.overrule(call.verdict, (!has_own_fault).then(check).flatten()));
            }
            if let Some(note) = call.note {
                let is_missing = kind == Some(VerdictKind::Respond) && self.entry_at(note).input.is_blank();
                changed.extend(self.overrule(note, is_missing.then(|| Text::ResponseNeeded.into())));
            }
        }
        changed
    }

    /// Shows a fault in place of an entry's own outcome, or takes that back.
    fn overrule(&mut self, position: usize, fault: Option<Message>) -> Option<AskId> {
        let (set, decimal_mark) = (self.set.clone(), self.decimal_mark);
        self.update(&set.asks()[position].id, |ask, entry| {
            entry.outcome = fault.map_or_else(|| entry.judge(ask, decimal_mark), Outcome::Invalid);
            entry.is_fault_shown = matches!(entry.outcome, Outcome::Invalid(_));
        })
    }
}
