//! The keys of `git add -p`, and their legend.

use askpanel_core::internal::{Edit, Text};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::review::Review;
use crate::browser::{focus, keys};
use crate::ui::legend;

pub(super) fn press(review: Review, event: &KeyboardEvent) {
    let current = review.current.get_untracked();
    match keys::shortcut(event).unwrap_or_default().as_str() {
        "j" => review.go_to((current + 1).min(review.total - 1)),
        "k" => review.go_to(current.saturating_sub(1)),
        // A key that is held down would decide hunks that nobody has read.
        key @ ("y" | "n") if !event.repeat() => decide(review, current, key == "y"),
        "u" if !event.repeat() => review.undo(),
        _ => return,
    }
    event.prevent_default();
}

/// A hunk that is out of sight is first brought into view.
fn decide(review: Review, hunk: usize, verdict: bool) {
    let root = review.field.round.element();
    if !root.is_some_and(|root| focus::is_in_view(&root, &format!("#{}", review.hunk_id(hunk)))) {
        return review.go_to(hunk);
    }
    review.decide(Edit::DecideAll(hunk..hunk + 1, verdict));
    review.go_to(review.undecided_from(hunk).unwrap_or(hunk));
}

pub(super) fn keys_legend(review: Review) -> AnyView {
    let keys = [
        ("j", Text::Next),
        ("k", Text::Previous),
        ("y", Text::Accept),
        ("n", Text::Reject),
        ("u", Text::Undo),
    ];
    let shown = &keys[if review.total > 1 { 0..5 } else { 2..4 }];
    legend(shown.iter().map(|(key, text)| (*key, review.field.say(*text))).collect())
}
