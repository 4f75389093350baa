//! The bar above a review: the list of files, progress, and what acts on the whole.

use askpanel_core::internal::{Edit, Text, reveal};
use icondata_lu::{LuChevronsDown, LuColumns2, LuFiles, LuUndo2, LuWrapText};
use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent};

use super::file::{line_counts, verdict_mark};
use super::keys::keys_legend;
use super::review::Review;
use crate::ui::{Button, Emphasis, block, maybe, numbered, show, span, status, tag};

pub(super) fn parts(review: Review) -> Vec<AnyView> {
    let (field, total) = (review.field, review.total);
    let done = move || review.decided(0..total);
    let wrap = Button::new(Emphasis::Icon, field.say(Text::WrapLines), move || {
        review.wraps.set(!review.wraps.get_untracked())
    });
    let wrap = wrap.icon(LuWrapText).pressed(move || review.wraps.get()).view();
    let split = move || {
        review.prefers_sides.set(!untrack(|| review.is_split()));
        review.wraps.set(true);
    };
    let sides = move || {
        Button::new(Emphasis::Icon, field.say(Text::SideBySide), split)
            .icon(LuColumns2)
            .pressed(move || review.is_split())
            .view()
    };
    let sides = show(move || review.has_room.get(), sides);
    if total == 1 {
        return vec![keys_legend(review), block("ap-tools", vec![wrap, sides])];
    }

    let progress =
        status("ap-decided", move || field.say(Text::HunksDecided.with("done", done()).with("total", total)));
    let go_on = move || {
        review
            .undecided_from(review.current.get_untracked() + 1)
            .into_iter()
            .for_each(|hunk| review.go_to(hunk))
    };
    let next = Button::new(Emphasis::Icon, field.say(Text::NextUndecided), go_on)
        .icon(LuChevronsDown)
        .disabled(move || done() == total);
    let undo = Button::new(Emphasis::Icon, field.say(Text::Undo), move || review.undo())
        .icon(LuUndo2)
        .disabled(move || !review.can_undo.get());
    let rest = [(Text::AcceptRest, true), (Text::RejectRest, false)].map(|(text, verdict)| {
        Button::new(Emphasis::Normal, field.say(text), move || review.decide(Edit::DecideRest(verdict)))
            .disabled(move || done() == total)
            .view()
    });
    let files = review.outline().file_heights.len();
    vec![
        block("ap-tools ap-where", vec![maybe((files > 1).then(|| jump_list(review, files))), progress]),
        block("ap-tools", vec![next.view(), undo.view(), wrap, sides]),
        block("ap-row", vec![keys_legend(review), block("ap-buttons", rest.into())]),
    ]
}

fn jump_list(review: Review, count: usize) -> AnyView {
    let is_open = RwSignal::new(false);
    let label = review.field.say(Text::Files.with("count", count));
    let button = Button::new(Emphasis::Normal, label, move || is_open.set(!is_open.get_untracked()))
        .icon(LuFiles)
        .action("files")
        .expanded(move || is_open.get());
    let entry = move |file: usize| {
        let jump = move |_: &Event| {
            is_open.set(false);
            review.go_to(review.hunks_of(file).start);
        };
        let path = span("ap-code", review.with_file(file, |file| reveal(&file.path)));
        let parts = vec![verdict_mark(review, file), path, line_counts(review, file)];
        tag("button", "ap-button").with("type", "button").on("click", jump).holding(parts)
    };
    let entries = show(move || is_open.get(), move || block("ap-jump-list", vec![numbered(count, entry)]));
    let on_key = move |event: &KeyboardEvent| {
        if event.key() == "Escape" && is_open.get_untracked() {
            event.prevent_default();
            is_open.set(false);
            review.field.focus("[data-action=files]");
        }
    };
    let holder = tag("div", "ap-jump");
    let element: web_sys::Element = holder.element();
    let on_leave = move |event: &web_sys::FocusEvent| {
        let next = event.related_target().map(wasm_bindgen::JsCast::unchecked_into::<web_sys::Node>);
        // Safari gives a clicked button no focus, so focus leaves while the pointer is still down.
        if !element.contains(next.as_ref()) && !element.matches(":hover").unwrap_or(false) {
            is_open.try_set(false);
        }
    };
    holder.on("keydown", on_key).on("focusout", on_leave).holding(vec![button.view(), entries])
}
