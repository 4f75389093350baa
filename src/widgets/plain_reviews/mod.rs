//! A diff and a document with just what it takes to answer them, for an engine that has no room for their widgets.

use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::{CodeDiffSpec, DocumentSpec, Kind, place};
use askpanel_core::strings::Text;
use askpanel_diff::{Change, lines};
use askpanel_markdown::Document;
use askpanel_ui::browser::focus;
use askpanel_ui::{Button, LongList, Markdown, TextArea, css};
use leptos::prelude::*;
use ref_cast::RefCast;
use wasm_bindgen::JsCast;

use super::document::{self, Verdict};
use super::widget::{Interaction, Widget};
use crate::parts::{Addition, Part};
use crate::state::{Field, FocusRequest};

/// An `ask_code_diff` and an `ask_document`, with no edits and no comments on lines.
pub const PLAIN_REVIEWS: Part = Part {
    css: &[css::MARKDOWN, css::SYNTAX, document::VERDICT_CSS, include_str!("plain_reviews.css")],
    adds: &[
        Addition::Term(CodeDiffSpec::TERM),
        Addition::Term(DocumentSpec::TERM),
        Addition::Widget(|kind| {
            if let Kind::CodeDiff(spec) = kind { Some(PlainDiff::ref_cast(spec)) } else { None }
        }),
        Addition::Widget(|kind| {
            if let Kind::Document(spec) = kind { Some(PlainDocument::ref_cast(spec)) } else { None }
        }),
    ],
};

#[derive(RefCast)]
#[repr(transparent)]
struct PlainDiff(CodeDiffSpec);

#[derive(RefCast)]
#[repr(transparent)]
struct PlainDocument(DocumentSpec);

impl Widget for PlainDiff {
    fn control(&self, field: Field) -> AnyView {
        let places = self
            .0
            .files
            .iter()
            .enumerate()
            .flat_map(|(at, file)| (0..file.hunks.len()).map(move |hunk| [at, hunk]));
        let places = Vec::from_iter(places);
        field.on_focus_request(move |request| {
            let undecided = || {
                focus::element_of(field.control())?
                    .query_selector("[data-hunk-id]:not(:has([aria-pressed=true])) button")
                    .ok()?
            };
            request == FocusRequest::Start && focus::now(undecided().map(JsCast::unchecked_into))
        });
        let decide_rest = move |label: Text, accepts: bool| {
            view! { <Button label=field.say(label) on_press=move || field.edit(Edit::DecideRest(accepts)) /> }
                .into_any()
        };
        let rest = (places.len() > 1).then(|| view! { <div class="ap-buttons">{decide_rest(Text::AcceptRest, true)}{decide_rest(Text::RejectRest, false)}</div> });
        let keys = Vec::from_iter(0..places.len());
        let item = move |position: usize| {
            view! { <PlainHunk field position place_in_files=places[position] /> }.into_any()
        };
        view! { <LongList keys item />{rest} }.into_any()
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        self.0.show_value(field, input)
    }

    fn show_remarks(&self, answer: &askpanel_core::Answer) -> Option<AnyView> {
        self.0.show_remarks(answer)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Review
    }
}

#[component]
fn PlainHunk(field: Field, position: usize, place_in_files: [usize; 2]) -> impl IntoView {
    let (id, name, lines) = field.with_ask(|ask| {
        let Kind::CodeDiff(spec) = &ask.kind else { unreachable!("a hunk is of a diff") };
        let file = &spec.files[place_in_files[0]];
        let hunk = &file.hunks[place_in_files[1]];
        let line = |line: askpanel_diff::Line| {
            let change = match line.change {
                Change::Kept => None,
                Change::Removed => Some("removed"),
                Change::Added => Some("added"),
            };
            view! { <div data-change=change>{line.unified(hunk)}</div> }
        };
        (hunk.id.clone(), place(file, hunk), Vec::from_iter(lines(hunk).into_iter().map(line)))
    });
    // A draft may have these from the full widget, and they would be sent.
    let written = untrack(|| {
        field.with_entry(|entry| {
            let comments = entry.review.comments.all().iter().filter(|(anchor, _)| anchor.hunk == position);
            let comments = comments.map(|(anchor, text)| {
                (field.say(Text::CommentOn.with("lines", anchor.line_range())), text.clone())
            });
            Vec::from_iter(comments.chain(
                entry.review.rewrite(position).map(|text| (field.say(Text::YourVersion), text.to_owned())),
            ))
        })
    });
    let written = written
        .into_iter()
        .map(|(name, text)| view! { <div class="ap-plain-lines">{format!("{name}\n{text}")}</div> })
        .collect_view();
    let verdict = move |label: Text, accepts: bool| {
        let pressed = move || field.with_input(|input| input.verdict(position) == Some(accepts));
        view! { <Button label=field.say(label) pressed on_press=move || field.edit(Edit::Decide(position, accepts)) /> }.into_any()
    };
    view! {
        <div class="ap-plain-hunk" role="group" aria-label=name.clone() data-hunk-id=id>
            <div class="ap-code">{name.clone()}</div>
            <div class="ap-plain-lines" dir="ltr">{lines}</div>
            {written}
            <div class="ap-buttons">{verdict(Text::Accept, true)}{verdict(Text::Reject, false)}</div>
            <TextArea
                value=move || field.with_entry(|entry| entry.remark(position).to_owned())
                on_input=move |text| field.edit(Edit::Remark(position, text))
                attr:rows="1"
                attr:aria-label=field.say(Text::Remark)
                attr:placeholder=field.say(Text::Remark)
            />
        </div>
    }
}

impl Widget for PlainDocument {
    fn control(&self, field: Field) -> AnyView {
        let document = Document::parse(self.0.text(&field.shown_input()));
        view! { <Markdown document /><Verdict field /> }.into_any()
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        document::show_verdict(field, input)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Review
    }

    fn sending_controls(&self) -> Option<fn(Field) -> AnyView> {
        self.0.sending_controls()
    }
}
