//! The bar above a review: the list of files, progress, and what acts on the whole.

use askpanel_core::internal::{Edit, Text, reveal};
use icondata_lu::{LuChevronsDown, LuColumns2, LuFiles, LuUndo2, LuWrapText};
use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::file::{LineCounts, VerdictMark};
use super::keys::KeysLegend;
use super::review::Review;
use crate::browser::focus;
use crate::ui::{Button, Emphasis, LongList};

#[component]
pub(super) fn Tools(review: Review) -> impl IntoView {
    let (field, total) = (review.field, review.outline.hunk_count());
    if total == 1 {
        return view! { <KeysLegend review /><div class="ap-tools"><LayoutToggles review /></div> }
            .into_any();
    }
    let done = Memo::new(move |_| review.decided(0..total));
    let is_done = Signal::derive(move || done.get() == total);
    let go_on = move || {
        if let Some(hunk) = review.undecided_from(review.current.get() + 1) {
            review.go_to(hunk);
        }
    };
    let decide_rest = move |label: Text, verdict: bool| {
        let decide = move || review.decide(Edit::DecideRest(verdict));
        view! { <Button label=field.say(label) disabled=is_done on_press=decide /> }.into_any()
    };
    view! {
        <div class="ap-tools ap-where">
            {(review.outline.file_count() > 1).then(|| view! { <FileMenu review /> })}
            <span class="ap-decided" role="status">
                {move || field.say(Text::HunksDecided.with("done", done.get()).with("total", total))}
            </span>
        </div>
        <div class="ap-tools">
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuChevronsDown
                label=field.say(Text::NextUndecided)
                disabled=is_done
                on_press=go_on
            />
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuUndo2
                label=field.say(Text::Undo)
                disabled=move || !review.can_undo()
                on_press=move || review.undo()
            />
            <LayoutToggles review />
        </div>
        <div class="ap-row">
            <KeysLegend review />
            <div class="ap-buttons">{decide_rest(Text::AcceptRest, true)}{decide_rest(Text::RejectRest, false)}</div>
        </div>
    }
    .into_any()
}

#[component]
fn LayoutToggles(review: Review) -> impl IntoView {
    let toggle_sides = move || {
        review.prefers_sides.set(!review.is_split());
        review.wraps.set(true);
    };
    view! {
        <Button
            emphasis=Emphasis::IconOnly
            icon=LuWrapText
            label=review.field.say(Text::WrapLines)
            pressed=review.wraps
            on_press=move || review.wraps.set(!review.wraps.get())
        />
        <Show when=move || review.has_room.get()>
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuColumns2
                label=review.field.say(Text::SideBySide)
                pressed=move || review.is_split()
                on_press=toggle_sides
            />
        </Show>
    }
    .into_any()
}

/// A list of the files, to jump to one.
#[component]
fn FileMenu(review: Review) -> impl IntoView {
    let (is_open, menu, opener) = (RwSignal::new(false), NodeRef::<Div>::new(), NodeRef::new());
    let count = review.outline.file_count();
    let entry = move |file: usize| {
        let jump = move |_| {
            is_open.set(false);
            review.go_to(review.outline.hunks_of(file).start);
        };
        view! {
            <button type="button" class="ap-button" on:click=jump>
                <VerdictMark review file />
                <span class="ap-code">{review.with_file(file, |file| reveal(&file.path))}</span>
                <LineCounts review file />
            </button>
        }
        .into_any()
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && is_open.get() {
            event.prevent_default();
            is_open.set(false);
            focus::after_render(opener);
        }
    };
    let on_leave = move |event: FocusEvent| {
        let Some(menu) = focus::element_of(menu) else { return };
        let stays_inside = menu.contains(event.related_target().as_ref().map(JsCast::unchecked_ref));
        // Safari gives a clicked button no focus, so focus leaves while the pointer is still down.
        if !stays_inside && !menu.matches(":hover").unwrap_or(false) {
            is_open.set(false);
        }
    };
    view! {
        <div class="ap-jump" node_ref=menu on:keydown=on_key on:focusout=on_leave>
            <Button
                icon=LuFiles
                action="files"
                label=review.field.say(Text::Files.with("count", count))
                expanded=is_open
                node_ref=opener
                on_press=move || is_open.set(!is_open.get())
            />
            <Show when=move || is_open.get()>
                <div class="ap-jump-list"><LongList keys=Vec::from_iter(0..count) item=entry /></div>
            </Show>
        </div>
    }
    .into_any()
}
