//! The keys of `git add -p`, and their legend.

use askpanel_core::internal::{Edit, Text};
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

use super::review::Review;
use crate::browser::query::all;
use crate::browser::{keys, scroll};
use crate::ui::legend;

/// A hunk with less than this on screen shows no line.
const LEAST_SEEN_PX: f64 = 24.0;

pub(super) fn press(review: Review, event: &KeyboardEvent) {
    let current = review.current.get_untracked();
    let key = keys::shortcut(event).unwrap_or_default();
    match key.as_str() {
        // A key that is held down would decide hunks that nobody has read.
        "y" | "n" | "u" if event.repeat() => {}
        "u" => review.undo(),
        "j" | "k" | "y" | "n" => match (hunks_in_sight(review), key.as_str()) {
            // The person has scrolled on. They must see a hunk outlined before a key decides it.
            (seen, _) if !seen.contains(&current) => {
                let undecided = seen.iter().find(|hunk| untrack(|| review.verdict(**hunk)).is_none());
                review.go_to(undecided.or(seen.first()).copied().unwrap_or(current));
            }
            (_, "j") => review.go_to((current + 1).min(review.total - 1)),
            (_, "k") => review.go_to(current.saturating_sub(1)),
            _ => {
                review.decide(Edit::DecideAll(current..current + 1, key == "y"));
                review.go_to(review.undecided_from(current).unwrap_or(current));
            }
        },
        _ => return,
    }
    event.prevent_default();
}

/// Those that show between what sticks to the top and what sticks to the bottom.
fn hunks_in_sight(review: Review) -> Vec<usize> {
    let Some(root) = review.field.round.element() else { return Vec::new() };
    let within = |selector: &str| all(&root, &format!("#{} {selector}", review.field.id("ask")));
    let place = Element::get_bounding_client_rect;
    let top = within(".ap-bar").iter().map(|bar| place(bar).bottom()).fold(0.0, f64::max);
    let footer = all(&root, ".ap-footer").first().map(|footer| place(footer).top());
    let end = within(".ap-files").first().map(|files| place(files).bottom());
    let bottom = footer.into_iter().chain(end).fold(scroll::window_height(), f64::min);
    let position = |hunk: &Element| {
        let head = hunk.closest(".ap-file").ok()??.first_element_child()?;
        let seen = place(hunk).bottom().min(bottom) - place(hunk).top().max(top).max(place(&head).bottom());
        hunk.id().rsplit_once("hunk").filter(|_| seen >= LEAST_SEEN_PX)?.1.parse().ok()
    };
    within(".ap-hunk").iter().filter_map(position).collect()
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
