use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::ConfirmSpec;
use askpanel_core::strings::Text;
use askpanel_ui::{Icon, RequestText};
use icondata_lu::LuInfo;
use leptos::prelude::*;

use super::choice::{Choice, Choices, Meaning, focus_choice};
use super::quick::{QuickChoice, QuickLabel};
use super::widget::{Interaction, Widget, widget_of_type};
use crate::parts::Part;
use crate::state::Field;

/// An `ask_confirm`.
pub const CONFIRM: Part = Part {
    css: &[super::choice::CSS, include_str!("confirm.css")],
    adds: widget_of_type!(Confirm(ConfirmSpec)),
};

const YES_OR_NO: Meaning = Meaning {
    edit: |number| Edit::Set(Input::Flag(number == 1)),
    picked: |input| if let Input::Flag(is_yes) = input { vec![usize::from(*is_yes)] } else { Vec::new() },
};

impl Widget for ConfirmSpec {
    fn control(&self, field: Field) -> AnyView {
        field.on_focus_request(move |request| focus_choice(field, request));
        let replies =
            [true, false].map(|is_yes| view! { <Reply field is_yes label=label(field, self, is_yes) /> });
        view! {
            {consequence(field, self)}
            <Choices field meaning=YES_OR_NO class="ap-confirm">{replies}</Choices>
        }
        .into_any()
    }

    fn works_as_html(&self) -> bool {
        true
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        view! { <RequestText class="ap-value" text=label(field, self, *input == Input::Flag(true)) /> }
            .into_any()
    }

    fn interaction(&self) -> Interaction {
        Interaction::PickOne
    }
}

pub(super) fn quick_control(field: Field, spec: &ConfirmSpec) -> AnyView {
    let choice = |is_yes| {
        let text = label(field, spec, is_yes);
        view! {
            <QuickChoice field input=Input::Flag(is_yes)>
                <QuickLabel field input=Input::Flag(is_yes) text />
            </QuickChoice>
        }
    };
    view! {
        {consequence(field, spec)}
        <div class="ap-quick-choices" data-brief>{[true, false].map(choice)}</div>
    }
    .into_any()
}

fn consequence(field: Field, spec: &ConfirmSpec) -> Option<AnyView> {
    let text = spec.consequence.clone().filter(|text| !text.is_empty())?;
    Some(view! { <Consequence field text /> }.into_any())
}

#[component]
fn Consequence(field: Field, text: String) -> impl IntoView {
    view! {
        <div class="ap-consequence" id=field.id("hint")>
            <Icon icon=LuInfo />
            <span class="ap-label">{field.say(Text::Consequence)}</span>
            <RequestText class="ap-description" text />
        </div>
    }
    .into_any()
}

#[component]
fn Reply(field: Field, is_yes: bool, label: String) -> impl IntoView {
    view! {
        <Choice field class="ap-option" number=is_yes.into() is_picked=field.shown_input() == Input::Flag(is_yes)>
            <RequestText class="ap-label" text=label />
        </Choice>
    }
}

fn label(field: Field, spec: &ConfirmSpec, is_yes: bool) -> String {
    let (given, default) = if is_yes { (&spec.affirm, Text::Yes) } else { (&spec.deny, Text::No) };
    given.clone().filter(|label| !label.trim().is_empty()).unwrap_or_else(|| field.say(default))
}
