//! One hunk: its header, its verdict and its remark.

use askpanel_core::internal::{Edit, Listing, Text, reveal};
use icondata_lu::{LuCheck, LuMessageSquarePlus, LuX};
use leptos::ev::KeyboardEvent;
use leptos::html::{Div, Textarea};
use leptos::prelude::*;

use super::lines::Lines;
use super::review::{MountedHunk, Review, Toggle};
use crate::browser::{focus, keys};
use crate::ui::{Button, Emphasis, TextArea};

const LINES_ON_A_PHONE: usize = 20;

#[component]
pub(super) fn Hunk(review: Review, position: usize, file_head: NodeRef<Div>) -> impl IntoView {
    let (field, element, remark_box) = (review.field, NodeRef::new(), NodeRef::new());
    review.mount(MountedHunk { position, element, file_head });
    let number = review.outline.locate(position).1 + 1;
    let (path, id, header, listing) = review.with_hunk(position, |file, hunk| {
        let header = hunk.header.as_deref().filter(|header| !header.is_empty()).map(reveal);
        (reveal(&file.path), hunk.id.clone(), header, Listing::new(hunk))
    });
    let header = header.unwrap_or_else(|| field.say(Text::HunkNumber.with("number", number)));
    let caption = listing.caption.map(|caption| view! { <span class="ap-badge">{field.say(caption)}</span> });
    // For a panel too narrow for the file's own head to stick.
    let is_far_from_name = number > 1 || listing.lines.len() > LINES_ON_A_PHONE;
    let file_name = path.rsplit('/').next().filter(|_| is_far_from_name && review.outline.file_count() > 1);
    let has_remark = move || {
        review.is_on(Toggle::OpenRemark(position))
            || field.with_entry(|entry| !entry.remark(position).is_empty())
    };
    view! {
        <div
            class="ap-hunk"
            role="group"
            tabindex="-1"
            aria-label=field.say(Text::HunkName.with("path", &path).with("number", number))
            data-hunk-id=id
            data-verdict=move || review.verdict(position).map(|accepted| if accepted { "accepted" } else { "rejected" })
            data-current=move || review.current.get() == position
            node_ref=element
            on:focusin=move |_| review.current.set(position)
        >
            <div class="ap-hunk-head" data-file=file_name.map(String::from)>
                <div class="ap-hunk-name"><span class="ap-code">{header}</span>{caption}</div>
                <HunkTools review position remark_box />
            </div>
            <Lines review position listing />
            <Show when=has_remark><Remark review position node_ref=remark_box /></Show>
        </div>
    }
    .into_any()
}

#[component]
fn HunkTools(review: Review, position: usize, remark_box: NodeRef<Textarea>) -> impl IntoView {
    let field = review.field;
    let open_remark = move || {
        review.turn(Toggle::OpenRemark(position), true);
        focus::after_render(remark_box);
    };
    let verdict = move |label: Text, action, icon, accepts: bool| {
        let decide = move || {
            review.current.set(position);
            review.decide(Edit::Decide(position, accepts));
        };
        let pressed = move || review.verdict(position) == Some(accepts);
        view! { <Button icon action label=field.say(label) pressed on_press=decide /> }.into_any()
    };
    view! {
        <div class="ap-tools">
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuMessageSquarePlus
                label=field.say(Text::AddRemark)
                on_press=open_remark
            />
            {verdict(Text::Accept, "accept", LuCheck, true)}
            {verdict(Text::Reject, "reject", LuX, false)}
        </div>
    }
    .into_any()
}

#[component]
fn Remark(review: Review, position: usize, node_ref: NodeRef<Textarea>) -> impl IntoView {
    let field = review.field;
    let on_input = move |text| {
        // Erasing a remark from a draft must not take its box away.
        review.turn(Toggle::OpenRemark(position), true);
        field.edit(Edit::Remark(position, text));
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && !keys::is_composing(&event) {
            event.prevent_default();
            review.go_to(position);
        }
    };
    view! {
        <div class="ap-note ap-remark" on:keydown=on_key>
            <TextArea
                node_ref
                value=move || field.with_entry(|entry| entry.remark(position).to_owned())
                on_input
                attr:aria-label=field.say(Text::Remark)
                attr:placeholder=field.say(Text::Remark)
            />
        </div>
    }
    .into_any()
}
