//! The person's own edits of a document. Each can be reverted, and that can be undone.

use std::ops::Range;

use askpanel_core::form::Edit;
use askpanel_core::strings::Text;
use askpanel_diff::changes_between;
use askpanel_markdown::{Document, Revised};
use askpanel_ui::{Button, Emphasis};
use icondata_lu::LuUndo2;
use leptos::prelude::*;

use super::state::Reading;

/// A run of lines that the person has changed.
#[derive(Clone, PartialEq)]
pub(super) struct OwnEdit {
    /// In the edited source.
    bytes: Range<usize>,
    original: String,
}

pub(super) fn own_edits(original: &str, edited: &str) -> Vec<OwnEdit> {
    let (mut edits, mut ends) = (Vec::new(), [0, 0]);
    for (before, lines) in changes_between(original, edited) {
        let start = ends[1] + (before.start - ends[0]);
        ends = [before.end, start + lines.after.len()];
        edits.push(OwnEdit { bytes: start..ends[1], original: lines.before });
    }
    edits
}

impl OwnEdit {
    /// The last block that shows it. One that shows nowhere, as of a blank line, goes with the block before it.
    pub(super) fn block_in(&self, document: &Document) -> usize {
        let last = document.block_at(self.bytes.end.saturating_sub(1));
        let removed =
            document.blocks.iter().skip(last + 1).take_while(|block| block.node.revised == Revised::Removed);
        last + if self.original.trim().is_empty() { 0 } else { removed.count() }
    }
}

impl Reading {
    fn rewrite(self, source: String, byte: usize) {
        self.commenting.forget_empty_boxes();
        self.field.edit(Edit::Rewrite(0, Some(source)));
        self.mark_latest_changes();
        self.go_to(self.with_document(|document| document.block_at(byte)));
    }

    fn revert(self, edits: &[OwnEdit]) {
        let Some(edited) = self.edited.get_untracked() else { return };
        let mut source = edited.to_string();
        edits.iter().rev().for_each(|edit| source.replace_range(edit.bytes.clone(), &edit.original));
        self.reverted.write().push(edited);
        self.rewrite(source, edits[0].bytes.start);
    }

    pub(super) fn undo_revert(self) {
        let Some(edited) = self.reverted.write().pop() else { return };
        self.rewrite(edited.to_string(), self.start_of(self.place()));
    }
}

#[component]
pub(super) fn RevertButton(reading: Reading, edits: Vec<OwnEdit>) -> impl IntoView {
    view! {
        <Button
            emphasis=Emphasis::Quiet
            action="revert"
            icon=LuUndo2
            label=reading.field.say(Text::RevertEdit)
            ignores_double_click=true
            on_press=move || reading.revert(&edits)
        />
    }
}
