//! A form for a tool's call: a yes waits until the input keeps its schema, and a no waits for nothing.

use super::{AskId, Entry, Form, Outcome};
use crate::Ask;
use crate::conversion::{ArgumentRules, Given};
use crate::form::{Input, Mark};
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
    fn verdict(&self) -> Option<&Input> {
        Some(&self.entry(&self.set.call_verdict()?.id)?.input)
    }

    pub(super) fn is_call_refused(&self) -> bool {
        self.verdict() == Some(&Input::Flag(false))
    }

    /// Puts beside a yes what the arguments break together. Returns its ask if that has changed.
    pub(super) fn judge_call(&mut self) -> Option<AskId> {
        self.verdict().filter(|verdict| **verdict == Input::Flag(true))?;
        let (set, decimal_mark) = (self.set.clone(), self.decimal_mark);
        let arguments = || self.entries().filter(|(ask, _)| ask.is_tool_argument()).map(|(_, entry)| entry);
        let has_own_fault = arguments().any(|entry| matches!(entry.outcome, Outcome::Invalid(_)));
        let rules = set.call.as_ref().filter(|_| !has_own_fault);
        let fault = rules.and_then(|rules| rules.check(&Vec::from_iter(arguments().map(Entry::given))).err());
        self.update(&set.call_verdict()?.id, |ask, entry| {
            entry.is_fault_shown = fault.is_some();
            entry.outcome = fault.map_or_else(|| entry.judge(ask, decimal_mark), Outcome::Invalid);
        })
    }
}
