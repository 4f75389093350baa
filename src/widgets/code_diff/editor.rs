//! The person's own version of a hunk.

use askpanel_core::form::Edit;
use askpanel_core::strings::Text;
use askpanel_ui::browser::focus;
use askpanel_ui::{Button, Emphasis, TextArea, When};
use icondata_lu::LuUndo2;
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
    let restore = move || {
        field.edit(Edit::Rewrite(position, None));
        leave();
    };
    let label = field.id(&format!("version{position}"));
    view! {
        <When holds=move || review.is_on(toggle) || is_rewritten()>
            <div class="ap-remark ap-editor" on:keydown=move |event| if leaves_box(&event) { leave() }>
                <span id=label.clone()>{field.say(Text::YourVersion)}</span>
                <TextArea dir="ltr" value=text on_input attr:aria-labelledby=label.clone() attr:spellcheck="false" attr:autocapitalize="off" />
                <Button emphasis=Emphasis::Quiet icon=LuUndo2 label=field.say(Text::ProposalRestore) on_press=restore />
            </div>
        </When>
    }
    .into_any()
}
