//! What every ask has around its widget: prompt, suggestion, errors, note, Skip and Later.

use askpanel_core::internal::{Edit, Ending, Mark, Outcome, Text, reveal};
use askpanel_core::kinds::Kind;
use askpanel_core::{Ask, Span};
use icondata_lu::{LuCircleAlert, LuExternalLink, LuSparkles};
use leptos::prelude::*;
use web_sys::Event;

use super::Field;
use super::surface::accent;
use crate::browser::{focus, timer};
use crate::ui::{
    Button, Emphasis, Shape, as_one, block, icon, markdown, maybe, request_text, show, span, tag, text_box,
    watch,
};
use crate::widgets;

pub(super) fn ask(field: Field, width: Span) -> AnyView {
    as_one(&|| group(field, width))
}

fn group(field: Field, width: Span) -> AnyView {
    let set = field.round.set();
    let ask = &set.asks()[field.index];
    let accent = accent(ask.meta.accent.as_ref());
    let status = move || {
        Some(field.entry(|entry| match entry.outcome {
            _ if entry.fault().is_some() || !entry.refusals.is_empty() => "invalid",
            Outcome::Marked(_) => "marked",
            Outcome::Answered(_) => "answered",
            Outcome::Open | Outcome::Invalid(_) => "open",
        }))
    };
    let note_is_open = RwSignal::new(untrack(|| field.entry(|entry| !entry.note.is_empty())));
    let parts = vec![
        request_text("ap-chip", ask.meta.header.as_deref()),
        heading(field, ask),
        maybe(ask.help.as_deref().map(|help| field.text_part("div", "help").text(help))),
        maybe(ask.meta.details.as_deref().map(details)),
        maybe(ask.meta.link.as_deref().map(|url| link(field, url))),
        block("ap-control", vec![widgets::widget(field, &ask.kind)]),
        errors(field),
        suggestion(field, &ask.kind),
        show(move || note_is_open.get(), move || note(field)),
        actions(field, ask, note_is_open),
    ];
    tag("div", "ap-ask")
        .with("part", "ask")
        .with("id", &field.id("ask"))
        .with("role", if widgets::is_radio_group(&ask.kind) { "radiogroup" } else { "group" })
        .with("aria-labelledby", &field.id("prompt"))
        .with("aria-describedby", &field.description())
        .with_some(
            "tabindex",
            (field.round.step().is_some()
                && (widgets::has_choices(&ask.kind) || matches!(ask.kind, Kind::CodeDiff(_))))
            .then_some("-1"),
        )
        .with("data-ask-id", &ask.id)
        .with("data-span", width.as_str())
        .with_live("data-status", status)
        .with_flag("data-accent", accent.is_some())
        .with_style("--ap-asked-accent", accent)
        .on("focusout", move |_: &Event| on_leave(field))
        .holding(parts)
}

fn on_leave(field: Field) {
    let Some(root) = field.round.element() else { return };
    let selector = format!("#{} .ap-control:focus-within", field.id("ask"));
    let scope = root.clone();
    let leave = move || {
        // Switching to another window, to look something up, is not moving on.
        if matches!(scope.query_selector(&selector), Ok(None)) && document().has_focus().unwrap_or(true) {
            field.edit(Edit::Leave);
        }
    };
    focus::after_release(root, Box::new(leave));
}

/// A park's one field may be empty, which is not to say that it is optional.
fn is_optional(field: Field, ask: &Ask) -> bool {
    let is_park = field.round.set().is_dialog() && field.round.set().meta().mode.is_some();
    !ask.required && !is_park
}

fn heading(field: Field, ask: &Ask) -> AnyView {
    let optional = is_optional(field, ask).then(|| span("ap-optional", field.say(Text::Optional)));
    let prompt = field.text_part("span", "prompt").with("part", "prompt").text(&ask.prompt);
    block("ap-heading", vec![prompt, maybe(optional)])
}

fn details(text: &str) -> AnyView {
    block("ap-details", vec![markdown(text)])
}

/// It shows its address, as the person must see where it leads.
fn link(field: Field, url: &str) -> AnyView {
    let on_click = move |_: &Event| {
        if field.round.set().is_dialog() {
            // Later, as a link that is inert or gone by then does not open.
            timer::after(0, move || field.round.end(Some(Ending::Opened)));
        }
    };
    tag("a", "ap-button ap-normal ap-outlink")
        .with("href", url)
        .with("target", "_blank")
        .with("rel", "noopener noreferrer")
        .on("click", on_click)
        .holding(vec![icon(LuExternalLink), span("ap-code", reveal(url))])
}

fn errors(field: Field) -> AnyView {
    let texts = move || {
        let (fault, refusals) = field.entry(|entry| (entry.fault(), entry.refusals.clone()));
        fault.map(|fault| widgets::word_fault(field, fault)).into_iter().chain(refusals).collect::<Vec<_>>()
    };
    let line = |text: String| block("ap-error", vec![icon(LuCircleAlert), request_text("", Some(&text))]);
    let lines = watch(
        move || texts().concat(),
        move |_| texts().into_iter().map(line).collect::<Vec<_>>().into_any(),
    );
    tag("div", "").with("id", &field.id("error")).with("aria-live", "polite").holding(vec![lines])
}

fn suggestion(field: Field, kind: &Kind) -> AnyView {
    let guess = untrack(|| field.round.form(|form| form.suggestion(field.index).cloned()));
    let Some(guess) = guess.and_then(|guess| widgets::as_entered(field, kind, guess)) else {
        return ().into_any();
    };
    let value = widgets::shown_value(field, kind, &guess);
    let taken = guess.clone();
    let take =
        Button::new(Emphasis::Normal, field.say(Text::UseSuggestion), move || field.set(taken.clone()))
            .described_by(field.id("guess"))
            .disabled(move || field.entry(|entry| entry.mark.is_none() && entry.input == guess));
    let label = span("ap-muted", field.say(Text::Suggested));
    let suggested = tag("div", "ap-suggested").with("id", &field.id("guess")).holding(vec![label, value]);
    block("ap-suggestion", vec![icon(LuSparkles), suggested, take.view()])
}

fn note(field: Field) -> AnyView {
    let text = move || field.entry(|entry| entry.note.clone());
    let note = text_box(Shape::Lines, text, move |note| field.edit(Edit::Note(note)))
        .with("aria-label", &field.say(Text::Note))
        .with("placeholder", &field.say(Text::NotePlaceholder));
    block("ap-note", vec![note.view()])
}

fn actions(field: Field, ask: &Ask, note_is_open: RwSignal<bool>) -> AnyView {
    let toggle = |text: Text, mark: Mark| {
        Button::new(Emphasis::Quiet, field.say(text), move || field.edit(Edit::Toggle(mark)))
            .pressed(move || field.entry(|entry| entry.mark == Some(mark)))
            .view()
    };
    if field.round.set().is_dialog() {
        return block(
            "ap-actions",
            is_optional(field, ask).then(|| toggle(Text::Skip, Mark::Skip)).into_iter().collect(),
        );
    }
    let mut actions = vec![toggle(Text::Skip, Mark::Skip)];
    if !ask.required {
        actions.push(toggle(Text::Later, Mark::Later));
    }
    let add_note = move || {
        note_is_open.set(true);
        field.focus("> .ap-note textarea");
    };
    actions.push(Button::new(Emphasis::Quiet, field.say(Text::AddNote), add_note).action("note").view());
    block("ap-actions", actions)
}
