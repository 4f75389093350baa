//! The box for remarks on a document as a whole, and the two verdicts.

use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::Kind;
use askpanel_core::review::DocumentReview;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, timer};
use askpanel_ui::{Button, Emphasis, RequestText, TextArea, When};
use icondata_lu::{LuCheck, LuMessageSquareWarning};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::state::with_source;
use crate::state::{Field, FocusRequest};

/// The verdict and the comments, for the summary.
pub(in crate::widgets) fn show_verdict(field: Field, input: &Input) -> AnyView {
    let review = input.document().cloned().unwrap_or_default();
    let verdict = if review.approved == Some(true) { Text::Approved } else { Text::ChangesAsked };
    let verdict = review.mode.map_or(verdict, |mode| mode.to_text());
    let comments = review.comments.all().iter().cloned().map(|(anchor, text)| {
        let quote =
            (!anchor.quote.is_empty()).then(|| view! { <q class="ap-muted" dir="auto">{anchor.quote}</q> });
        view! { <div class="ap-summary-note">{quote}<RequestText class="ap-remark-text" text /></div> }
    });
    view! { <span class="ap-value">{field.say(verdict)}</span>{comments.collect_view()} }.into_any()
}

#[component]
fn Remarks(field: Field) -> impl IntoView {
    let edited = Memo::new(move |_| field.with_input(|input| input.document()?.edited.clone()));
    let whole = Memo::new(move |_| {
        edited.track();
        untrack(|| with_source(field, DocumentReview::whole))
    });
    let text = move || {
        let whole = whole.get();
        field.with_input(|input| {
            input.document().map_or("", |review| review.comments.text_at(&whole)).to_owned()
        })
    };
    view! {
        <TextArea
            value=text
            on_input=move |text| field.edit(Edit::Comment(whole.get(), text))
            attr:data-remarks=field.position()
            attr:rows="1"
            attr:aria-label=field.say(Text::OverallComment)
            attr:placeholder=field.say(Text::OverallComment)
        />
    }
}

/// The box may be in the widget or in the footer.
pub(super) fn focus_remarks(field: Field) {
    timer::after_render(move || {
        let form = focus::element_of(field.round().landmarks().form);
        let found = form
            .and_then(|form| form.query_selector(&format!("[data-remarks='{}']", field.position())).ok()?);
        focus::now(found.map(JsCast::unchecked_into));
    });
}

/// What stands below a document. Among other asks, a verdict is one more answer, and Submit sends it.
#[component]
pub(in crate::widgets) fn Verdict(field: Field) -> impl IntoView {
    if field.round().sending_controls().is_some() {
        // A closed round has no footer, and what was typed there must still show.
        return view! { <When holds=move || field.round().phase().is_closed()><Remarks field /></When> }
            .into_any();
    }
    let approve = NodeRef::new();
    field.on_focus_request(move |request| {
        request == FocusRequest::Start && focus::now(focus::element_of(approve))
    });
    let button = move |label: Text, action, icon, approves: bool, node_ref| {
        let pressed = move || {
            field.with_input(|input| input.document().and_then(|review| review.approved) == Some(approves))
        };
        view! { <Button icon action label=field.say(label) pressed node_ref on_press=move || field.edit(Edit::Approve(approves)) /> }.into_any()
    };
    view! {
        <div class="ap-verdict">
            <Remarks field />
            {button(Text::Approve, "accept", LuCheck, true, approve)}
            {button(Text::AskForChanges, "reject", LuMessageSquareWarning, false, NodeRef::new())}
        </div>
    }
    .into_any()
}

/// For a document that is all that is asked. One press sends.
#[component]
pub(super) fn SendingControls(field: Field) -> impl IntoView {
    let (round, send_back) = (field.round(), NodeRef::new());
    // A key that was meant for something else must not approve.
    field.on_focus_request(move |request| {
        request == FocusRequest::Start && focus::now(focus::element_of(send_back))
    });
    let button = move |label: Text, emphasis, verdict: Edit, node_ref| {
        let action = if verdict == Edit::Approve(false) { "send-back" } else { "approve" };
        let send = move || {
            field.edit(verdict.clone());
            round.submit();
        };
        let (label, disabled) = (field.say(label), move || round.phase().is_sending());
        view! { <Button emphasis action label disabled node_ref ignores_double_click=true on_press=send attr:part=(emphasis == Emphasis::Primary).then_some("submit") /> }.into_any()
    };
    let modes = field
        .with_ask(|ask| if let Kind::Document(spec) = &ask.kind { spec.modes.clone() } else { Vec::new() });
    let mut approvals = Vec::from_iter(modes.iter().map(|mode| (mode.to_text(), Edit::ApproveIn(*mode))));
    if approvals.is_empty() {
        approvals.push((Text::Approve, Edit::Approve(true)));
    }
    // The first mode is the primary button, which stands last.
    let approvals = approvals.into_iter().enumerate().rev().map(|(at, (label, verdict))| {
        button(label, if at == 0 { Emphasis::Primary } else { Emphasis::Normal }, verdict, NodeRef::new())
    });
    view! {
        <div class="ap-sending">
            <Remarks field />
            <div class="ap-buttons" data-modes={modes.len() > 1}>
                {button(Text::AskForChanges, Emphasis::Normal, Edit::Approve(false), send_back)}
                {approvals.collect_view()}
            </div>
        </div>
    }
}
