//! The keys of `git add -p` and some more, and their legend.

use askpanel_core::form::Edit;
use askpanel_core::strings::{Message, Text};
use askpanel_ui::browser::keys;
use askpanel_ui::{Emphasis, Legend, Menu, When};
use icondata_lu::LuKeyboard;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::editor::open_editor;
use super::hunk::open_remark;
use super::pick::Pick;
use super::state::Review;
use super::whole_file::STEP;

pub(super) fn press(review: Review, event: &KeyboardEvent) {
    // Focus on a button of such a box is a Tab away from typing.
    if keys::is_on(event, ".ap-editor *, .ap-comment *") {
        return;
    }
    // Caps Lock makes no other key of it.
    let key = keys::shortcut(event).unwrap_or_default().to_lowercase();
    let pick = review.pick.get_untracked().filter(|_| keys::is_on(event, ".ap-hunk, body"));
    // Whoever starts to type has begun their comment. The letter goes into its box.
    if let Some(pick) = pick.filter(|_| review.awaits_comment.get_untracked() && keys::is_typing(event)) {
        return review.go_to_comment(pick.anchor());
    }
    if pick.is_some_and(|pick| press_on_lines(review, pick, &key, event.shift_key())) {
        return event.prevent_default();
    }
    match key.as_str() {
        // A key that is held down would decide hunks that nobody has read.
        "y" | "n" | "u" if event.repeat() => {}
        "u" => review.undo(),
        "/" => review.shows_search.set(true),
        "f" => review.shows_files.set(true),
        "?" => review.shows_keys.set(!review.shows_keys.get_untracked()),
        "j" | "k" | "y" | "n" | "c" | "e" | "x" => match review.hunks_in_sight() {
            seen if seen.contains(&review.current.get_untracked()) => press_on_hunk(review, &key),
            // The person has scrolled on. They must see a hunk outlined before a key acts on it.
            seen => {
                let undecided = seen.iter().filter(|hunk| review.verdict(**hunk).is_none()).min();
                review.go_on_to(
                    undecided.or(seen.iter().min()).copied().unwrap_or(review.current.get_untracked()),
                );
                // But what follows `c` is a comment, and none of its letters may be taken for a decision.
                if key == "c" {
                    press_on_hunk(review, &key);
                }
            }
        },
        _ => return,
    }
    event.prevent_default();
}

fn press_on_hunk(review: Review, key: &str) {
    let current = review.current.get_untracked();
    match key {
        "j" => review.go_to((current + 1).min(review.outline.hunk_count() - 1)),
        "k" => review.go_to(current.saturating_sub(1)),
        "c" => match review.with_hunk(current, |_, hunk| Pick::first_change(current, hunk)) {
            Some(pick) => review.go_to_line(pick, true),
            None => open_remark(review, current),
        },
        "e" => open_editor(review, current),
        "x" => {
            [false, true].into_iter().for_each(|is_below| review.unfold(current, is_below));
            review.show_change(current);
        }
        // One key too many must not change a decision.
        _ if review.verdict(current).is_some() && !review.may_change.get_value() => {
            review.go_on();
            review.is_past_end.set(review.undecided_from(0).is_none());
        }
        _ => {
            let is_first_verdict = review.verdict(current).is_none();
            review.decide(Edit::DecideAll(current..current + 1, key == "y"));
            if is_first_verdict {
                review.fold_if_done();
            }
            review.go_on();
        }
    }
}

/// Returns whether the key is one for picked lines.
fn press_on_lines(review: Review, pick: Pick, key: &str, extends: bool) -> bool {
    let moved = review.with_hunk(pick.hunk, |_, hunk| match key {
        "arrowdown" => Some(pick.moved(review.shown_bounds(pick.hunk, pick.side), 1, extends)),
        "arrowup" => Some(pick.moved(review.shown_bounds(pick.hunk, pick.side), -1, extends)),
        "arrowleft" => Some(pick.on_side(hunk, 0)),
        "arrowright" => Some(pick.on_side(hunk, 1)),
        _ => None,
    });
    match (moved, key) {
        (Some(moved), _) => review.go_to_line(moved, review.awaits_comment.get_untracked()),
        (_, "c" | "enter") => review.go_to_comment(pick.anchor()),
        (_, "escape") => review.pick.set(None),
        _ => return false,
    }
    true
}

/// The keys that matter now.
#[component]
pub(super) fn KeysLegend(review: Review) -> impl IntoView {
    let decide = [("y", Text::Accept), ("n", Text::Reject)];
    let keys = match review.outline.hunk_count() {
        1 => decide.to_vec(),
        _ => [&[("j", Text::Next), ("k", Text::Previous)], &decide[..], &[("u", Text::Undo)]].concat(),
    };
    let for_comment = || view! { <Legend keys=vec![("↑ ↓", Text::PickLines), ("abc", Text::TypeToComment), ("Esc", Text::Leave)] /> };
    view! {
        <When holds=move || !review.awaits_comment.get() || review.pick.read().is_none() fallback=for_comment>
            <Legend keys=keys.clone() />
        </When>
    }
}

/// All of them.
#[component]
pub(super) fn KeysMenu(review: Review) -> impl IntoView {
    let say = move |key, meaning| {
        view! { <span><kbd>{key}</kbd><span>{review.field.say(meaning)}</span></span> }.into_any()
    };
    let keys = move || {
        let plain = |pairs: &[(&'static str, Text)]| {
            pairs.iter().map(|(key, text)| say(*key, Message::from(*text))).collect_view()
        };
        view! {
            {plain(&[("j", Text::Next), ("k", Text::Previous), ("y", Text::Accept), ("n", Text::Reject), ("u", Text::Undo)])}
            {plain(&[("c", Text::Comment), ("↑ ↓", Text::PickLines), ("← →", Text::OtherSide), ("/", Text::Search)])}
            {review.is_editable.then(|| plain(&[("e", Text::EditHunk)]))}
            {(review.outline.file_count() > 1).then(|| plain(&[("f", Text::FilterFiles)]))}
            {review.with_spec(|spec| spec.files.iter().any(|file| file.source.is_some())).then(|| say("x", Text::ShowUnchanged.with("count", STEP)))}
        }
    };
    view! {
        <Menu is_open=review.shows_keys icon=LuKeyboard action="keys" emphasis=Emphasis::IconOnly label=review.field.say(Text::Keys)>
            <div class="ap-legend">{keys()}</div>
        </Menu>
    }
    .into_any()
}
