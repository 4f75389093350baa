//! One hunk: its header, its verdict and its remark.

use askpanel_core::form::Edit;
use askpanel_core::strings::Text;
use askpanel_diff::{Caption, Listing, reveal};
use askpanel_ui::browser::{focus, observe};
use askpanel_ui::{Button, Emphasis, TextArea, When, effect};
use icondata_lu::{LuCheck, LuMessageSquarePlus, LuPencil, LuUnfoldVertical, LuX};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::context::Unfold;
use super::earlier::earlier_badge;
use super::editor::{Editor, open_editor};
use super::lines::Lines;
use super::state::{MountedHunk, Review, Toggle};
use crate::widgets::comments::leaves_box;

const LINES_ON_A_PHONE: usize = 20;

#[component]
pub(super) fn Hunk(review: Review, position: usize, file_head: NodeRef<Div>) -> impl IntoView {
    let (field, element) = (review.field, NodeRef::new());
    review.mount(MountedHunk { position, element, file_head });
    let number = review.outline.locate(position).1 + 1;
    let (path, id, header, listing) = review.with_hunk(position, |file, hunk| {
        let header = hunk.header.as_deref().filter(|header| !header.is_empty()).map(reveal);
        (reveal(&file.path), hunk.id.clone(), header, Listing::new(hunk))
    });
    let header = header.unwrap_or_else(|| field.say(Text::HunkNumber.with("number", number)));
    let caption = listing.caption.map(|caption| {
        let text = match caption {
            Caption::Unchanged => Text::HunkUnchanged,
            Caption::OnlyLineEnds => Text::OnlyLineEnds,
            Caption::OnlyWhitespace => Text::OnlyWhitespace,
        };
        view! { <span class="ap-badge">{field.say(text)}</span> }
    });
    // For a panel too narrow for the file's own head to stick.
    let is_far_from_name = number > 1 || listing.lines.len() > LINES_ON_A_PHONE;
    let file_name = path.rsplit('/').next().filter(|_| is_far_from_name && review.outline.file_count() > 1);
    let lines = match review.earlier_verdict(position) {
        Some(true) => view! { <LinesOnRequest review position /> }.into_any(),
        _ => view! { <Lines review position listing /> }.into_any(),
    };
    let has_remark = move || {
        review.is_on(Toggle::OpenRemark(position))
            || field.with_entry(|entry| !entry.remark(position).is_empty())
    };
    let is_current = Memo::new(move |_| review.current.get() == position);
    effect(move || {
        let element = element.get().filter(|_| is_current.get())?;
        observe::sight(&element, move |is_in_sight| _ = review.is_in_sight.try_set_value(is_in_sight))
    });
    let on_focus = move |_| {
        if !is_current.get_untracked() {
            review.current.set(position);
            review.may_change.set_value(true);
            review.pick.update(|pick| *pick = pick.filter(|pick| pick.hunk == position));
        }
    };
    view! {
        <div
            class="ap-hunk"
            role="group"
            tabindex="-1"
            aria-label=field.say(Text::HunkName.with("path", &path).with("number", number))
            data-hunk-id=id
            data-verdict=move || review.verdict(position).map(|accepted| if accepted { "accepted" } else { "rejected" })
            data-current=move || is_current.get()
            node_ref=element
            on:focusin=on_focus
            on:pointerdown=move |_| review.may_change.set_value(true)
        >
            <div class="ap-hunk-head" data-file=file_name.map(String::from)>
                <div class="ap-hunk-name"><span class="ap-code">{header}</span>{caption}{earlier_badge(review, review.earlier_verdict(position))}</div>
                <HunkTools review position />
            </div>
            {lines}
            {review.can_edit(position).then(|| view! { <Editor review position /> })}
            <When holds=has_remark><Remark review position /></When>
        </div>
    }
    .into_any()
}

/// The lines of a hunk that was accepted before.
#[component]
fn LinesOnRequest(review: Review, position: usize) -> impl IntoView {
    let listing = move || review.with_hunk(position, |_, hunk| Listing::new(hunk));
    let button = move || {
        let label = review.field.say(Text::ShowLines);
        view! { <div class="ap-fold"><Button emphasis=Emphasis::Quiet icon=LuUnfoldVertical label on_press=move || review.go_to(position) /></div> }
    };
    view! { <When holds=move || !review.is_put_away(position) fallback=button><Lines review position listing=listing() /></When> }
}

pub(super) fn open_remark(review: Review, position: usize) {
    review.turn(Toggle::OpenRemark(position), true);
    review.once_mounted(position, |_, hunk| {
        focus::now(
            hunk.query_selector(".ap-note.ap-remark textarea").ok().flatten().map(JsCast::unchecked_into),
        );
    });
}

#[component]
fn HunkTools(review: Review, position: usize) -> impl IntoView {
    let field = review.field;
    let verdict = move |label: Text, action, icon, accepts: bool| {
        let decide = move || {
            review.current.set(position);
            review.decide(Edit::Decide(position, accepts));
            // A file of one hunk would vanish under the pointer, with no sign of what the click did.
            if review.outline.hunks_of(review.outline.locate(position).0).len() > 1 && review.fold_if_done() {
                review.go_on();
            }
        };
        let pressed = move || review.verdict(position) == Some(accepts);
        view! { <Button icon action label=field.say(label) pressed on_press=decide /> }.into_any()
    };
    view! {
        <div class="ap-tools">
            <Unfold review position is_below=false />
            <Unfold review position is_below=true />
            {review.can_edit(position).then(|| {
                view! { <Button emphasis=Emphasis::IconOnly icon=LuPencil label=field.say(Text::EditHunk) on_press=move || open_editor(review, position) /> }
            })}
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuMessageSquarePlus
                label=field.say(Text::AddRemark)
                on_press=move || open_remark(review, position)
            />
            {verdict(Text::Accept, "accept", LuCheck, true)}
            {verdict(Text::Reject, "reject", LuX, false)}
        </div>
    }
    .into_any()
}

#[component]
fn Remark(review: Review, position: usize) -> impl IntoView {
    let field = review.field;
    let on_input = move |text| {
        // Erasing a remark from a draft must not take its box away.
        review.turn(Toggle::OpenRemark(position), true);
        field.edit(Edit::Remark(position, text));
    };
    view! {
        <div class="ap-note ap-remark" on:keydown=move |event| if leaves_box(&event) { review.go_to(position) }>
            <TextArea
                value=move || field.with_entry(|entry| entry.remark(position).to_owned())
                on_input
                attr:aria-label=field.say(Text::Remark)
                attr:placeholder=field.say(Text::Remark)
            />
        </div>
    }
    .into_any()
}
