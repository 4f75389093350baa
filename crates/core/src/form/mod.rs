//! A half-answered set. Widgets show this state and send it edits; they decide nothing.

mod attach;
mod delivered;
mod edit;
mod entry;
mod input;
mod layout;
mod prefill;
mod row;
pub(crate) mod stored_entry;
mod tool_call;
mod visibility;

use std::collections::HashMap;
use std::sync::Arc;

pub use delivered::Delivered;
pub use edit::{Edit, Mark};
pub use entry::{Entry, Outcome};
pub use input::{Input, RowPicks};
pub use layout::spans;
pub use row::Row;
use serde_json::Value;

use self::visibility::Visibility;
use crate::kinds::Kind;
use crate::round::delivery::position_in_path;
use crate::values::DecimalMark;
use crate::{Answer, Ask, AskSet, Ending, Problem, Status, Tier};

/// The id of an ask, cheap to clone.
pub type AskId = Arc<str>;

/// What a person has entered for each ask of a set, by the ask's id. The set gives the order.
///
/// A method that returns `Vec<AskId>` returns the asks whose entries it changed, and no others.
#[derive(Clone, Debug)]
pub struct Form {
    set: Arc<AskSet>,
    /// One for each ask of the set.
    slots: HashMap<AskId, Slot>,
    visibility: Visibility,
    /// Kept up to date, as it is read on every keystroke.
    progress: Progress,
    decimal_mark: DecimalMark,
}

/// How far a form has come, among the asks that are shown and want an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// How many are answered, skipped or put off.
    pub settled: usize,
    /// How many there are.
    pub total: usize,
}

#[derive(Clone, Debug)]
struct Slot {
    id: AskId,
    /// Of its ask in the set.
    position: usize,
    entry: Entry,
}

/// The asks that keep a form from being submitted, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blocked {
    /// Asks with something to correct.
    pub invalid: Vec<AskId>,
    /// Required asks with nothing entered.
    pub open: Vec<AskId>,
}

impl Form {
    /// A form with nothing entered.
    pub fn new(set: Arc<AskSet>, decimal_mark: DecimalMark) -> Self {
        let slot = |(position, ask): (usize, &Ask)| {
            let id = AskId::from(ask.id.as_str());
            let mut entry = Entry::default();
            mark_wrong_argument(ask, &mut entry, decimal_mark);
            (id.clone(), Slot { id, position, entry })
        };
        let slots = set.asks().iter().enumerate().map(slot).collect();
        let total = set.asks().iter().filter(|ask| !ask.is_conditional() && !ask.is_tool_argument()).count();
        Self {
            visibility: Visibility::new(&set),
            progress: Progress { settled: 0, total },
            set,
            slots,
            decimal_mark,
        }
    }

    /// The set that is being answered.
    pub fn set(&self) -> &Arc<AskSet> {
        &self.set
    }

    pub(crate) fn decimal_mark(&self) -> DecimalMark {
        self.decimal_mark
    }

    /// Where an ask is in the set, from 0.
    pub fn position(&self, id: &str) -> Option<usize> {
        Some(self.slots.get(id)?.position)
    }

    /// The ask of an id.
    pub fn ask(&self, id: &str) -> Option<&Ask> {
        self.set.asks().get(self.position(id)?)
    }

    /// What was entered for an ask.
    pub fn entry(&self, id: &str) -> Option<&Entry> {
        Some(&self.slots.get(id)?.entry)
    }

    /// Each ask with its entry, in order.
    pub fn entries(&self) -> impl Iterator<Item = (&Ask, &Entry)> {
        self.slots_in_order().map(|(ask, slot)| (ask, &slot.entry))
    }

    /// The same for the asks that are shown.
    pub fn shown_entries(&self) -> impl Iterator<Item = (&Ask, &Entry)> {
        self.shown_slots().map(|(ask, slot)| (ask, &slot.entry))
    }

    /// Whether the ask at a position is hidden by its `when`. It keeps its entry, which is not sent.
    pub fn is_hidden(&self, position: usize) -> bool {
        self.visibility.is_hidden(position)
    }

    /// Changes whenever an ask comes or goes.
    pub fn visibility_revision(&self) -> usize {
        self.visibility.revision
    }

    /// The agent's guess for an ask, if it is a valid answer.
    pub fn suggestion(&self, id: &str) -> Option<&Input> {
        self.ask(id)?.suggestion.as_ref()
    }

    /// How many answers a guess would add to the ask at a position. None, if that is hidden or skipped.
    pub fn gaps_for(&self, position: usize, guess: &Input) -> usize {
        let entry = self.set.asks().get(position).and_then(|ask| self.entry(&ask.id));
        let open = entry.filter(|entry| entry.mark.is_none() && !self.is_hidden(position));
        open.map_or(0, |entry| entry.input.gaps_for(guess))
    }

    /// Applies an edit. One that does not suit the ask, or the dialect, changes nothing.
    pub fn edit(&mut self, id: &str, edit: Edit) -> Vec<AskId> {
        let (capabilities, decimal_mark) = (self.set.capabilities, self.decimal_mark);
        if matches!(&edit, Edit::Set(Input::Files(files)) if !self.has_room_for(id, files)) {
            return Vec::new();
        }
        let changed = self.update(id, |ask, entry| entry.apply(ask, edit, capabilities, decimal_mark));
        self.with_followers(Vec::from_iter(changed))
    }

    /// Changes how numbers are read. Those typed so far keep their meaning.
    pub fn set_decimal_mark(&mut self, decimal_mark: DecimalMark) -> Vec<AskId> {
        let old_decimal_mark = std::mem::replace(&mut self.decimal_mark, decimal_mark);
        if old_decimal_mark == decimal_mark {
            return Vec::new();
        }
        self.update_each(|ask, entry| {
            if ask.kind.is_numeric() {
                if let Ok(number) = entry.input.number(old_decimal_mark) {
                    entry.input = Input::Number(number);
                } else if let Input::List(rows) = &mut entry.input {
                    rows.iter_mut().for_each(|row| _ = row.form_mut().set_decimal_mark(decimal_mark));
                }
                entry.outcome = entry.judge(ask, decimal_mark);
            }
        })
    }

    /// Takes a new set, and keeps the entry of each ask whose id and JSON are the same, wherever it has moved.
    ///
    /// Returns the asks that are new or changed, which start empty, and then those that are gone.
    pub fn replace_set(&mut self, set: Arc<AskSet>) -> Vec<AskId> {
        let mut old = std::mem::replace(self, Self::new(set.clone(), self.decimal_mark));
        // Under other capabilities, an entry might hold what the reply cannot carry.
        let is_same_dialect = old.set.capabilities == set.capabilities;
        let mut changed = Vec::new();
        for (position, ask) in set.asks().iter().enumerate() {
            let is_same = |slot: &Slot| {
                is_same_dialect
                    && old.set.as_value()["asks"][slot.position] == set.as_value()["asks"][position]
            };
            match old.slots.remove(ask.id.as_str()).filter(is_same) {
                Some(kept) => _ = self.update(&ask.id, |_, entry| *entry = kept.entry),
                None => changed.push(ask.id.as_str().into()),
            }
        }
        self.follow_changes();
        self.visibility.revision += old.visibility.revision + 1;
        changed.extend(old.slots_in_order().map(|(_, removed)| removed.id.clone()));
        changed
    }

    /// The answers to the asks that are settled.
    pub fn answers_so_far(&self, tier: Tier) -> Vec<Answer> {
        let settled = self.shown_entries().filter(|(_, entry)| entry.is_settled());
        settled.map(|(ask, entry)| entry.answer(ask, tier)).collect()
    }

    /// What to show of an ask if the form is lost: its answer, or else what a draft would hold. Never a secret.
    pub fn backup_of(&self, id: &str, tier: Tier) -> Option<Value> {
        let (ask, entry) = (self.ask(id)?, self.entry(id)?);
        if entry.is_settled() && !ask.is_secret() && !ask.is_conditional() {
            return Some(entry.answer(ask, tier).as_value().clone());
        }
        let mut entered = Some(stored_entry::write_entry(ask, entry)).filter(|entered| !entered.is_null())?;
        entered["id"] = id.into();
        Some(entered)
    }

    /// The same for each ask that has been begun, and is not settled.
    pub fn unfinished(&self, tier: Tier) -> Vec<Value> {
        let begun = self.shown_entries().filter(|(_, entry)| !entry.is_settled());
        begun.filter_map(|(ask, _)| self.backup_of(&ask.id, tier)).collect()
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The asks that have files.
    pub fn with_files(&self) -> Vec<AskId> {
        let slots = self.slots_in_order().filter(|(_, slot)| !slot.entry.input.files().is_empty());
        slots.map(|(_, slot)| slot.id.clone()).collect()
    }

    /// What stands in the way of submitting now.
    pub fn blocked(&self) -> Blocked {
        let (mut blocked, moot) = (Blocked::default(), self.moot_arguments());
        for (ask, slot) in
            self.shown_slots().filter(|(_, slot)| !moot.iter().any(|range| range.contains(&slot.position)))
        {
            match slot.entry.outcome {
                Outcome::Invalid(_) => blocked.invalid.push(slot.id.clone()),
                Outcome::Open if ask.required => blocked.open.push(slot.id.clone()),
                _ => {}
            }
        }
        blocked
    }

    /// One answer for each ask, in order. Failing that, the entries of the asks in the way show their faults.
    pub fn submit(&mut self, tier: Tier) -> Result<Vec<Answer>, Blocked> {
        let blocked = self.blocked();
        if blocked != Blocked::default() {
            self.show_faults(&blocked);
            return Err(blocked);
        }
        let has_values = self.shown_entries().any(|(_, entry)| matches!(entry.outcome, Outcome::Answered(_)));
        if self.set.capabilities.reply_on_dismissal && !has_values {
            return Ok(self.decline_all(Some(Ending::Empty), tier));
        }
        Ok(self.answers(tier, &|ask, entry| entry.answer(ask, tier)))
    }

    fn show_faults(&mut self, blocked: &Blocked) {
        let (capabilities, decimal_mark) = (self.set.capabilities, self.decimal_mark);
        for id in blocked.invalid.iter().chain(&blocked.open) {
            self.update(id, |ask, entry| entry.apply(ask, Edit::ShowFaults, capabilities, decimal_mark));
        }
    }

    /// Skips the required asks that have nothing entered.
    pub fn skip_open(&mut self) -> Vec<AskId> {
        self.blocked().open.iter().flat_map(|id| self.edit(id, Edit::Toggle(Mark::Skip))).collect()
    }

    /// How many hunks without a verdict stand in the way of submitting.
    pub fn undecided(&self) -> usize {
        self.shown_entries().filter_map(|(ask, entry)| undecided_hunks(ask, entry)).sum()
    }

    /// Rejects those hunks.
    pub fn reject_undecided(&mut self) -> Vec<AskId> {
        let reviews = self.shown_slots().filter(|(ask, slot)| undecided_hunks(ask, &slot.entry).is_some());
        let ids: Vec<AskId> = reviews.map(|(_, slot)| slot.id.clone()).collect();
        ids.iter().flat_map(|id| self.edit(id, Edit::DecideRest(false))).collect()
    }

    /// Declines every ask. Notes go along, and the form stays as it is.
    pub fn decline_all(&self, ending: Option<Ending>, tier: Tier) -> Vec<Answer> {
        let decline = |ask: &Ask, entry: &Entry| {
            let mut extra_meta = entry.extra_meta(ask, false);
            if let Some(ending) = ending.filter(|_| self.set.capabilities.reply_on_dismissal) {
                extra_meta["ending"] = ending.as_str().into();
            }
            ask.answer(Status::Declined, Value::Null, extra_meta, tier)
        };
        self.answers(tier, &decline)
    }

    /// One for each ask. Nothing that was entered in a hidden one goes along.
    fn answers(&self, tier: Tier, answer: &dyn Fn(&Ask, &Entry) -> Answer) -> Vec<Answer> {
        let answer = |(ask, slot): (&Ask, &Slot)| match self.is_hidden(slot.position) {
            true => ask.hidden_answer(tier),
            false => answer(ask, &slot.entry),
        };
        self.slots_in_order().map(answer).collect()
    }

    /// Puts the other side's problems beside their asks, in place of any earlier ones.
    ///
    /// Returns those whose paths name no ask.
    pub fn refuse(&mut self, problems: &[Problem]) -> Vec<Problem> {
        let mut refusals = vec![Vec::new(); self.slots.len()];
        let mut general = Vec::new();
        for problem in problems {
            match position_in_path(&problem.path, &self.set) {
                Some(position) => {
                    let within = problem.path.split_once("/value/").map_or("", |(_, within)| within);
                    refusals[position].push(Problem::new(within, &problem.message));
                }
                None => general.push(problem.clone()),
            }
        }
        self.refuse_by_position(refusals);
        general
    }

    /// The path of each problem leads into the value of its ask.
    fn refuse_by_position(&mut self, mut problems: Vec<Vec<Problem>>) {
        for slot in self.slots.values_mut() {
            let (ask, own) = (&self.set.asks()[slot.position], std::mem::take(&mut problems[slot.position]));
            let unplaced = ask.rules().refuse_in_rows(&mut slot.entry.input, own);
            slot.entry.refusals = unplaced.into_iter().map(|problem| problem.message).collect();
        }
    }

    fn slots_in_order(&self) -> impl Iterator<Item = (&Ask, &Slot)> {
        self.set.asks().iter().filter_map(|ask| Some((ask, self.slots.get(ask.id.as_str())?)))
    }

    fn shown_slots(&self) -> impl Iterator<Item = (&Ask, &Slot)> {
        self.slots_in_order().filter(|(_, slot)| !self.is_hidden(slot.position))
    }

    /// Changes one entry, and returns its id if it now differs. [`Self::follow_changes`] must come after.
    fn update(&mut self, id: &str, change: impl FnOnce(&Ask, &mut Entry)) -> Option<AskId> {
        let slot = self.slots.get_mut(id)?;
        let (ask, before) = (&self.set.asks()[slot.position], slot.entry.clone());
        change(ask, &mut slot.entry);
        mark_wrong_argument(ask, &mut slot.entry, self.decimal_mark);
        if !self.visibility.is_hidden(slot.position) && !ask.is_tool_argument() {
            self.progress.settled += usize::from(slot.entry.is_settled());
            self.progress.settled -= usize::from(before.is_settled());
        }
        if slot.entry.value() != before.value() {
            self.visibility.invalidate(slot.position);
        }
        (slot.entry != before).then(|| slot.id.clone())
    }

    pub(crate) fn update_each(&mut self, mut change: impl FnMut(&Ask, &mut Entry)) -> Vec<AskId> {
        let set = self.set.clone();
        let changed = set.asks().iter().filter_map(|ask| self.update(&ask.id, &mut change)).collect();
        self.with_followers(changed)
    }

    /// Follows these changes, and adds the asks that have changed with them.
    fn with_followers(&mut self, mut changed: Vec<AskId>) -> Vec<AskId> {
        let mut followers = self.follow_changes();
        followers.retain(|id| !changed.contains(id));
        changed.extend(followers);
        changed
    }

    /// Brings up to date what depends on the entries. Returns the asks of calls whose faults have changed.
    fn follow_changes(&mut self) -> Vec<AskId> {
        let changed = self.judge_calls();
        self.follow_conditions();
        changed
    }

    /// Shows and hides the asks that depend on what has changed.
    fn follow_conditions(&mut self) {
        let Self { set, slots, visibility, progress, .. } = self;
        let entry_at = |position: usize| &slots[set.asks()[position].id.as_str()].entry;
        for position in visibility.refresh(set, &|position| entry_at(position).value()) {
            let settled = usize::from(entry_at(position).is_settled());
            *progress = match visibility.is_hidden(position) {
                true => Progress { settled: progress.settled - settled, total: progress.total - 1 },
                false => Progress { settled: progress.settled + settled, total: progress.total + 1 },
            };
        }
    }
}

/// What the model got wrong shows at once, as the person has not been typing it.
fn mark_wrong_argument(ask: &Ask, entry: &mut Entry, decimal_mark: DecimalMark) {
    if ask.is_tool_argument() && entry.input == Input::Empty {
        entry.outcome = entry.judge(ask, decimal_mark);
        entry.is_fault_shown = matches!(entry.outcome, Outcome::Invalid(_));
    }
}

/// How many hunks have no verdict, if the ask is a review that stands in the way of submitting.
fn undecided_hunks(ask: &Ask, entry: &Entry) -> Option<usize> {
    let Kind::CodeDiff(diff) = &ask.kind else { return None };
    let is_in_the_way = !entry.is_settled() && (ask.required || entry.outcome != Outcome::Open);
    is_in_the_way.then(|| diff.hunks().count() - entry.input.count(true) - entry.input.count(false))
}
