//! A review of hunks.

mod bar;
mod file;
mod hunk;
mod keys;
mod line;
mod lines;
mod outline;
mod review;

use askpanel_core::Answer;
use askpanel_core::internal::{Input, Text, place};
use askpanel_core::kinds::CodeDiffSpec;
use leptos::prelude::*;

use self::bar::Tools;
use self::file::File;
use self::review::Review;
use super::widget::{Interaction, Widget};
use crate::browser::keys::on_idle_page;
use crate::browser::{focus, observe, prerender, scroll, timer};
use crate::state::{Field, FocusRequest};
use crate::ui::{RequestText, WindowedList};

/// Two columns of some 55 characters.
const SIDE_BY_SIDE_FROM_PX: i32 = 960;

impl Widget for CodeDiffSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <CodeDiff review=Review::new(field, self) /> }.into_any()
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        let counts =
            Text::HunksSummary.with("accepted", input.count(true)).with("rejected", input.count(false));
        view! { <span class="ap-value">{field.say(counts)}</span> }.into_any()
    }

    fn interaction(&self) -> Interaction {
        Interaction::Review
    }

    fn show_remarks(&self, answer: &Answer) -> Option<AnyView> {
        let remarks = self.remarks(answer).map(|(file, hunk, remark)| {
            view! {
                <div class="ap-summary-note">
                    <span class="ap-code">{place(file, hunk)}</span>
                    <RequestText class="ap-remark-text" text=remark.to_owned() />
                </div>
            }
        });
        Some(remarks.collect_view().into_any())
    }
}

#[component]
fn CodeDiff(review: Review) -> impl IntoView {
    let (field, round) = (review.field, review.field.round());
    field.on_focus_request(move |request| {
        if request == FocusRequest::Start {
            review.resume();
        }
        request == FocusRequest::Start
    });
    let is_alone = round.owns_page() && round.ask_count() == 1;
    if is_alone {
        on_idle_page(move |event| keys::press(review, event));
    }

    let bar_height = RwSignal::new(None);
    let measure = move || {
        if let Some(bar) = focus::element_of(review.bar) {
            let width = focus::element_of(review.files).map_or(0, |files| files.client_width());
            review.has_room.set(width >= SIDE_BY_SIDE_FROM_PX);
            bar_height.set(Some(format!("{}px", bar.client_height())));
        }
    };
    // After a reload. A chat's page is the host's to scroll.
    let resumes = is_alone && !round.is_in_chat() && review.current.get_untracked() > 0;
    Effect::new(move |_| {
        measure();
        if resumes {
            scroll::prevent_restoration();
            untrack(|| review.resume());
        }
        // Changing a size while sizes are being reported is an error.
        observe::size(&review.bar.get_untracked()?.into(), move || timer::after(0, measure))
    });
    // In a browser the lines wait for the width, which is known before the first paint.
    let is_prerendered = prerender::is_active();

    view! {
        <div
            class="ap-review"
            data-large=review.is_large
            data-alone=is_alone
            data-wraps=move || review.wraps.get()
            style=("--ap-bar-height", move || bar_height.get())
            on:keydown=move |event| keys::press(review, &event)
        >
            <div class="ap-bar" node_ref=review.bar><Tools review /></div>
            <div class="ap-files" node_ref=review.files>
                <Show when=move || is_prerendered || bar_height.read().is_some()>
                    <Files review />
                </Show>
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn Files(review: Review) -> impl IntoView {
    view! {
        <WindowedList
            range=0..review.outline.file_count()
            heights=review.outline.file_heights
            is_windowed=review.is_large
            is_pinned=move |files| review.is_pinned(review.outline.hunks_in(files))
            item=move |file| view! { <File review file /> }.into_any()
        />
    }
}
