//! A text that is code, or that starts from a proposal.

use askpanel_core::form::Input;
use askpanel_core::kinds::{Kind, TextSpec};
use askpanel_core::strings::Message;
use askpanel_diff::with_line_ends_of;
use askpanel_ui::{Changes, css};
use leptos::prelude::*;
use ref_cast::RefCast;

use super::{Lines, placeholder, with_counter};
use crate::parts::{Addition, Part};
use crate::state::Field;
use crate::widgets::{Interaction, Widget};

/// An `ask_text` with an `initial` text, a `language` or the format `json`.
pub const TEXT_EDITOR: Part =
    Part { css: &[css::CHANGES], adds: &[Addition::Term(TextSpec::TERM), Addition::Widget(find)] };

fn find(kind: &Kind) -> Option<&dyn Widget> {
    let Kind::Text(spec) = kind else { return None };
    needs_editor(spec).then_some(TextEditor::ref_cast(spec))
}

pub(super) fn needs_editor(spec: &TextSpec) -> bool {
    spec.initial.is_some() || spec.is_code()
}

#[derive(RefCast)]
#[repr(transparent)]
struct TextEditor(TextSpec);

impl Widget for TextEditor {
    fn control(&self, field: Field) -> AnyView {
        let (spec, placeholder) = (&self.0, placeholder(&self.0));
        if !spec.has_lines() {
            return spec.control(field);
        }
        let lines = if spec.is_code() {
            view! {
                <div class="ap-monospaced">
                    <Lines field placeholder to_input dir="ltr" attr:spellcheck="false" attr:autocapitalize="off" />
                </div>
            }
            .into_any()
        } else {
            view! { <Lines field placeholder to_input /> }.into_any()
        };
        with_counter(field, spec, lines)
    }

    fn show_value(&self, _field: Field, input: &Input) -> AnyView {
        let after = input.text().to_owned();
        let before = self.0.initial.clone().unwrap_or_else(|| after.clone());
        view! { <span class=self.0.is_code().then_some("ap-monospaced")><Changes before after /></span> }
            .into_any()
    }

    fn interaction(&self) -> Interaction {
        self.0.interaction()
    }

    fn as_entered(&self, field: Field, guess: Input) -> Option<Input> {
        self.0.as_entered(field, guess)
    }

    fn explain(&self, field: Field, fault: &Message) -> Option<AnyView> {
        self.0.explain(field, fault)
    }
}

/// A browser's field has line feeds alone, so the proposal's line ends are put back.
fn to_input(field: Field, typed: String) -> String {
    field.with_ask(|ask| Some(with_line_ends_of(ask.proposed()?.text(), &typed))).unwrap_or(typed)
}
