//! Progress, Decline all and Submit. It stays in view while the form scrolls.

use askpanel_core::internal::{Form, Text};
use leptos::prelude::*;

use super::{Phase, Round};
use crate::ui::{Button, Emphasis, block, live, live_text};

pub(super) fn footer(round: Round) -> AnyView {
    let locale = round.locale;
    let is_sending = move || round.phase() == Phase::Sending;
    let decline = Button::new(Emphasis::Quiet, locale.say(Text::DeclineAll), move || round.decline_all());
    let submit = Button::new(Emphasis::Primary, locale.say(Text::Submit), move || round.submit());
    let buttons = vec![
        decline.action("decline").disabled(is_sending).view(),
        submit.action("submit").disabled(is_sending).view(),
    ];
    block("ap-footer", vec![progress(round), block("ap-buttons", buttons)])
}

fn progress(round: Round) -> AnyView {
    let total = round.set().asks().len();
    let done = move || round.form(Form::settled);
    let words = move || match round.phase() {
        Phase::Sending => round.locale.say(Text::Sending),
        _ if total == 1 => String::new(),
        _ => round.locale.say(Text::Progress.with("done", done()).with("total", total)),
    };
    let bar = (total > 1).then(|| {
        view! {
            <progress
                aria-label=round.locale.say(Text::Questions)
                max=total.to_string()
                value=live(move || done().to_string())
            ></progress>
        }
    });
    block("ap-progress", vec![bar.into_any(), live_text("", words)])
}
