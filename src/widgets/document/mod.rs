//! A document to read, comment on and approve.

mod bar;
mod block;
mod reading;

use askpanel_core::internal::{DocumentReview, Edit, Input, Text};
use askpanel_core::kinds::DocumentSpec;
use icondata_lu::{LuCheck, LuMessageSquareWarning};
use leptos::html;
use leptos::prelude::*;

use self::bar::Bar;
use self::block::{Blocks, EditedBlocks};
use self::reading::Reading;
use super::hint::Hint;
use super::widget::{Interaction, Widget};
use crate::browser::focus;
use crate::state::{Field, FocusRequest};
use crate::ui::{Button, Keyed, RequestText, TextArea};

impl Widget for DocumentSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <Document reading=Reading::new(field) /> }.into_any()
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
fn Document(reading: Reading) -> impl IntoView {
    let (field, approve) = (reading.field, NodeRef::<html::Button>::new());
    field.on_focus_request(move |request| {
        request == FocusRequest::Start && focus::now(focus::element_of(approve))
    });
    let text = move || reading.with_text(str::to_owned);
    let editor = move || {
        let (on_input, node_ref) = (move |text| field.edit(Edit::Rewrite(0, Some(text))), NodeRef::new());
        focus::after_render(node_ref);
        view! { <div class="ap-monospaced ap-source"><TextArea node_ref value=text on_input attr:aria-label=field.say(Text::EditSource) /></div> }
    };
    view! {
        <div class="ap-review ap-document" data-alone=field.round().owns_page() && field.round().ask_count() == 1>
            <Bar reading />
            <Hint field>{field.say(Text::DocumentHint)}</Hint>
            <Show when=move || !reading.is_editing.get() fallback=editor>
                <Keyed key=move || reading.edited.get() view=move |_| view! { <Blocks reading /> }.into_any() />
            </Show>
            <Verdict reading approve />
        </div>
    }
    .into_any()
}

#[component]
fn Verdict(reading: Reading, approve: NodeRef<html::Button>) -> impl IntoView {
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
