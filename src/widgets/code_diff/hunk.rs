//! One hunk: its header, its verdict and its remark.

use askpanel_core::internal::{Edit, Listing, Text, reveal};
use icondata_lu::{LuCheck, LuMessageSquarePlus, LuX};
use leptos::prelude::*;
use web_sys::Event;

use super::lines::lines;
use super::review::{Review, Toggle};
use crate::ui::{Button, Emphasis, Shape, block, maybe, show, span, tag, text_box};

const LINES_ON_A_PHONE: usize = 20;

pub(super) fn hunk(review: Review, position: usize) -> AnyView {
    let field = review.field;
    let number = position - review.hunks_of(review.file_of(position)).start + 1;
    let (group, header, listing) = review.with_hunk(position, |file, hunk| {
        let name = field.say(Text::HunkName.with("path", reveal(&file.path)).with("number", number));
        let group = tag("div", "ap-hunk").with("aria-label", &name).with("data-hunk-id", &hunk.id);
        (group, hunk.header.as_deref().filter(|header| !header.is_empty()).map(reveal), Listing::new(hunk))
    });
    let header = header.unwrap_or_else(|| field.say(Text::HunkNumber.with("number", number)));
    let caption = listing.caption.map(|caption| span("ap-badge", field.say(caption)));
    // For a panel too narrow for the file's own head to stick.
    let is_far_from_name = number > 1 || listing.lines.len() > LINES_ON_A_PHONE;
    let file_name = (is_far_from_name && review.outline().file_heights.len() > 1).then(|| {
        review.with_hunk(position, |file, _| reveal(file.path.rsplit('/').next().unwrap_or_default()))
    });
    let head = tag("div", "ap-hunk-head").with_some("data-file", file_name.as_deref()).holding(vec![
        block("ap-hunk-name", vec![span("ap-code", header), maybe(caption)]),
        buttons(review, position),
    ]);
    let has_remark = move || {
        review.is_on(Toggle::OpenRemark(position)) || field.entry(|entry| !entry.remark(position).is_empty())
    };
    group
        .with("id", &review.hunk_id(position))
        .with("role", "group")
        .with("tabindex", "-1")
        .with_live("data-verdict", move || {
            review.verdict(position).map(|accepted| if accepted { "accepted" } else { "rejected" })
        })
        .with_live_flag("data-current", move || review.current.get() == position)
        .on("focusin", move |_: &Event| review.current.set(position))
        .holding(vec![
            head,
            lines(review, position, listing),
            show(has_remark, move || remark(review, position)),
        ])
}

fn buttons(review: Review, position: usize) -> AnyView {
    let field = review.field;
    let open_remark = move || {
        review.turn(Toggle::OpenRemark(position), true);
        field.focus(&format!("#{} textarea", review.hunk_id(position)));
    };
    let mut buttons = vec![
        Button::new(Emphasis::Icon, field.say(Text::AddRemark), open_remark).icon(LuMessageSquarePlus).view(),
    ];
    for (text, action, symbol, accepts) in
        [(Text::Accept, "accept", LuCheck, true), (Text::Reject, "reject", LuX, false)]
    {
        let decide = move || {
            review.current.set(position);
            review.decide(Edit::Decide(position, accepts));
        };
        let button = Button::new(Emphasis::Normal, field.say(text), decide).icon(symbol).action(action);
        buttons.push(button.pressed(move || review.verdict(position) == Some(accepts)).view());
    }
    block("ap-tools", buttons)
}

fn remark(review: Review, position: usize) -> AnyView {
    let field = review.field;
    let text = move || field.entry(|entry| entry.remark(position).to_owned());
    let write = move |text| {
        // Erasing a remark from a draft must not take its box away.
        review.turn(Toggle::OpenRemark(position), true);
        field.edit(Edit::Remark(position, text));
    };
    let label = field.say(Text::Remark);
    let on_key = move |event: &web_sys::KeyboardEvent| {
        if event.key() == "Escape" && !crate::browser::keys::is_composing(event) {
            event.prevent_default();
            review.go_to(position);
        }
    };
    let remark = text_box(Shape::Lines, text, write).with("aria-label", &label).with("placeholder", &label);
    block("ap-note ap-remark", vec![remark.on("keydown", on_key).view()])
}
