//! One row of a list, as the fields within it know it.

use std::sync::Arc;

use askpanel_core::AskSet;
use askpanel_core::form::Row;
use leptos::prelude::*;

use super::field::Field;
use super::field_state::FieldState;

/// What a list tells the view of one of its rows. A keystroke then wakes that row alone.
#[derive(Clone)]
pub(crate) struct RowSignals {
    /// Its place in the list, from 0.
    pub(crate) place: ArcRwSignal<usize>,
    pub(crate) changed: ArcTrigger,
}

pub(super) struct RowState {
    pub(super) list: Field,
    pub(super) key: usize,
    pub(super) items: Arc<AskSet>,
    pub(super) fields: Vec<FieldState>,
    signals: RowSignals,
}

impl RowState {
    /// Reads the row, and tracks changes to it alone. It is `None` until something is entered in a list's first row.
    pub(super) fn with_row(&self, read: &mut dyn FnMut(Option<&Row>)) {
        self.signals.changed.track();
        untrack(|| {
            self.list.with_input(|input| {
                let (rows, is_it) = (input.list(), |row: &&Row| row.key == self.key);
                read(
                    rows.get(self.signals.place.get_untracked())
                        .filter(is_it)
                        .or_else(|| rows.iter().find(is_it)),
                )
            })
        })
    }
}

impl Field {
    /// The fields of the row with a key, in this list.
    pub(crate) fn fields_of_row(self, key: usize, items: &Arc<AskSet>, signals: RowSignals) -> Vec<Field> {
        let fields = items.asks().iter().map(FieldState::new).collect();
        let row =
            StoredValue::new(Arc::new(RowState { list: self, key, items: items.clone(), fields, signals }));
        (0..items.asks().len())
            .map(|position| Field { round: self.round(), position, row: Some(row) })
            .collect()
    }
}
