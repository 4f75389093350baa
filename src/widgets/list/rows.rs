//! Which rows a list shows, and what the person can do to them.

use std::collections::HashMap;

use askpanel_core::form::{Edit, Row};
use askpanel_core::kinds::ListSpec;
use askpanel_core::strings::Text;
use askpanel_ui::effect;
use leptos::prelude::*;

use crate::state::{Field, RowSignals};

/// In a longer list, the browser passes over the rows that are far away.
pub(super) const MOST_LAID_OUT: usize = 50;

#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub(super) field: Field,
    pub(super) spec: StoredValue<ListSpec>,
    /// Those of the rows, with one for the line that offers to undo the last removal.
    pub(super) keys: RwSignal<Vec<usize>>,
    pub(super) count: RwSignal<usize>,
    pub(super) announcement: RwSignal<String>,
    /// Each row as its view was last told of it, by key.
    known: StoredValue<HashMap<usize, (Row, RowSignals)>>,
    /// The rows that were removed, each with its place.
    removed: RwSignal<Vec<(usize, Row)>>,
    /// The key of the view that takes focus as soon as it is there.
    awaited: StoredValue<Option<usize>>,
}

impl Rows {
    pub(super) fn follow(field: Field, spec: ListSpec) -> Self {
        let rows = Self {
            field,
            spec: StoredValue::new(spec),
            keys: RwSignal::default(),
            count: RwSignal::default(),
            announcement: RwSignal::default(),
            known: StoredValue::default(),
            removed: RwSignal::default(),
            awaited: StoredValue::default(),
        };
        // The first frame, and a server, must not wait for an effect.
        untrack(|| rows.refresh());
        effect(move || rows.refresh());
        rows
    }

    fn current(self) -> Vec<Row> {
        self.field.with_input(|input| self.spec.read_value().rows(input, self.field.locale().decimal_mark()))
    }

    /// Tells each row's view what has changed about it.
    fn refresh(self) {
        let (rows, mut earlier) = (self.current(), std::mem::take(&mut *self.known.write_value()));
        // A row may be back in another way, as when all changes to an argument are undone.
        self.removed.write_untracked().retain(|(_, removed)| !rows.contains(removed));
        let mut keys = Vec::from_iter(rows.iter().map(|row| row.key));
        let known = rows.into_iter().enumerate().map(|(place, row)| {
            let Some((before, signals)) = earlier.remove(&row.key) else {
                return (
                    row.key,
                    (row, RowSignals { place: ArcRwSignal::new(place), changed: ArcTrigger::new() }),
                );
            };
            (signals.place.get_untracked() != place).then(|| signals.place.set(place));
            (before != row).then(|| signals.changed.notify());
            (row.key, (row, signals))
        });
        self.known.set_value(known.collect());
        (self.count.get_untracked() != keys.len()).then(|| self.count.set(keys.len()));
        if let Some((place, _)) = self.removed.read().last() {
            keys.insert(keys.len().min(*place), self.undo_key());
        }
        if self.keys.with_untracked(|shown| *shown != keys) {
            self.keys.set(keys);
        }
    }

    /// Each removal has a key of its own, which no row has.
    fn undo_key(self) -> usize {
        usize::MAX - self.removed.read_untracked().len()
    }

    /// `None` for the line that offers to undo.
    pub(super) fn signals_of(self, key: usize) -> Option<RowSignals> {
        Some(self.known.read_value().get(&key)?.1.clone())
    }

    pub(super) fn last_removed_place(self) -> Option<usize> {
        Some(self.removed.read_untracked().last()?.0)
    }

    /// Whether the view with this key is to take focus. It says so once.
    pub(super) fn takes_focus(self, key: usize) -> bool {
        self.awaited.write_value().take_if(|awaited| *awaited == key).is_some()
    }

    fn place_of(self, key: usize) -> Option<(usize, Row)> {
        untrack(|| self.current()).into_iter().enumerate().find(|(_, row)| row.key == key)
    }

    /// Makes an edit, and has the row that is then at a place take focus.
    fn insert(self, edit: Edit, place: usize) {
        self.field.edit(edit);
        self.awaited.set_value(untrack(|| self.current()).get(place).map(|row| row.key));
    }

    pub(super) fn add(self) {
        self.insert(Edit::AddRow, untrack(|| self.current()).len());
    }

    /// Adds a row after the last, if that has something in it. Returns whether it did.
    pub(super) fn add_after(self, key: usize) -> bool {
        let is_last = self
            .place_of(key)
            .is_some_and(|(place, row)| place + 1 == self.count.get_untracked() && !row.is_blank());
        is_last.then(|| self.add()).is_some()
    }

    pub(super) fn remove(self, key: usize) {
        let Some((place, row)) = self.place_of(key) else { return };
        self.field.edit(Edit::RemoveRow(place));
        self.removed.write().push((place, row));
        self.awaited.set_value(Some(self.undo_key()));
    }

    pub(super) fn undo(self) {
        let Some((place, row)) = self.removed.write().pop() else { return };
        let place = place.min(self.count.get_untracked());
        self.insert(Edit::RestoreRow(place, row), place);
    }

    /// Moves a row one place up or down, if there is one.
    pub(super) fn shift(self, key: usize, steps: isize) {
        let count = self.count.get_untracked();
        let Some((from, _)) = self.place_of(key) else { return };
        let Some(to) = from.checked_add_signed(steps).filter(|to| *to < count) else { return };
        self.field.edit(Edit::Move(from, to));
        // Not left to the effect, so that the row is in its new place after one render, before the next key.
        untrack(|| self.refresh());
        let moved =
            Text::RankMoved.with("label", self.name(from)).with("position", to + 1).with("total", count);
        self.announcement.set(self.field.say(moved));
    }

    pub(super) fn name(self, place: usize) -> String {
        self.field.say(Text::RowNumber.with("number", place + 1))
    }
}
