use serde_json::Value;

use crate::form::{Edit, Input, Mark, Row};
use crate::kinds::Kind;
use crate::limits::MAX_TEXT_BYTES;
use crate::review::ReviewNotes;
use crate::strings::{Message, Text};
use crate::values::DecimalMark;
use crate::{Answer, Ask, Capabilities, Status, Tier};

/// What submitting would make of an entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Outcome {
    /// Nothing was entered.
    #[default]
    Open,
    /// A valid value.
    Answered(Value),
    /// Something to correct.
    Invalid(Message),
    /// Skipped, or put off.
    Marked(Mark),
}

/// The state of one ask.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// What was entered.
    pub input: Input,
    /// Whether it was skipped or put off.
    pub mark: Option<Mark>,
    /// The person's remark.
    pub note: String,
    /// The text of a typed row. It stays while another option is chosen.
    pub free_text: String,
    /// Remarks on hunks, by position and in that order.
    pub remarks: Vec<(usize, String)>,
    /// The line comments, edits and history of a review.
    pub review: ReviewNotes,
    /// What submitting would make of it.
    pub outcome: Outcome,
    /// What a server held against it. Any change clears this.
    pub refusals: Vec<String>,
    /// Set on leaving or submitting, so that nobody is corrected while still typing.
    pub(super) is_fault_shown: bool,
}

impl Entry {
    /// The fault to show now.
    pub fn fault(&self) -> Option<Message> {
        match &self.outcome {
            _ if !self.is_fault_shown => None,
            Outcome::Invalid(fault) => Some(fault.clone()),
            Outcome::Open => Some(Text::AnswerNeeded.into()),
            _ => None,
        }
    }

    /// Whether a server held something against it, or against one of its rows.
    pub fn is_refused(&self) -> bool {
        !self.refusals.is_empty() || self.input.list().iter().any(Row::is_refused)
    }

    /// The value, if it is answered.
    pub fn value(&self) -> Option<&Value> {
        if let Outcome::Answered(value) = &self.outcome { Some(value) } else { None }
    }

    /// What the ask's widget shows: the input, or until there is one, what the ask proposes.
    pub fn shown<'a>(&'a self, ask: &'a Ask) -> &'a Input {
        ask.proposed.as_ref().filter(|_| matches!(self.input, Input::Empty)).unwrap_or(&self.input)
    }

    /// Whether a proposal was erased.
    pub(super) fn is_erased(&self, ask: &Ask) -> bool {
        let proposes_something =
            ask.proposed.as_ref().map_or(ask.is_removable(), |proposed| *proposed != self.input);
        proposes_something && self.input != Input::Empty && self.input.is_blank()
    }

    /// The remark on a hunk.
    pub fn remark(&self, hunk: usize) -> &str {
        self.remarks.iter().find(|(at, _)| *at == hunk).map_or("", |(_, remark)| remark)
    }

    /// Whether something was said on a hunk, or on its lines.
    pub fn has_comments(&self) -> bool {
        !self.remarks.is_empty() || !self.review.comments.all().is_empty()
    }

    /// What submitting sends for it. An entry that is not settled is declined.
    pub(super) fn answer(&self, ask: &Ask, tier: Tier) -> Answer {
        let (status, value) = match &self.outcome {
            Outcome::Answered(value) => (Status::Answered, value.clone()),
            Outcome::Marked(Mark::Later) => (Status::Deferred, Value::Null),
            _ => (Status::Declined, Value::Null),
        };
        ask.answer(status, value, self.extra_meta(ask, status == Status::Answered), tier)
    }

    /// What an answer's `meta` carries beside the value. Texts over the limit stay behind.
    pub(super) fn extra_meta(&self, ask: &Ask, is_answered: bool) -> Value {
        let usable = |text: &str| {
            Some(text.trim()).filter(|text| (1..=MAX_TEXT_BYTES).contains(&text.len())).map(Value::from)
        };
        let mut meta = Value::Null;
        if self.outcome == Outcome::Marked(Mark::Remove) {
            meta["removed"] = true.into();
        }
        if let Some(note) = usable(&self.note) {
            meta["note"] = note;
        }
        if let Some(text) = usable(&self.free_text).filter(|_| is_answered && self.has_typed_row(ask)) {
            meta["freeText"] = text;
        }
        if let Some(diff) = ask.rules().review() {
            let ids = if self.remarks.is_empty() { Vec::new() } else { diff.hunk_ids() };
            for (at, remark) in &self.remarks {
                usable(remark).into_iter().for_each(|remark| meta["hunkNotes"][ids[*at]] = remark);
            }
            diff.write_meta(&self.review, if is_answered { &self.input } else { &Input::Empty }, &mut meta);
        }
        meta
    }

    /// Whether a typed row is chosen.
    pub fn has_typed_row(&self, ask: &Ask) -> bool {
        self.input.picks().iter().any(|at| ask.kind.is_typed_row(*at))
    }

    /// Whether one is chosen, and has no text yet.
    pub fn has_blank_row(&self, ask: &Ask) -> bool {
        self.has_typed_row(ask) && self.free_text.trim().is_empty()
    }

    /// Whether declining would throw something away. Notes go along.
    pub fn has_input(&self) -> bool {
        !self.input.is_blank() || !self.free_text.trim().is_empty() || self.review.texts().next().is_some()
    }

    /// Whether it is empty, and neither skipped nor put off.
    pub fn is_untouched(&self) -> bool {
        self.is_empty() && self.mark.is_none()
    }

    /// Whether nothing at all was entered: no input, no note and no remark.
    pub fn is_empty(&self) -> bool {
        !self.has_input() && self.note.is_empty() && self.remarks.is_empty()
    }

    fn has_overlong_text(&self) -> bool {
        self.remarks
            .iter()
            .map(|(_, remark)| remark)
            .chain([&self.note, &self.free_text])
            .chain(self.review.texts())
            .any(|text| text.len() > MAX_TEXT_BYTES)
    }

    /// Whether it is answered, skipped or put off.
    pub fn is_settled(&self) -> bool {
        matches!(self.outcome, Outcome::Answered(_) | Outcome::Marked(_))
    }

    pub(crate) fn apply(
        &mut self,
        ask: &Ask,
        edit: Edit,
        capabilities: Capabilities,
        decimal_mark: DecimalMark,
    ) {
        let review = ask.rules().review();
        match edit {
            Edit::Leave => {
                // What is answered in many steps has no fault until it is submitted.
                let is_under_way = matches!(
                    self.input,
                    Input::Verdicts(_) | Input::Cells(_) | Input::List(_) | Input::Document(_) | Input::Empty
                ) && !self.has_overlong_text();
                self.is_fault_shown |= matches!(self.outcome, Outcome::Invalid(_)) && !is_under_way;
                return;
            }
            // These change only what shows, so they leave a proposal, a mark and a refusal as they are.
            edit if edit.is_leave() || edit == Edit::ShowFaults => {
                self.is_fault_shown |= edit == Edit::ShowFaults;
                let is_proposal = self.input == Input::Empty && ask.proposed.is_some();
                if let Some(input) =
                    ask.rules().edit(&self.input, edit, decimal_mark).filter(|_| !is_proposal)
                {
                    self.input = input;
                }
                return;
            }
            Edit::Note(note) => self.note = note,
            Edit::Type(row, text) if ask.kind.is_typed_row(row) => {
                (self.free_text, self.mark) = (text, None);
                if !self.input.picks().contains(&row) {
                    return self.apply(ask, Edit::Pick(row), capabilities, decimal_mark);
                }
            }
            Edit::DropBlankRow if self.has_blank_row(ask) => {
                let picks: Vec<usize> =
                    self.input.picks().iter().copied().filter(|at| !ask.kind.is_typed_row(*at)).collect();
                self.input = if picks.is_empty() { Input::Empty } else { Input::Picks(picks) };
            }
            Edit::Remark(hunk, remark) => {
                self.remarks.retain(|(other, _)| *other != hunk);
                let has_hunk = matches!(&ask.kind, Kind::CodeDiff(diff) if diff.hunks().nth(hunk).is_some());
                if has_hunk && !remark.is_empty() {
                    self.remarks
                        .insert(self.remarks.partition_point(|(other, _)| *other < hunk), (hunk, remark));
                }
            }
            Edit::Comment(..) | Edit::Rewrite(..) | Edit::Undo if review.is_some() => {
                let Some(diff) = review else { return };
                diff.edit_notes(&mut self.review, &mut self.input, edit);
            }
            Edit::Toggle(Mark::Later) if ask.required || !capabilities.deferring => return,
            Edit::Toggle(Mark::Skip) if ask.required && !capabilities.skipping_required => return,
            Edit::Toggle(Mark::Remove) if !ask.is_removable() => return,
            Edit::Toggle(mark) => self.mark = Some(mark).filter(|_| self.mark != Some(mark)),
            edit => {
                let is_decision = !matches!(edit, Edit::Set(_));
                let edited = match edit {
                    Edit::Set(input) => Some(input),
                    // With its last tick gone, a choice must not go back to what it proposes.
                    edit => match ask.rules().edit(self.shown(ask), edit, decimal_mark) {
                        Some(Input::Empty) if ask.proposed.is_some() => Some(Input::Picks(Vec::new())),
                        edited => edited,
                    },
                };
                let holds = |input: &Input| *input == Input::Empty || ask.rules().holds(input);
                let Some(input) = edited.filter(holds) else { return };
                if let (Some(diff), Input::Verdicts(verdicts)) = (review.filter(|_| is_decision), &input) {
                    diff.record_decision(&mut self.review, &self.input, verdicts);
                }
                self.input = input;
                self.mark = None;
            }
        }
        let outcome = self.judge(ask, decimal_mark);
        let is_same_case = std::mem::discriminant(&outcome) == std::mem::discriminant(&self.outcome);
        self.is_fault_shown &= is_same_case;
        self.outcome = outcome;
        self.refusals.clear();
    }

    pub(crate) fn judge(&self, ask: &Ask, decimal_mark: DecimalMark) -> Outcome {
        if let Some(rules) = ask.argument.as_deref().filter(|_| ask.is_tool_argument()) {
            return self.judge_argument(ask, rules, decimal_mark);
        }
        match self.mark {
            _ if self.has_overlong_text() => Outcome::Invalid(Text::TextOverLimit.into()),
            Some(mark) => Outcome::Marked(mark),
            // Left open, an optional review would be sent without its edits.
            None if self.input.is_blank() && self.review.texts().next().is_some() => Outcome::Invalid(
                Text::HunksUndecided
                    .with("count", ask.rules().review().map_or(0, |diff| diff.hunk_ids().len())),
            ),
            None if self.input.is_blank() => Outcome::Open,
            None if self.has_blank_row(ask) => Outcome::Invalid(Text::TypeOrChoose.into()),
            None => ask.value_of(&self.input, decimal_mark).map_or_else(Outcome::Invalid, Outcome::Answered),
        }
    }
}
