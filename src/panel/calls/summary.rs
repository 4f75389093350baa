//! What was decided on each call, with the arguments that were approved.

use std::collections::HashMap;

use askpanel_core::Answer;
use askpanel_core::call::VerdictKind;
use askpanel_core::strings::Text;
use askpanel_diff::reveal;
use askpanel_ui::{LongList, RequestText};
use leptos::prelude::*;

use super::ShownCall;
use crate::panel::subject::{Code, Effects};
use crate::panel::summary::Row;
use crate::state::Round;

#[component]
pub(super) fn Decisions(round: Round, answers: Vec<Answer>) -> impl IntoView {
    let by_position =
        answers.into_iter().filter_map(|answer| Some((round.field(answer.id())?.position(), answer)));
    let answers = StoredValue::new(HashMap::<usize, Answer>::from_iter(by_position));
    let item = move |at| decision(ShownCall { round, at }, &answers.read_value());
    view! { <LongList keys=Vec::from_iter(0..round.ask_set().calls().len()) item /> }
}

fn decision(shown: ShownCall, answers: &HashMap<usize, Answer>) -> AnyView {
    let (call, field) = (shown.with(Clone::clone), shown.verdict());
    let verdict = answers.get(&call.verdict).and_then(|answer| call.verdict_of(answer.value()));
    let is_approved = verdict.is_some_and(|verdict| verdict.kind.approves());
    let said = match verdict {
        Some(verdict) => shown.name_of(verdict, true),
        None if answers.is_empty() => field.say(Text::NotAnswered),
        None => field.say(VerdictKind::Cancel.to_texts()[1]),
    };
    let about = field.with_ask(|ask| {
        if ask.own_prompt().is_some() { reveal(&call.subject.tool) } else { ask.prompt.clone() }
    });
    let note = call.note.and_then(|note| Some(answers.get(&note)?.value().as_str()?.to_owned()));
    let is_given = |position: &usize| {
        let is_answered = answers.get(position).is_some_and(|answer| !answer.value().is_null());
        is_approved && (is_answered || shown.round.field_at(*position).with_ask(|ask| ask.is_in_call()))
    };
    let row = |position| view! { <Row field=shown.round.field_at(position) answer=answers.get(&position).cloned() /> };
    let rows = call.arguments.clone().filter(is_given).map(row).collect_view();
    let subject = is_approved.then(|| {
        let command = call.subject.command.clone().map(|text| view! { <Code language="sh" text /> });
        view! { {command} <Effects subject=call.subject.clone() /> }
    });
    view! {
        <dl class="ap-summary ap-decided-call">
            <div class="ap-summary-row">
                <dt dir="auto">{about}</dt>
                <dd><RequestText class="ap-value" text=said /><RequestText class="ap-summary-note" text=note /></dd>
            </div>
            {rows}
        </dl>
        <div class="ap-ask ap-permission ap-approved">{subject}</div>
    }
    .into_any()
}
