//! A document to read, comment on and approve.

mod bar;
mod block;
mod state;

use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::DocumentSpec;
use askpanel_core::review::DocumentReview;
use askpanel_core::strings::Text;
use askpanel_diff::with_line_feeds;
use askpanel_ui::browser::{focus, timer};
use askpanel_ui::{Button, Keyed, RequestText, TextArea, When, css};
use icondata_lu::{LuCheck, LuMessageSquareWarning};
use leptos::html;
use leptos::prelude::*;

use self::bar::Bar;
use self::block::{Blocks, EditedBlocks};
use self::state::DocumentState;
use super::comments::leaves_box;
use super::hint::Hint;
use super::widget::{Interaction, Widget, widget_of_type};
use crate::parts::Part;
use crate::state::{Field, FocusRequest};

/// An `ask_document`.
pub const DOCUMENT: Part = Part {
    css: &[
        css::MARKDOWN,
        css::CHANGES,
        css::MENU,
        super::comments::CSS,
        include_str!("document.css"),
        css::SYNTAX,
    ],
    adds: widget_of_type!(Document(DocumentSpec)),
};

impl Widget for DocumentSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <Document reading=DocumentState::new(field) /> }.into_any()
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        let review = input.document().cloned().unwrap_or_default();
        let verdict = if review.approved == Some(true) { Text::Approved } else { Text::ChangesAsked };
        let comments = review.comments.all().iter().cloned().map(|(anchor, text)| {
            let quote = (!anchor.quote.is_empty())
                .then(|| view! { <q class="ap-muted" dir="auto">{anchor.quote}</q> });
            view! { <div class="ap-summary-note">{quote}<RequestText class="ap-remark-text" text /></div> }
        });
        let edited = review
            .edited
            .as_ref()
            .map(|edited| view! { <EditedBlocks before=self.markdown.clone() after=edited.to_string() /> });
        view! { <span class="ap-value">{field.say(verdict)}</span>{comments.collect_view()}{edited} }
            .into_any()
    }

    fn interaction(&self) -> Interaction {
        Interaction::Review
    }
}

#[component]
fn Document(reading: DocumentState) -> impl IntoView {
    let (field, approve) = (reading.field, NodeRef::<html::Button>::new());
    field.on_focus_request(move |request| {
        request == FocusRequest::Start && focus::now(focus::element_of(approve))
    });
    view! {
        <div class="ap-review ap-document" data-alone=field.round().is_alone()>
            <Bar reading />
            <Hint field>{field.say(Text::DocumentHint)}</Hint>
            <When holds=move || !reading.is_editing.get() fallback=move || view! { <SourceEditor reading /> }>
                <Keyed key=move || reading.edited.get() view=move |_| view! { <Blocks reading /> }.into_any() />
            </When>
            <Verdict reading approve />
        </div>
    }
    .into_any()
}

/// It opens at the block that was being read, and closes at the one that was edited.
#[component]
fn SourceEditor(reading: DocumentState) -> impl IntoView {
    let (field, node_ref) = (reading.field, NodeRef::<html::Textarea>::new());
    node_ref.on_load(move |area| {
        let start =
            reading.all_blocks().get(reading.current.get_untracked()).map_or(0, |block| block.range.start);
        let caret =
            untrack(|| reading.with_text(|text| with_line_feeds(&text[..start]).encode_utf16().count()))
                as u32;
        timer::after_render(move || {
            let _ = area.set_selection_range(caret, caret);
            focus::now(Some(area.into()));
        });
    });
    let on_input = move |text: String| {
        let caret = node_ref.get_untracked().and_then(|area| area.selection_start().ok()?).unwrap_or(0);
        let line =
            1 + text.encode_utf16().take(caret as usize).filter(|unit| *unit == u16::from(b'\n')).count();
        field.edit(Edit::Rewrite(0, Some(text)));
        reading.edited_line.set_value(Some(line));
    };
    view! {
        <div class="ap-monospaced ap-source" on:keydown=move |event| if leaves_box(&event) { reading.stop_editing() }>
            <TextArea node_ref value=move || reading.with_text(str::to_owned) on_input attr:aria-label=field.say(Text::EditSource) />
        </div>
    }
    .into_any()
}

#[component]
fn Verdict(reading: DocumentState, approve: NodeRef<html::Button>) -> impl IntoView {
    let field = reading.field;
    let whole = Memo::new(move |_| reading.with_text(DocumentReview::whole));
    let button = move |label: Text, action, icon, approves: bool, node_ref| {
        let pressed = move || {
            field.with_input(|input| input.document().and_then(|review| review.approved) == Some(approves))
        };
        view! { <Button icon action label=field.say(label) pressed node_ref on_press=move || field.edit(Edit::Approve(approves)) /> }.into_any()
    };
    view! {
        <div class="ap-verdict">
            <TextArea
                node_ref=reading.overall
                value=move || reading.commenting.text_at(&whole.read())
                on_input=move |text| field.edit(Edit::Comment(whole.get(), text))
                attr:aria-label=field.say(Text::OverallComment)
                attr:placeholder=field.say(Text::OverallComment)
            />
            {button(Text::Approve, "accept", LuCheck, true, approve)}
            {button(Text::AskForChanges, "reject", LuMessageSquareWarning, false, NodeRef::new())}
        </div>
    }
    .into_any()
}
