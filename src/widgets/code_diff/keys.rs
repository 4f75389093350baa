//! The keys of `git add -p`, and their legend.

use askpanel_core::internal::{Edit, Text};
use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;

use super::review::{MountedHunk, Review};
use crate::browser::{focus, keys, scroll};
use crate::ui::Legend;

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
                let undecided = seen.iter().filter(|hunk| review.verdict(**hunk).is_none()).min();
                review.go_to(undecided.or(seen.iter().min()).copied().unwrap_or(current));
            }
            (_, "j") => review.go_to((current + 1).min(review.outline.hunk_count() - 1)),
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
    let place = |part: NodeRef<Div>| Some(focus::element_of(part)?.get_bounding_client_rect());
    let top = place(review.bar).map_or(0.0, |bar| bar.bottom().max(0.0));
    let footer = place(review.field.round().landmarks().footer).map(|footer| footer.top());
    let end = place(review.files).map(|files| files.bottom());
    let bottom = footer.into_iter().chain(end).fold(scroll::window_height(), f64::min);
    let if_seen = |hunk: MountedHunk| {
        let (whole, head) = (place(hunk.element)?, place(hunk.file_head)?);
        let seen = whole.bottom().min(bottom) - whole.top().max(top).max(head.bottom());
        (seen >= LEAST_SEEN_PX).then_some(hunk.position)
    };
    review.mounted().into_iter().filter_map(if_seen).collect()
}

#[component]
pub(super) fn KeysLegend(review: Review) -> impl IntoView {
    let decide = [("y", Text::Accept), ("n", Text::Reject)];
    let keys = match review.outline.hunk_count() {
        1 => decide.to_vec(),
        _ => [&[("j", Text::Next), ("k", Text::Previous)], &decide[..], &[("u", Text::Undo)]].concat(),
    };
    view! { <Legend keys /> }
}
