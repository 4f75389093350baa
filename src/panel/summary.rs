//! What was answered, once the form is done with.

use askpanel_core::strings::Text;
use askpanel_core::{Answer, Ask, Ending, Status};
use askpanel_ui::browser::focus;
use askpanel_ui::{Button, LongList, Notice, RequestText, Tone, When, use_locale};
use leptos::prelude::*;

use super::copy_box::CopyBox;
use super::flow::use_flow;
use super::outcome::Outcome;
use crate::state::{Field, Phase, use_round};

#[component]
pub(super) fn Summary() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let answers = untrack(|| round.submission().answers);
    let edit = move || {
        round.reopen();
        focus::after_render(round.landmarks().form);
    };
    let own_summary = use_flow().summary(&answers);
    let is_empty = !answers.is_empty() && answers.iter().all(|answer| answer.ending() == Some(Ending::Empty));
    let (notice, footer) = match round.phase_untracked() {
        Phase::Copy(advice) => (
            view! { <ToCopy advice /> }.into_any(),
            Some(
                view! { <div class="ap-footer"><Button label=locale.say(Text::EditAnswers) on_press=edit /></div> },
            ),
        ),
        Phase::AnsweredElsewhere if !round.unsent().is_empty() => {
            (view! { <OtherAnswers /> }.into_any(), None)
        }
        Phase::AnsweredElsewhere if answers.is_empty() => (view! { <Unanswered /> }.into_any(), None),
        phase => {
            let detail = match phase {
                _ if is_empty => Text::SentEmpty,
                Phase::AnsweredElsewhere => Text::AlreadyAnswered,
                _ if answers.iter().all(is_declined) => Text::SentDeclined,
                _ => Text::SentDetail,
            };
            (use_flow().outcome(&answers).unwrap_or_else(|| view! { <Outcome detail /> }.into_any()), None)
        }
    };
    let is_delivered = footer.is_none() && round.unsent().is_empty();
    let mut in_place = vec![None; untrack(|| round.ask_count())];
    for answer in answers {
        if let Some(field) = round.field(answer.id()) {
            in_place[field.position()] = Some(answer);
        }
    }
    let was_asked = |position: &usize| match &in_place[*position] {
        _ if is_empty => false,
        Some(answer) => !answer.is_hidden(),
        None => !round.field_at(*position).with_ask(Ask::is_conditional),
    };
    let keys: Vec<usize> = (0..in_place.len()).filter(was_asked).collect();
    let item = move |position| {
        view! { <Row field=round.field_at(position) answer=in_place[position].clone() /> }.into_any()
    };
    let rows = own_summary
        .unwrap_or_else(|| view! { <dl class="ap-summary"><LongList keys item /></dl> }.into_any());
    let summary = view! { {notice} {rows} {footer} }.into_any();
    match round.parts().around_summary.filter(|_| is_delivered) {
        Some(wrap) => wrap(summary),
        None => summary,
    }
}

/// An empty reply and an opened link are sent as `declined` too, and are no refusal.
fn is_declined(answer: &Answer) -> bool {
    answer.status() == Status::Declined && matches!(answer.ending(), None | Some(Ending::Dismissed))
}

/// For a host that shows a request as read-only, and has no answers to it.
#[component]
fn Unanswered() -> impl IntoView {
    view! { <Notice tone=Tone::Info title=use_locale().say(Text::NoLongerOpen) /> }
}

/// The round was answered without some of what was entered here, which must not vanish.
#[component]
fn OtherAnswers() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let title = if untrack(|| round.submission().answers.is_empty()) {
        Text::NoLongerOpen
    } else {
        Text::OtherAnswers
    };
    view! {
        <When holds=move || round.with_snapshot(|snapshot| snapshot.expects_receipt)>
            <Outcome detail=Text::AlreadyAnswered />
        </When>
        <Notice tone=Tone::Warning title=locale.say(title) node_ref=round.landmarks().notice>
            <span>{locale.say(Text::EntriesUnsent)}</span>
            <CopyBox instead=round.unsent().into() />
        </Notice>
    }
}

#[component]
fn ToCopy(advice: Text) -> impl IntoView {
    let locale = use_locale();
    view! {
        <Notice tone=Tone::Info title=locale.say(Text::CopyTitle) node_ref=use_round().landmarks().notice>
            <span>{locale.say(advice)}</span>
            <CopyBox />
        </Notice>
    }
}

#[component]
pub(super) fn Row(field: Field, answer: Option<Answer>) -> impl IntoView {
    let said = match answer {
        Some(answer) => view! { <Said field answer /> }.into_any(),
        None => muted(field, Text::NotAnswered),
    };
    let prompt = field.plain_prompt();
    view! { <div class="ap-summary-row"><dt dir="auto">{prompt}</dt><dd>{said}</dd></div> }.into_any()
}

#[component]
fn Said(field: Field, answer: Answer) -> impl IntoView {
    let set = field.round().ask_set();
    let ask = &set.asks()[field.position()];
    let widget = field.widget_for(ask);
    let value = match answer.status() {
        Status::Answered if ask.is_secret() => muted(field, Text::SecretHidden),
        // From the answer and not the entry, as it is what was delivered that counts.
        Status::Answered => widget.show_value(field, &ask.input_for(answer.value()).unwrap_or_default()),
        _ if answer.is_removed() => muted(field, Text::ArgumentRemoved),
        _ if ask.is_tool_argument() => match ask.proposed().filter(|_| !ask.is_secret()) {
            Some(proposed) => widget.show_value(field, proposed),
            None => muted(field, Text::Unchanged),
        },
        Status::Deferred => muted(field, Text::Deferred),
        _ if is_declined(&answer) => muted(field, Text::Declined),
        _ => muted(field, Text::Sent),
    };
    view! {
        {value}
        <RequestText class="ap-summary-note" text=answer.note().map(String::from) />
        {widget.show_remarks(&answer)}
    }
}

fn muted(field: Field, text: Text) -> AnyView {
    view! { <span class="ap-muted">{field.say(text)}</span> }.into_any()
}
