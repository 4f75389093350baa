//! One block of a document, with what was said about it.

use askpanel_core::strings::Text;
use askpanel_markdown::Kind;
use askpanel_ui::{Button, Keyed, When};
use icondata_lu::LuMessageSquarePlus;
use leptos::html::custom;
use leptos::prelude::*;

use super::edits::RevertButton;
use super::text::{Placed, Sheet};
use crate::widgets::comments::{CommentBoxes, threads};

#[component]
pub(super) fn Block(sheet: Sheet, position: usize) -> impl IntoView {
    let (reading, rendering) = (sheet.reading, sheet.rendering.get_value());
    let block = &rendering.document().blocks[position];
    let (bytes, is_summary) = (block.node.range.clone(), block.node.kind == Kind::Summary);
    let highlights = move || {
        let is_here = |comment: &&Placed| {
            comment.bytes.start < bytes.end
                && bytes.start < comment.bytes.end
                && !reading.commenting.is_deleted(&comment.anchor)
        };
        Vec::from_iter(sheet.comments.read().iter().filter(is_here).map(|comment| comment.bytes.clone()))
    };
    let words = move |highlights: Vec<_>| sheet.rendering.get_value().block(position, &highlights);
    let is_current = Memo::new(move |_| reading.current.get() == position);

    let mut inside = vec![view! { <Keyed key=highlights view=words /> }.into_any()];
    let button = view! { <When holds=move || is_current.get()><CommentButton sheet /></When> }.into_any();
    let notes = notes(sheet, position);
    // A `<summary>` is a button, and can hold no field.
    let after = match is_summary {
        true => Some(view! { <div class="ap-summary-notes">{button}{notes}</div> }),
        false => {
            inside.extend([button].into_iter().chain(notes));
            None
        }
    };
    let element = custom(if is_summary { "summary" } else { "div" })
        .class("ap-block")
        .attr("tabindex", move || if is_current.get() { "0" } else { "-1" })
        .attr("data-block", position)
        .attr("data-continued", block.is_continued)
        .attr("data-revised", rendering.revised_word(position))
        .on(leptos::ev::focusin, move |_| reading.current.set(position))
        .child(inside);
    (element, after).into_any()
}

/// The person's edits of a block, the comments of the last review on it, and those of this one.
fn notes(sheet: Sheet, position: usize) -> Vec<AnyView> {
    let reading = sheet.reading;
    let edits = sheet.edits.read_value().get(&position).cloned();
    let mut notes = Vec::from_iter(edits.map(|edits| view! { <RevertButton reading edits /> }.into_any()));
    notes.extend(threads(reading.field, sheet.threads.read_value().get(&position).into_iter().flatten()));
    let anchors = Memo::new(move |_| {
        let mut here =
            Vec::from_iter(sheet.comments.read().iter().filter(|comment| comment.block == position).cloned());
        here.sort_by_key(|comment| comment.bytes.start);
        Vec::from_iter(here.into_iter().map(|comment| comment.anchor))
    });
    let boxes = view! {
        <When holds=move || !anchors.read().is_empty()>
            <CommentBoxes commenting=reading.commenting anchors on_leave=move || reading.go_to(position) />
        </When>
    };
    notes.push(boxes.into_any());
    notes
}

#[component]
fn CommentButton(sheet: Sheet) -> impl IntoView {
    // A tap ends the selection before it is a click.
    let (reading, selected) = (sheet.reading, StoredValue::new(None));
    let comment = move || reading.comment(selected.write_value().take().or_else(|| reading.selected()));
    let pixels =
        move |axis: usize| move || sheet.button_place.get().map(|place| format!("{}px", place[axis]));
    view! {
        <div
            class="ap-block-tool"
            data-beside-words=move || sheet.button_place.read().is_some()
            style=("--ap-left", pixels(0))
            style=("--ap-top", pixels(1))
            on:pointerdown=move |_| selected.set_value(reading.selected())
            on:mousedown=|event| event.prevent_default()
        >
            <Button icon=LuMessageSquarePlus action="comment" label=reading.field.say(Text::Comment) on_press=comment />
        </div>
    }
    .into_any()
}
