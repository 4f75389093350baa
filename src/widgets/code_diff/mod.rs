//! A review of hunks.

mod bar;
mod context;
mod earlier;
mod editor;
mod file;
mod gutter;
mod hunk;
mod keys;
mod line;
mod lines;
mod menus;
mod navigation;
mod notices;
mod outline;
mod pick;
mod pictures;
mod read_only;
mod state;
mod whole_file;

use askpanel_core::Answer;
use askpanel_core::form::Input;
use askpanel_core::kinds::{CodeDiffSpec, Kind, place};
use askpanel_core::strings::Text;
use askpanel_ui::browser::keys::on_idle_page;
use askpanel_ui::browser::{focus, observe, prerender, timer};
use askpanel_ui::{RequestText, When, WindowedList, css, effect, live_text, use_locale};
use leptos::prelude::*;

use self::bar::{Tools, restore_layout};
use self::earlier::{Unchanged, unplaced_threads};
use self::file::File;
pub(crate) use self::read_only::ReadOnlyLines;
use self::state::Review;
use super::widget::{Interaction, Widget};
use crate::parts::{Addition, AskSlot, PanelSlot, Part};
use crate::state::{Field, FocusRequest};

/// Two columns of some 55 characters.
const SIDE_BY_SIDE_FROM_PX: i32 = 960;

pub(crate) const LINES_CSS: &str = include_str!("lines.css");

/// An `ask_code_diff`.
pub const CODE_DIFF: Part = Part {
    css: &[include_str!("code_diff.css"), LINES_CSS, css::MENU, super::comments::CSS, css::SYNTAX],
    adds: &[
        Addition::Term(CodeDiffSpec::TERM),
        Addition::Widget(|kind| if let Kind::CodeDiff(spec) = kind { Some(spec) } else { None }),
        Addition::InAsk(AskSlot::Help, notices::cautions),
        Addition::InPanel(PanelSlot::BeforeSubmit, || notices::SendComments().into_any()),
    ],
};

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
        let note = |place: String, text: &str, class| {
            view! {
                <div class="ap-summary-note">
                    <span class="ap-code">{place}</span>
                    <RequestText class text=text.to_owned() />
                </div>
            }
        };
        let comments = self
            .comments(answer)
            .into_iter()
            .map(|comment| note(comment.place(), comment.text, "ap-remark-text"));
        let edits = [true, false].into_iter().flat_map(|are_accepted| {
            self.edits(answer, are_accepted).into_iter().map(move |(file, hunk, text)| {
                let outcome = if are_accepted {
                    String::new()
                } else {
                    format!(" · {}", use_locale().say(Text::SuggestedOnly))
                };
                note(place(file, hunk) + &outcome, text, "ap-remark-text ap-code")
            })
        });
        Some(comments.chain(edits).collect_view().into_any())
    }
}

#[component]
fn CodeDiff(review: Review) -> impl IntoView {
    let (field, round) = (review.field, review.field.round());
    field.on_focus_request(move |request| {
        if request == FocusRequest::Start {
            review.go_on_to(review.undecided_from(0).unwrap_or(review.current.get_untracked()));
        }
        request == FocusRequest::Start
    });
    let is_alone = round.is_alone();
    if is_alone {
        on_idle_page(move |event| keys::press(review, event));
    }

    // A chat's page is the host's to scroll.
    let keeps_place = is_alone && !round.is_in_chat();
    let bar_height = RwSignal::new(None);
    let known_size = StoredValue::new([0; 2]);
    let measure = move |was_in_sight: bool| {
        if let Some(bar) = focus::element_of(review.bar) {
            let width = focus::element_of(review.files).map_or(0, |files| files.client_width());
            let size = [width, bar.client_height()];
            let is_resized = std::mem::replace(&mut *known_size.write_value(), size) != size;
            review.has_room.set(width >= SIDE_BY_SIDE_FROM_PX);
            bar_height.set(Some(format!("{}px", bar.client_height())));
            let is_outlined =
                keeps_place || focus::element_of(review.files).is_some_and(|files| focus::is_within(&files));
            if is_resized && was_in_sight && is_outlined {
                review.show_current();
            }
        }
    };
    effect(move || {
        restore_layout(review);
        measure(false);
        if keeps_place {
            untrack(|| review.resume());
        }
        // Changing a size while sizes are being reported is an error.
        observe::size(&review.bar.get_untracked()?.into(), move || {
            let was_in_sight = review.is_in_sight.try_get_value() == Some(true);
            timer::after(0, move || measure(was_in_sight));
        })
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
            <div class="ap-bar" node_ref=review.bar><Tools review /><Unchanged review /></div>
            {unplaced_threads(review)}
            <div class="ap-files" node_ref=review.files>
                <When holds=move || is_prerendered || bar_height.read().is_some()>
                    <Files review />
                </When>
            </div>
            <span class="ap-unseen" aria-live="polite">{live_text(move || picked_in_words(review))}</span>
        </div>
    }
    .into_any()
}

/// For a screen reader: what a comment would be on, and the text of its last line.
fn picked_in_words(review: Review) -> Option<String> {
    let pick = review.pick.get()?;
    let name = if pick.side == 0 { Text::CommentOnOld } else { Text::CommentOn };
    let text = review.with_hunk(pick.hunk, |_, hunk| {
        Some(
            hunk.sides()[pick.side]
                .lines()
                .nth(pick.end.checked_sub(hunk.line_bounds(pick.side)[0])?)?
                .chars()
                .take(200)
                .collect::<String>(),
        )
    });
    let text = text.unwrap_or_default();
    Some(format!("{}: {text}", review.field.say(name.with("lines", pick.anchor().line_range()))))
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
