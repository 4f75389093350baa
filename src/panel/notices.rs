//! What the panel says when the answers have not gone out.

use askpanel_core::internal::{Blocked, Ending, Form, Message, Text};
use leptos::prelude::*;

use super::copy_box::copy_box;
use super::{Field, Phase, Round};
use crate::ui::{Button, Emphasis, Notice, Tone, block, maybe, request_text, span, watch};

/// More would push the buttons out of a small frame.
const MOST_LINKS: usize = 6;

/// It is an alert, so typing must not build it anew unless it has something else to say.
pub(super) fn notice(round: Round) -> AnyView {
    let key = move || {
        let (name, asks) = match round.phase() {
            Phase::Blocked => ("blocked", round.form(Form::blocked)),
            Phase::Refused(_) => ("refused", Blocked { invalid: blamed(round), ..Blocked::default() }),
            Phase::ConfirmingDecline(_) => ("confirming", Blocked::default()),
            phase => (phase.state(), Blocked::default()),
        };
        format!("{name}{asks:?}{}", if name == "blocked" { round.form(Form::undecided) } else { 0 })
    };
    watch(key, move |_| current(round))
}

fn current(round: Round) -> AnyView {
    let notice = match round.phase() {
        Phase::Blocked => blocked(round),
        Phase::ConfirmingDecline(ending) => Some(confirm_decline(round, ending)),
        Phase::Refused(reasons) => refused(round, &reasons),
        Phase::Failed(cause) => Some(not_sent(round, cause, true)),
        Phase::Closed(cause) => Some(not_sent(round, cause, false)),
        Phase::Open | Phase::Sending | Phase::Sent | Phase::Copy(_) => None,
    };
    maybe(notice.map(Notice::view))
}

fn blocked(round: Round) -> Option<Notice> {
    let blocked = round.form(Form::blocked);
    let say = |text: Text| round.locale.say(text);
    let mut body = Vec::new();
    let title = match (blocked.invalid.is_empty(), blocked.open.is_empty()) {
        (true, true) => return None,
        (true, false) => {
            let send = Button::new(Emphasis::Normal, say(Text::SendDeclined), move || {
                round.submit_after(Form::skip_open)
            });
            body.push(links(round, &blocked.open));
            body.extend((!round.set().is_dialog()).then(|| block("ap-buttons", vec![send.view()])));
            Text::BlockedOpen
        }
        (false, none_open) => {
            body.push(links(round, &blocked.invalid));
            if !none_open {
                body.extend([span("ap-notice-title", say(Text::BlockedOpen)), links(round, &blocked.open)]);
            }
            Text::BlockedInvalid
        }
    };
    let undecided = round.form(Form::undecided);
    if undecided > 0 {
        let reject = Button::new(Emphasis::Normal, say(Text::RejectUndecided), move || {
            round.submit_after(Form::reject_undecided)
        });
        let count = round.locale.say(Text::HunksUndecided.with("count", undecided));
        body.push(block("ap-row", vec![span("", count), reject.view()]));
    }
    Some(Notice { tone: Tone::Warning, title: say(title), body })
}

fn confirm_decline(round: Round, ending: Option<Ending>) -> Notice {
    let say = |text: Text| round.locale.say(text);
    let keep =
        Button::new(Emphasis::Normal, say(Text::KeepEditing), move || round.reopen("[data-action=decline]"));
    let decline = Button::new(Emphasis::Normal, say(Text::DeclineAllYes), move || round.end(ending));
    let body =
        vec![span("", say(Text::DeclineAllDetail)), block("ap-buttons", vec![keep.view(), decline.view()])];
    Notice { tone: Tone::Warning, title: say(Text::DeclineAllQuestion), body }
}

/// The asks that the other side found fault with.
fn blamed(round: Round) -> Vec<usize> {
    round.form(|form| {
        let entries = form.entries().iter().enumerate();
        entries.filter(|(_, entry)| !entry.refusals.is_empty()).map(|(index, _)| index).collect()
    })
}

fn refused(round: Round, reasons: &[String]) -> Option<Notice> {
    let blamed = blamed(round);
    if blamed.is_empty() && reasons.is_empty() {
        return None;
    }
    let mut body: Vec<_> = reasons.iter().map(|reason| request_text("", Some(reason))).collect();
    body.push(links(round, &blamed));
    // The person may be unable to satisfy the server, and must not be left with no way out.
    body.push(copy_box(round, None));
    Some(Notice { tone: Tone::Danger, title: round.locale.say(Text::Refused), body })
}

fn not_sent(round: Round, cause: Message, can_retry: bool) -> Notice {
    let locale = round.locale;
    let retry =
        can_retry.then(|| Button::new(Emphasis::Normal, locale.say(Text::Retry), move || round.retry()));
    let body =
        vec![span("", locale.say(cause)), span("", locale.say(Text::AnswersKept)), copy_box(round, retry)];
    Notice { tone: Tone::Danger, title: locale.say(Text::NotSent), body }
}

fn links(round: Round, indexes: &[usize]) -> AnyView {
    let set = round.set();
    let link = |&index: &usize| {
        let prompt = set.asks()[index].prompt.clone();
        Button::new(Emphasis::Link, prompt, move || Field { round, index }.focus_control()).view()
    };
    let mut links: Vec<_> = indexes.iter().take(MOST_LINKS).map(link).collect();
    if indexes.len() > MOST_LINKS {
        links.push(span("", round.locale.say(Text::AndMore.with("count", indexes.len() - MOST_LINKS))));
    }
    block("ap-links", links)
}
