//! Calls that wait for approval. One is decided with one press, and several each have their own decision.

mod summary;
mod verdicts;

use std::sync::Arc;

use askpanel_core::call::{Call, VerdictKind};
use askpanel_core::form::spans;
use askpanel_core::strings::Text;
use askpanel_core::{Answer, Mode, Span};
use askpanel_ui::browser::keys;
use askpanel_ui::{LongList, Notice, RequestText, Tone};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use self::summary::Decisions;
use self::verdicts::{Note, Rest, Verdicts};
use super::ask::{AskGroup, Errors};
use super::flow::Flow;
use super::subject::{Code, Context, Effects};
use crate::parts::{Addition, Part};
use crate::state::{Field, Round};

/// The view of tools' calls. Without it, they are asked as a plain form. It needs the styles of a permission.
pub const CALLS: Part = Part {
    css: &[include_str!("calls.css")],
    adds: &[Addition::Flow(Mode::All, |round| {
        (!round.ask_set().calls().is_empty()).then(|| Arc::new(CallsFlow(round)) as _)
    })],
};

#[derive(Clone, Copy)]
struct CallsFlow(Round);

/// One of a round's calls.
#[derive(Clone, Copy)]
struct ShownCall {
    round: Round,
    at: usize,
}

impl ShownCall {
    fn all(round: Round) -> impl Iterator<Item = Self> {
        (0..round.ask_set().calls().len()).map(move |at| Self { round, at })
    }

    fn with<T>(self, read: impl FnOnce(&Call) -> T) -> T {
        read(&self.round.ask_set().calls()[self.at])
    }

    fn is_lone(self) -> bool {
        self.round.ask_set().calls().len() == 1
    }

    fn verdict(self) -> Field {
        self.round.field_at(self.with(|call| call.verdict))
    }

    fn note(self) -> Option<Field> {
        Some(self.round.field_at(self.with(|call| call.note)?))
    }
}

impl Flow for CallsFlow {
    fn asks(&self) -> AnyView {
        let (round, spans) = (self.0, spans(&self.0.ask_set()));
        let item = move |at| {
            let call = ShownCall { round, at };
            view! { <CallSection call spans=call.with(|call| spans[call.arguments.clone()].to_vec()) /> }
                .into_any()
        };
        view! { <LongList keys=Vec::from_iter(0..round.ask_set().calls().len()) item /> }.into_any()
    }

    fn buttons(&self) -> Option<AnyView> {
        let call = ShownCall { round: self.0, at: 0 };
        Some(if call.is_lone() {
            view! { <Verdicts call /> }.into_any()
        } else {
            view! { <Rest round=self.0 /> }.into_any()
        })
    }

    /// The key sends decisions that were made, and makes none.
    fn press(&self, event: &KeyboardEvent) -> bool {
        let is_submit =
            event.key() == "Enter" && keys::has_command(event) && self.0.ask_set().calls().len() > 1;
        is_submit.then(|| self.0.submit()).is_some()
    }

    fn go_to_ask(&self, field: Field) {
        field.focus();
    }

    fn has_verdicts(&self) -> bool {
        true
    }

    fn outcome(&self, answers: &[Answer]) -> Option<AnyView> {
        let (round, set) = (self.0, self.0.ask_set());
        let is_denied = |call: &Call| {
            call.verdict_in(&set, answers).is_none_or(|verdict| verdict.kind == VerdictKind::Deny)
        };
        let title = round.locale().say(Text::Denied);
        set.calls()
            .iter()
            .all(is_denied)
            .then(|| view! { <Notice tone=Tone::Info title node_ref=round.landmarks().notice /> }.into_any())
    }

    fn summary(&self, answers: &[Answer]) -> Option<AnyView> {
        Some(view! { <Decisions round=self.0 answers=answers.to_vec() /> }.into_any())
    }
}

#[component]
fn CallSection(call: ShownCall, spans: Vec<Span>) -> impl IntoView {
    let (subject, positions) = call.with(|call| (call.subject.clone(), call.arguments.clone()));
    let (verdict, start) = (call.verdict(), positions.start);
    let argument = move |position| {
        view! { <AskGroup field=call.round.field_at(position) span=spans[position - start] /> }.into_any()
    };
    let unchecked = verdict.with_ask(|ask| ask.unchecked()).map(|rules| verdict.say(rules));
    view! {
        <div class="ap-call" role="group" aria-labelledby=verdict.id("prompt") data-ask-id=verdict.with_ask(|ask| ask.id.clone())>
            <div class="ap-ask ap-permission" part="ask">
                <Context subject=subject.clone() verdict />
                {subject.command.clone().map(|text| view! { <Code language="sh" text /> })}
                <Effects subject />
            </div>
            <LongList keys=Vec::from_iter(positions) item=argument />
            <div class="ap-ask ap-decision">
                <RequestText class="ap-help" text=unchecked />
                {(!call.is_lone()).then(|| view! { <div class="ap-buttons"><Verdicts call /></div> })}
                <Errors field=verdict />
                {call.note().map(|field| view! { <Note call field /> })}
            </div>
        </div>
    }
}
