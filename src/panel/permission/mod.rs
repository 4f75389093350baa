//! A request for permission: what is to run, and buttons that each send a verdict.

mod command;
mod verdicts;

use std::sync::Arc;

use askpanel_core::form::Input;
use askpanel_core::permission::Permission;
use askpanel_core::strings::Text;
use askpanel_core::{Answer, Ask, Mode, Span};
use askpanel_ui::{RequestText, css};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use self::command::Command;
use self::verdicts::{Grants, Reason, Verdicts};
use super::ask::AskGroup;
use super::flow::Flow;
use super::subject::{Code, Context, Effects};
use crate::parts::{Addition, Part};
use crate::state::{Field, Round};
use crate::widgets::code_diff::LINES_CSS;

/// The view of the dialect `permission`. Without it, that is asked as a plain form.
pub const PERMISSION: Part = Part {
    css: &[LINES_CSS, css::SYNTAX, include_str!("permission.css")],
    adds: &[Addition::Flow(Mode::All, |round| Some(Arc::new(PermissionFlow::of(round)?)))],
};

#[derive(Clone, Copy)]
struct PermissionFlow {
    round: Round,
    permission: StoredValue<Arc<Permission>>,
    /// It is there if the person may correct the command.
    command: Option<Field>,
    /// It is there if the agent can keep a rule.
    always: Option<Field>,
    verdict: Field,
    reason: Field,
}

impl PermissionFlow {
    fn of(round: Round) -> Option<Self> {
        let set = round.ask_set();
        let verdict = round.field_at(set.calls().first()?.verdict);
        Some(Self {
            round,
            permission: StoredValue::new(set.permission()?.clone()),
            command: round.field(Permission::COMMAND),
            always: round.field(Permission::ALWAYS),
            verdict,
            reason: round.field_at(verdict.position() + 1),
        })
    }

    /// The asks in which the call can be corrected, the command's among them.
    fn arguments(self) -> impl Iterator<Item = Field> {
        let fields = (0..self.verdict.position()).map(move |position| self.round.field_at(position));
        fields.filter(|field| field.with_ask(Ask::is_tool_argument))
    }

    /// Whether the person has changed the call. It is tracked.
    fn is_corrected(self) -> bool {
        self.arguments().any(|field| {
            let is_proposed = |input: &Input| field.with_ask(|ask| ask.proposed() == Some(input));
            field.with_entry(|entry| {
                entry.mark.is_some() || (entry.input != Input::Empty && !is_proposed(&entry.input))
            })
        })
    }
}

impl Flow for PermissionFlow {
    fn asks(&self) -> AnyView {
        let (flow, permission) = (*self, self.permission.get_value());
        let arguments = flow.arguments().filter(|_| flow.command.is_none());
        view! {
            <div class="ap-ask ap-permission" part="ask" role="group" aria-labelledby=flow.verdict.id("prompt")>
                <Context subject=permission.clone() verdict=flow.verdict />
                {permission.command.clone().map(|proposed| view! { <Command proposed field=flow.command /> })}
                <Effects subject=permission.clone() />
            </div>
            {arguments.map(|field| view! { <AskGroup field span=Span::Full /> }).collect_view()}
            <div class="ap-ask ap-permission"><Reason flow /><Grants flow /></div>
        }
        .into_any()
    }

    fn buttons(&self) -> Option<AnyView> {
        Some(view! { <Verdicts flow=*self /> }.into_any())
    }

    /// No key allows: only a button that has focus does.
    fn press(&self, _: &KeyboardEvent) -> bool {
        false
    }

    fn go_to_ask(&self, field: Field) {
        field.focus();
    }

    fn has_verdicts(&self) -> bool {
        true
    }

    fn summary(&self, answers: &[Answer]) -> Option<AnyView> {
        let (flow, permission) = (*self, self.permission.get_value());
        let answer = |field: Field| field.with_ask(|ask| answers.iter().find(|answer| answer.id() == ask.id));
        let value = |field: Option<Field>| Some(answer(field?)?.value());
        let verdict = match *answer(flow.verdict)?.value() == true {
            true if value(flow.always).is_some_and(|always| *always == true) => Text::AlwaysAllowed,
            true => Text::Allowed,
            false => Text::Denied,
        };
        let text = |field| Some(value(field)?.as_str()?.to_owned());
        let command = text(flow.command).or_else(|| permission.command.clone());
        let subject = command.is_none().then(|| permission.subject());
        let summary = view! {
            <div class="ap-ask ap-permission">
                <span class="ap-prompt">{flow.verdict.say(verdict)}</span>
                {command.map(|text| view! { <Code language="sh" text /> })}
                <RequestText class="ap-code" text=subject />
                <RequestText class="ap-summary-note" text=text(Some(flow.reason)) />
            </div>
        };
        Some(summary.into_any())
    }
}
