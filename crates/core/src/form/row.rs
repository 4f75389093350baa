//! One row of a list. It is a small form, so its fields follow the rules of any other ask.

use std::sync::Arc;

use serde_json::Value;

use super::{Edit, Entry, Form};
use crate::values::DecimalMark;
use crate::{Ask, AskSet, Problem};

/// What was entered in one row of a list.
#[derive(Clone, Debug)]
pub struct Row {
    /// Tells it from the other rows of its list, wherever it is moved.
    pub key: usize,
    /// Shared, so that a keystroke copies one row and not all of them.
    form: Arc<Form>,
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = || self.form.entries().zip(other.form.entries()).all(|(own, other)| own.1 == other.1);
        self.key == other.key && (Arc::ptr_eq(&self.form, &other.form) || is_alike())
    }
}

impl Row {
    pub(crate) fn new(key: usize, items: &Arc<AskSet>, decimal_mark: DecimalMark) -> Self {
        Self { key, form: Arc::new(Form::new(items.clone(), decimal_mark)) }
    }

    /// Its asks and their entries.
    pub fn form(&self) -> &Form {
        &self.form
    }

    pub(crate) fn form_mut(&mut self) -> &mut Form {
        Arc::make_mut(&mut self.form)
    }

    /// The entry of the ask at a position.
    pub fn entry_at(&self, position: usize) -> Option<&Entry> {
        self.form.entry(&self.form.set.asks().get(position)?.id)
    }

    /// Whether nothing was entered in it. Such a row is no part of the answer.
    pub fn is_blank(&self) -> bool {
        !self.form.shown_entries().any(|(_, entry)| entry.has_input())
    }

    /// Each ask that is shown and answered, with its entry.
    pub fn answered(&self) -> impl Iterator<Item = (&Ask, &Entry)> {
        self.form.shown_entries().filter(|(_, entry)| entry.value().is_some())
    }

    pub(crate) fn edit(&mut self, position: usize, edit: Edit, decimal_mark: DecimalMark) -> Option<()> {
        let (set, form) = (self.form.set.clone(), self.form_mut());
        form.set_decimal_mark(decimal_mark);
        form.edit(&set.asks().get(position)?.id, edit);
        Some(())
    }

    pub(crate) fn show_faults(&mut self) {
        let blocked = self.form.blocked();
        if blocked != super::Blocked::default() {
            self.form_mut().show_faults(&blocked);
        }
    }

    /// Puts problems beside its asks, by position, in place of any earlier ones.
    pub(crate) fn refuse(&mut self, problems: Vec<Vec<Problem>>) {
        if problems.iter().any(|of_ask| !of_ask.is_empty()) || self.is_refused() {
            self.form_mut().refuse_by_position(problems);
        }
    }

    pub(super) fn is_refused(&self) -> bool {
        self.form.entries().any(|(_, entry)| entry.is_refused())
    }

    /// What a draft holds of it.
    pub(super) fn stored(&self) -> Value {
        let entries = self
            .form
            .entries()
            .map(|(ask, entry)| (ask.id.clone(), super::stored_entry::write_entry(ask, entry)));
        Value::Object(entries.filter(|(_, stored)| !stored.is_null()).collect())
    }
}
