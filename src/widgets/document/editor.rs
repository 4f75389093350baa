//! The source of a document, to edit.

use askpanel_core::form::Edit;
use askpanel_core::strings::Text;
use askpanel_diff::with_line_feeds;
use askpanel_ui::TextArea;
use askpanel_ui::browser::{focus, timer};
use leptos::html::Textarea;
use leptos::prelude::*;

use super::state::{Reading, with_source};
use crate::widgets::comments::leaves_box;

impl Reading {
    pub(super) fn start_editing(self) {
        self.caret.set_value(self.start_of(self.place()));
        self.commenting.forget_empty_boxes();
        self.is_editing.set(true);
    }

    pub(super) fn stop_editing(self) {
        self.is_editing.set(false);
        self.mark_latest_changes();
        self.go_to(self.with_document(|document| document.block_at(self.caret.get_value())));
    }
}

/// It opens at the block that was being read, and closes at the one that was edited.
#[component]
pub(super) fn SourceEditor(reading: Reading) -> impl IntoView {
    let (field, node_ref) = (reading.field, NodeRef::<Textarea>::new());
    node_ref.on_load(move |area| {
        let before =
            |source: &str| with_line_feeds(source.get(..reading.caret.get_value()).unwrap_or_default());
        let caret = untrack(|| with_source(field, before)).encode_utf16().count() as u32;
        timer::after_render(move || {
            let _ = area.set_selection_range(caret, caret);
            focus::now(Some(area.into()));
        });
    });
    let on_input = move |text: String| {
        let caret = node_ref.get_untracked().and_then(|area| area.selection_start().ok()?).unwrap_or(0);
        let before = String::from_utf16_lossy(&Vec::from_iter(text.encode_utf16().take(caret as usize)));
        reading.caret.set_value(before.len().saturating_sub(1));
        // Undoing a revert would now throw this away.
        reading.reverted.set(Vec::new());
        field.edit(Edit::Rewrite(0, Some(text)));
    };
    view! {
        <div class="ap-monospaced ap-source" on:keydown=move |event| if leaves_box(&event) { reading.stop_editing() }>
            <TextArea node_ref value=move || with_source(field, str::to_owned) on_input attr:aria-label=field.say(Text::EditSource) />
        </div>
    }
    .into_any()
}
