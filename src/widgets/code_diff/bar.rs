//! The bar above a review: the list of files, progress, and what acts on the whole.

use askpanel_core::form::Edit;
use askpanel_core::review::Anchor;
use askpanel_core::strings::Text;
use askpanel_diff::reveal;
use askpanel_ui::browser::storage::Area;
use askpanel_ui::{Button, Emphasis, When};
use icondata_lu::{LuChevronsDown, LuColumns2, LuUndo2, LuWrapText};
use leptos::prelude::*;

use super::keys::{KeysLegend, KeysMenu};
use super::menus::{FileMenu, SearchMenu};
use super::state::Review;
use crate::widgets::comments::CommentMenu;

/// Holds the words `unified` and `unwrapped`, where the person has chosen those.
const LAYOUT_KEY: &str = "askpanel-layout:1";

pub(super) fn restore_layout(review: Review) {
    let chosen = Area::Local.get(LAYOUT_KEY).unwrap_or_default();
    review.prefers_sides.set(!chosen.contains("unified"));
    review.wraps.set(!chosen.contains("unwrapped"));
}

fn choose_layout(review: Review, prefers_sides: bool, wraps: bool) {
    review.prefers_sides.set(prefers_sides);
    review.wraps.set(wraps);
    Area::Local.set(
        LAYOUT_KEY,
        &[if prefers_sides { "" } else { "unified" }, if wraps { "" } else { "unwrapped" }].join(" "),
    );
    if review.is_in_sight.get_value() {
        review.show_current();
    }
}

#[component]
pub(super) fn Tools(review: Review) -> impl IntoView {
    let (field, total) = (review.field, review.outline.hunk_count());
    if total == 1 {
        return view! { <KeysLegend review /><div class="ap-tools"><Comments review /><SearchMenu review /><LayoutToggles review /><KeysMenu review /></div> }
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
                {move || match review.is_past_end.get() && is_done.get() {
                    true => field.say(Text::AllDecided),
                    false => field.say(Text::HunksDecided.with("done", done.get()).with("total", total)),
                }}
            </span>
        </div>
        <div class="ap-tools">
            <Comments review />
            <SearchMenu review />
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
                disabled=move || review.next_undo().is_none()
                on_press=move || review.undo()
            />
            <LayoutToggles review />
            <KeysMenu review />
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
    let toggle_sides = move || choose_layout(review, !review.is_split(), true);
    view! {
        <Button
            emphasis=Emphasis::IconOnly
            icon=LuWrapText
            label=review.field.say(Text::WrapLines)
            pressed=review.wraps
            on_press=move || choose_layout(review, review.prefers_sides.get(), !review.wraps.get())
        />
        <When holds=move || review.has_room.get()>
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuColumns2
                label=review.field.say(Text::SideBySide)
                pressed=move || review.is_split()
                on_press=toggle_sides
            />
        </When>
    }
    .into_any()
}

#[component]
fn Comments(review: Review) -> impl IntoView {
    let place = move |anchor: Anchor| {
        review.with_hunk(anchor.hunk, |file, _| format!("{}:{}", reveal(&file.path), anchor.line_range()))
    };
    view! { <CommentMenu commenting=review.commenting place go_to=move |anchor| review.go_to_comment(anchor) /> }
}
