mod editor;

use askpanel_core::Term;
use askpanel_core::form::Input;
use askpanel_core::kinds::{Kind, TextFormat, TextSpec};
use askpanel_core::strings::{Message, Text};
use askpanel_ui::{Button, Emphasis, RequestText, TextArea, TextInput, live_text};
use icondata_lu::LuEye;
use leptos::prelude::*;

pub use self::editor::TEXT_EDITOR;
use super::hint::Hint;
use super::widget::{Interaction, Widget};
use crate::parts::{Addition, Part};
use crate::state::Field;

/// An `ask_text` that starts empty, and is no code.
pub const TEXT: Part = Part { css: &[], adds: &[Addition::Term(TextSpec::TERM), Addition::Widget(find)] };

/// A text's `pattern`, and the formats `email` and `uri`. They bring a regex engine.
pub const PATTERNS: Part = Part { css: &[], adds: &[Addition::Term(Term::PATTERNS)] };

fn find(kind: &Kind) -> Option<&dyn Widget> {
    let Kind::Text(spec) = kind else { return None };
    (!editor::needs_editor(spec)).then_some(spec)
}

fn placeholder(spec: &TextSpec) -> Option<String> {
    spec.placeholder.as_deref().or(spec.format.map(TextFormat::example)).map(String::from)
}

/// No `maxlength`: it counts UTF-16 units, and cuts pasted text without a word.
fn with_counter(field: Field, spec: &TextSpec, input: AnyView) -> AnyView {
    view! { {input} {spec.max_len.map(|max| view! { <Counter field max /> })} }.into_any()
}

impl Widget for TextSpec {
    fn control(&self, field: Field) -> AnyView {
        let placeholder = placeholder(self);
        let input = if self.secret {
            view! { <Secret field placeholder /> }.into_any()
        } else if self.has_lines() {
            view! { <Lines field placeholder /> }.into_any()
        } else {
            view! { <Line field placeholder /> }.into_any()
        };
        with_counter(field, self, input)
    }

    fn works_as_html(&self) -> bool {
        true
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        FreeText.show_value(field, input)
    }

    fn interaction(&self) -> Interaction {
        if self.has_lines() { Interaction::Multiline } else { Interaction::Direct }
    }

    fn as_entered(&self, _field: Field, guess: Input) -> Option<Input> {
        (self.has_lines() || !guess.text().contains(['\n', '\r'])).then_some(guess)
    }

    /// Few people read a regular expression, so it is folded away.
    fn explain(&self, field: Field, fault: &Message) -> Option<AnyView> {
        let is_about_form = matches!(fault.text, Text::TextFormat | Text::PatternHelp | Text::PatternUnmet);
        let rule = Text::TextPattern.with("pattern", self.pattern.as_ref().filter(|_| is_about_form)?);
        let folded = view! {
            <details class="ap-rule"><summary>{field.say(Text::PatternRule)}</summary>{field.say(rule)}</details>
        };
        Some(folded.into_any())
    }
}

/// Asks a type that this version does not know.
pub(crate) struct FreeText;

impl Widget for FreeText {
    fn control(&self, field: Field) -> AnyView {
        view! { <Lines field placeholder=None /> }.into_any()
    }

    fn show_value(&self, _field: Field, input: &Input) -> AnyView {
        view! { <RequestText class="ap-value" text=input.text().to_owned() /> }.into_any()
    }

    fn interaction(&self) -> Interaction {
        Interaction::Multiline
    }
}

#[component]
fn Line(field: Field, placeholder: Option<String>) -> impl IntoView {
    let node_ref = NodeRef::new();
    field.type_into(node_ref);
    view! {
        <TextInput
            node_ref
            value=move || field.with_input(|input| input.text().to_owned())
            on_input=move |text| field.set_input(Input::Text(text))
            attr:placeholder=placeholder
            attr:aria-labelledby=field.id("prompt")
            attr:aria-describedby=field.described_by()
            attr:aria-invalid=move || field.aria_invalid()
        />
    }
    .into_any()
}

#[component]
fn Lines(
    field: Field,
    placeholder: Option<String>,
    #[prop(default = "auto")] dir: &'static str,
    /// Makes the input from what the field holds.
    #[prop(default = |_, typed| typed)]
    to_input: fn(Field, String) -> String,
) -> impl IntoView {
    let node_ref = NodeRef::new();
    field.type_into(node_ref);
    let on_input = move |typed| field.set_input(Input::Text(to_input(field, typed)));
    view! {
        <TextArea
            node_ref
            dir
            value=move || field.with_input(|input| input.text().to_owned())
            on_input
            attr:placeholder=placeholder
            attr:aria-labelledby=field.id("prompt")
            attr:aria-describedby=field.described_by()
            attr:aria-invalid=move || field.aria_invalid()
        />
    }
    .into_any()
}

#[component]
fn Secret(field: Field, placeholder: Option<String>) -> impl IntoView {
    let (is_shown, set_shown) = signal(false);
    view! {
        <div class="ap-box">
            <Line
                field
                placeholder
                attr:spellcheck="false"
                attr:r#type=move || if is_shown.get() { "text" } else { "password" }
            />
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuEye
                label=field.say(Text::ShowSecret)
                pressed=is_shown
                on_press=move || set_shown.set(!is_shown.get())
            />
        </div>
    }
    .into_any()
}

#[component]
fn Counter(field: Field, max: usize) -> impl IntoView {
    let count = move || field.with_input(|input| input.text().chars().count());
    view! {
        <Hint field>
            <span class="ap-counter" data-over=move || { count() > max }>
                {live_text(move || field.say(Text::TextCount.with("count", count()).with("max", max)))}
            </span>
        </Hint>
    }
    .into_any()
}
