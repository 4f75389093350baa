//! The person's own version of a hunk.

use askpanel_core::form::Edit;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, keys};
use askpanel_ui::{Button, Emphasis, Legend, TextArea, When};
use icondata_lu::LuUndo2;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::state::{Review, Toggle};
use crate::widgets::comments::leaves_box;

pub(super) fn open_editor(review: Review, position: usize) {
    if review.can_edit(position) {
        review.turn(Toggle::OpenEditor(position), true);
        review.once_mounted(position, |_, hunk| {
            focus::now(hunk.query_selector(".ap-editor textarea").ok().flatten().map(JsCast::unchecked_into));
        });
    }
}

/// One step of the indent that a text has.
fn indent_of(text: &str) -> &'static str {
    let spaces = |line: &str| line.len() - line.trim_start_matches(' ').len();
    match () {
        () if text.lines().any(|line| line.starts_with('\t')) => "\t",
        () if text.lines().any(|line| spaces(line) % 4 == 2) => "  ",
        () => "    ",
    }
}

#[component]
pub(super) fn Editor(review: Review, position: usize) -> impl IntoView {
    let (field, toggle) = (review.field, Toggle::OpenEditor(position));
    let is_rewritten = move || field.with_entry(|entry| entry.review.rewrite(position).is_some());
    let text = move || {
        review.with_hunk(position, |_, hunk| {
            field.with_entry(|entry| hunk.to_editor(entry.review.rewrite(position).unwrap_or(&hunk.after)))
        })
    };
    let on_input = move |typed: String| {
        // Typing the first version again must not take the box away.
        review.turn(toggle, true);
        field.edit(Edit::Rewrite(
            position,
            Some(review.with_hunk(position, |_, hunk| hunk.typed_version(&typed))),
        ));
    };
    let leave = move || {
        review.turn(toggle, false);
        review.go_to(position);
    };
    let on_key = move |event: KeyboardEvent| {
        // Whoever only tabs through the box must get past it.
        let is_typing = review.is_on(toggle) && keys::is_on(&event, "textarea");
        if is_typing && event.key() == "Tab" && !event.shift_key() {
            event.prevent_default();
            keys::type_text(review.with_hunk(position, |_, hunk| indent_of(&hunk.after)));
        } else if leaves_box(&event) {
            leave();
        }
    };
    let can_redo = move || !is_rewritten() && review.undone_edits.read().contains_key(&position);
    let undo_or_redo = move || {
        let version = field.with_entry(|entry| entry.review.rewrite(position).map(str::to_owned));
        let undone = match version {
            Some(version) => review.undone_edits.write().insert(position, version).and(None),
            None => review.undone_edits.write().remove(&position),
        };
        field.edit(Edit::Rewrite(position, undone));
    };
    let undo_label = move || field.say(if can_redo() { Text::RestoreVersion } else { Text::ProposalRestore });
    let label = field.id(&format!("version{position}"));
    view! {
        <When holds=move || review.is_on(toggle) || is_rewritten() || can_redo()>
            <div class="ap-remark ap-editor" on:keydown=on_key>
                <span id=label.clone()>{field.say(Text::YourVersion)}</span>
                <TextArea dir="ltr" value=text on_input attr:aria-labelledby=label.clone() attr:spellcheck="false" attr:autocapitalize="off" />
                <div class="ap-row">
                    <Button emphasis=Emphasis::Quiet icon=LuUndo2 label=undo_label ignores_double_click=true on_press=undo_or_redo />
                    <Legend keys=vec![("Tab", Text::Indent), ("Esc", Text::Leave)] />
                </div>
            </div>
        </When>
    }
    .into_any()
}
