use askpanel_core::Ask;
use askpanel_core::internal::{Input, Text, with_line_ends_of};
use askpanel_core::kinds::{TextFormat, TextSpec};
use icondata_lu::LuEye;
use leptos::prelude::*;

use super::hint::Hint;
use super::widget::{Interaction, Widget};
use crate::state::Field;
use crate::ui::{Button, Changes, Emphasis, RequestText, TextArea, TextInput};

impl Widget for TextSpec {
    fn control(&self, field: Field) -> AnyView {
        let placeholder =
            self.placeholder.as_deref().or(self.format.map(TextFormat::example)).map(String::from);
        let input = if self.secret {
            view! { <Secret field placeholder /> }.into_any()
        } else if cfg!(feature = "extensions") && self.is_code() {
            view! { <div class="ap-monospaced"><Lines field placeholder dir="ltr" attr:spellcheck="false" attr:autocapitalize="off" /></div> }
                .into_any()
        } else if self.has_lines() {
            view! { <Lines field placeholder /> }.into_any()
        } else {
            view! { <Line field placeholder /> }.into_any()
        };
        // No `maxlength`: it counts UTF-16 units, and cuts pasted text without a word.
        view! { {input} {self.max_len.map(|max| view! { <Counter field max /> })} }.into_any()
    }

    fn works_as_html(&self) -> bool {
        true
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        if cfg!(feature = "extensions") && (self.initial.is_some() || self.is_code()) {
            let after = input.text().to_owned();
            let before = self.initial.clone().unwrap_or_else(|| after.clone());
            view! { <span class=self.is_code().then_some("ap-monospaced")><Changes before after /></span> }
                .into_any()
        } else {
            FreeText.show_value(field, input)
        }
    }

    fn interaction(&self) -> Interaction {
        if self.has_lines() { Interaction::Multiline } else { Interaction::Direct }
    }

    fn as_entered(&self, _field: Field, guess: Input) -> Option<Input> {
        (self.has_lines() || !guess.text().contains(['\n', '\r'])).then_some(guess)
    }

    /// Few people read a regular expression, so it is folded away.
    #[cfg(feature = "patterns")]
    fn explain(&self, field: Field, fault: &askpanel_core::internal::Message) -> Option<AnyView> {
        let is_about_form = matches!(fault.text, Text::TextFormat | Text::PatternHelp | Text::PatternUnmet);
        let rule = Text::TextPattern.with("pattern", self.pattern.as_ref().filter(|_| is_about_form)?);
        let folded = view! {
            <details class="ap-rule"><summary>{field.say(Text::PatternRule)}</summary>{field.say(rule)}</details>
        };
        Some(folded.into_any())
    }
}

/// Asks a type that this version does not know.
pub(super) struct FreeText;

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
) -> impl IntoView {
    let node_ref = NodeRef::new();
    field.type_into(node_ref);
    let on_input = move |text: String| {
        let proposed = |ask: &Ask| {
            Some(with_line_ends_of(ask.proposed().filter(|_| cfg!(feature = "extensions"))?.text(), &text))
        };
        field.set_input(Input::Text(field.with_ask(proposed).unwrap_or(text)));
    };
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
                {move || field.say(Text::TextCount.with("count", count()).with("max", max))}
            </span>
        </Hint>
    }
    .into_any()
}
