//! A document to read, comment on and approve.

mod bar;
mod block;
mod editor;
mod edits;
mod navigation;
mod selection;
mod state;
mod text;
mod verdict;

use askpanel_core::form::Input;
use askpanel_core::kinds::DocumentSpec;
use askpanel_core::strings::Text;
use askpanel_diff::changes_between;
use askpanel_ui::browser::keys;
use askpanel_ui::{Changes, Keyed, When, css};
use leptos::prelude::*;

use self::bar::Bar;
use self::editor::SourceEditor;
use self::state::{Reading, with_spec};
use self::text::DocumentText;
use self::verdict::SendingControls;
pub(super) use self::verdict::{Verdict, show_verdict};
use super::comments::threads;
use super::hint::Hint;
use super::widget::{Interaction, Widget, widget_of_type};
use crate::parts::Part;
use crate::state::Field;

pub(super) const VERDICT_CSS: &str = include_str!("verdict.css");

/// An `ask_document`.
pub const DOCUMENT: Part = Part {
    css: &[
        css::MARKDOWN,
        css::CHANGES,
        css::MENU,
        super::comments::CSS,
        include_str!("document.css"),
        include_str!("text.css"),
        VERDICT_CSS,
        css::SYNTAX,
    ],
    adds: widget_of_type!(Document(DocumentSpec)),
};

impl Widget for DocumentSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <Document reading=Reading::new(field) /> }.into_any()
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        let edited = input.document().and_then(|review| review.edited.as_ref());
        let edits =
            edited.into_iter().flat_map(|edited| changes_between(&self.markdown, edited)).map(|(_, edit)| {
                let [before, after] = edit.sides().map(|text| text.trim_end().to_owned());
                view! { <div class="ap-summary-note"><Changes before after /></div> }
            });
        view! { {show_verdict(field, input)}{edits.collect_view()} }.into_any()
    }

    fn interaction(&self) -> Interaction {
        Interaction::Review
    }

    fn sending_controls(&self) -> Option<fn(Field) -> AnyView> {
        Some(|field| view! { <SendingControls field /> }.into_any())
    }
}

#[component]
fn Document(reading: Reading) -> impl IntoView {
    let (field, round) = (reading.field, reading.field.round());
    // Arrows scroll the page until a block has focus.
    keys::on_idle_page(move |event| {
        if event.key().len() == 1 && (round.is_alone() || reading.selected().is_some()) {
            reading.press(event);
        }
    });
    reading.resume();
    let on_the_whole =
        with_spec(field, |spec| threads(field, spec.threads.iter().filter(|thread| thread.lines.is_none())));
    view! {
        <div class="ap-review ap-document" data-alone=round.is_alone() on:keydown=move |event| reading.press(&event)>
            <Bar reading />
            <Hint field>{field.say(Text::DocumentHint)}</Hint>
            {on_the_whole}
            <When holds=move || !reading.is_editing.get() fallback=move || view! { <SourceEditor reading /> }>
                <Keyed key=move || reading.shown.get() view=move |rendering| view! { <DocumentText reading rendering /> }.into_any() />
            </When>
            <Verdict field />
        </div>
    }
    .into_any()
}
