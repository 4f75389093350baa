//! One file of a review.

use askpanel_core::internal::{self, Edit, Text, reveal};
use icondata_lu::{LuCheck, LuChevronDown, LuCircleCheck, LuCircleDashed, LuCircleDot, LuCircleX, LuX};
use leptos::prelude::*;

use super::hunk::hunk;
use super::review::{Review, Toggle};
use crate::browser::focus;
use crate::ui::{Button, Emphasis, Window, block, icon, maybe, show, span, tag, watch};

pub(super) fn file(review: Review, at: usize) -> AnyView {
    let folded = Toggle::FoldedFile(at);
    let (path, note) = review.with_file(at, |file| (reveal(&file.path), file.note.as_deref().map(reveal)));
    let id = review.field.id(&format!("file{at}"));
    let button = format!("#{id} [data-action=fold]");
    let toggle = move || {
        review.turn(folded, !untrack(|| review.is_on(folded)));
        // A head that was stuck goes back to where its file starts.
        review
            .field
            .round
            .element()
            .into_iter()
            .for_each(|root| focus::jump_after_render(root, button.clone()));
    };
    let fold = Button::new(Emphasis::Icon, path.clone(), toggle)
        .icon(LuChevronDown)
        .action("fold")
        .expanded(move || !review.is_on(folded));
    let verdicts =
        [(Text::AcceptFile, LuCheck, true), (Text::RejectFile, LuX, false)].map(|(text, symbol, verdict)| {
            let decide = move || review.decide(Edit::DecideAll(review.hunks_of(at), verdict));
            Button::new(Emphasis::Quiet, review.field.say(text), decide).icon(symbol).view()
        });
    let name = vec![
        span("ap-code", path),
        maybe(note.map(|note| span("ap-badge", note))),
        line_counts(review, at),
        verdict_mark(review, at),
    ];
    // With one hunk, or in the only file, other buttons do the same.
    let has_buttons = (2..review.total).contains(&review.hunks_of(at).len());
    let head = vec![
        fold.view(),
        block("ap-file-name", name),
        maybe(has_buttons.then(|| block("ap-tools", verdicts.into()))),
    ];
    let hunks = move || {
        let window = Window {
            heights: review.outline().hunk_heights.clone(),
            is_pinned: Box::new(move |hunks| review.is_pinned(hunks)),
            item: Box::new(move |position| hunk(review, position)),
        };
        window.view(review.hunks_of(at), review.is_large)
    };
    // Tab may come to a file's head from far away, and its hunks must follow.
    let on_focus = move |_: &web_sys::Event| {
        if !review.hunks_of(at).contains(&review.current.get_untracked()) {
            review.current.set(review.hunks_of(at).start);
        }
    };
    let head = tag("div", "ap-file-head").with("id", &id).on("focusin", on_focus).holding(head);
    block("ap-file", vec![head, show(move || !review.is_on(folded), hunks)])
}

pub(super) fn line_counts(review: Review, file: usize) -> AnyView {
    let sum = |[added, removed]: [usize; 2], [more, less]: [usize; 2]| [added + more, removed + less];
    let [added, removed] =
        review.with_file(file, |file| file.hunks.iter().map(internal::line_counts).fold([0, 0], sum));
    let words = review.field.say(Text::LineCounts.with("added", added).with("removed", removed));
    let counts = tag("span", "ap-counts").with("role", "img").with("dir", "ltr").with("aria-label", &words);
    let count =
        |class, sign: &str, count: usize| maybe((count > 0).then(|| span(class, format!("{sign}{count}"))));
    counts.holding(vec![count("ap-more", "+", added), count("ap-fewer", "−", removed)])
}

/// How far a file is decided, by shape as well as by colour.
pub(super) fn verdict_mark(review: Review, file: usize) -> AnyView {
    let state = move || {
        let hunks = review.hunks_of(file);
        match review.shared_verdict(hunks.clone()) {
            Some(true) => "accepted",
            Some(false) => "rejected",
            None if review.decided(hunks.clone()) == hunks.len() => "mixed",
            None => "none",
        }
        .to_owned()
    };
    watch(state, |state| {
        let symbol = match state {
            "accepted" => LuCircleCheck,
            "rejected" => LuCircleX,
            "mixed" => LuCircleDot,
            _ => LuCircleDashed,
        };
        tag("span", "ap-mark").with("data-mark", state).holding(vec![icon(symbol)])
    })
}
