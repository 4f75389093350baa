//! What the last review came to: its verdicts on hunks that are unchanged, and its comments.

use std::collections::HashMap;

use askpanel_core::form::Edit;
use askpanel_core::kinds::CodeDiffSpec;
use askpanel_core::review::Thread;
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis};
use icondata_lu::LuCheck;
use leptos::prelude::*;

use super::state::{Review, Toggle};
use crate::widgets::comments::threads;

/// By the position of their hunk. Those whose hunk is not in the review have none.
pub(super) type Threads = HashMap<Option<usize>, Vec<Thread>>;

pub(super) fn threads_by_hunk(spec: &CodeDiffSpec) -> Threads {
    let hunks = spec.hunks().enumerate().take_while(|_| !spec.threads.is_empty());
    let positions: HashMap<&str, usize> = hunks.map(|(at, hunk)| (hunk.id.as_str(), at)).collect();
    let mut threads = Threads::new();
    for thread in &spec.threads {
        threads
            .entry(thread.hunk.as_deref().and_then(|id| positions.get(id).copied()))
            .or_default()
            .push(thread.clone());
    }
    threads
}

impl Review {
    pub(super) fn threads_at(self, hunk: Option<usize>) -> Vec<Thread> {
        self.threads.read_value().get(&hunk).cloned().unwrap_or_default()
    }

    /// The verdict of the last review on a hunk, if it is unchanged.
    pub(super) fn earlier_verdict(self, hunk: usize) -> Option<bool> {
        self.with_spec(|spec| spec.earlier_verdicts[hunk])
    }

    /// Whether a hunk's lines are put away, as they were accepted before, and nothing has been said about them.
    pub(super) fn is_put_away(self, hunk: usize) -> bool {
        self.earlier_verdict(hunk) == Some(true)
            && !self.shows_everything.get()
            && !self.is_on(Toggle::TakenOut(hunk))
            && !self.threads.read_value().contains_key(&Some(hunk))
            && !self.has_words(hunk)
    }

    fn show_everything(self, shows: bool) {
        self.shows_everything.set(shows);
        let was_accepted =
            |file: &usize| self.outline.hunks_of(*file).all(|hunk| self.earlier_verdict(hunk) == Some(true));
        for file in (0..self.outline.file_count()).filter(was_accepted) {
            let is_folded = self.outline.hunks_of(file).all(|hunk| self.is_put_away(hunk));
            self.turn(Toggle::FoldedFile(file), is_folded);
        }
    }
}

/// The badge of a hunk or a file that has not changed since the last review.
pub(super) fn earlier_badge(review: Review, verdict: Option<bool>) -> Option<AnyView> {
    let text = if verdict? { Text::AcceptedBefore } else { Text::RejectedBefore };
    Some(view! { <span class="ap-badge">{review.field.say(text)}</span> }.into_any())
}

pub(super) fn unplaced_threads(review: Review) -> Vec<AnyView> {
    threads(review.field, &review.threads_at(None))
}

/// A row of the bar, in a review that has hunks which were accepted before.
#[component]
pub(super) fn Unchanged(review: Review) -> impl IntoView {
    let (field, total) = (review.field, review.outline.hunk_count());
    let hunks = Vec::from_iter((0..total).filter(|hunk| review.earlier_verdict(*hunk) == Some(true)));
    let count = Some(hunks.len()).filter(|count| *count > 0)?;
    let are_decided =
        move || field.with_input(|input| hunks.iter().all(|hunk| input.verdict(*hunk).is_some()));
    let row = view! {
        <div class="ap-row ap-unchanged">
            <span>{field.say(Text::UnchangedSince.with("count", count).with("total", total))}</span>
            <div class="ap-buttons">
                <Button
                    emphasis=Emphasis::Quiet
                    label=field.say(Text::ShowEverything)
                    pressed=review.shows_everything
                    on_press=move || review.show_everything(!review.shows_everything.get())
                />
                <Button icon=LuCheck label=field.say(Text::AcceptAgain) disabled=are_decided on_press=move || review.decide(Edit::AcceptAgain) />
            </div>
        </div>
    };
    Some(row.into_any())
}
