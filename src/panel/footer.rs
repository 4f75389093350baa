//! Progress, Decline all and Submit. It stays in view while the form scrolls.

use askpanel_core::internal::{Form, Text};
use icondata_lu::LuMaximize2;
use leptos::prelude::*;

use super::{Look, Phase, Round, steps};
use crate::ui::{Button, Emphasis, block, live_text, maybe, show, tag};

pub(super) fn footer(round: Round, look: Look) -> AnyView {
    let locale = round.locale;
    let is_sending = move || round.phase() == Phase::Sending;
    let decline = Button::new(Emphasis::Quiet, locale.say(Text::DeclineAll), move || round.decline_all(None));
    let submit = move || {
        let submit = Button::new(Emphasis::Primary, locale.say(Text::Submit), move || round.submit());
        submit.action("submit").disabled(is_sending).view()
    };
    let mut buttons =
        vec![decline.action("decline").disabled(move || is_sending() && !round.awaits_link()).view()];
    buttons.extend(round.step().map_or_else(|| vec![submit()], |step| steps::buttons(round, step, submit)));
    tag("div", "ap-footer").with("part", "footer").holding(vec![
        full_screen(look),
        progress(round),
        block("ap-buttons", buttons),
    ])
}

fn full_screen(look: Look) -> AnyView {
    let offer = look.full_screen;
    let button = move || {
        let toggle = move || offer.get_untracked().iter().for_each(|offer| (offer.toggle)());
        Button::new(Emphasis::Icon, look.locale.say(Text::FullScreen), toggle)
            .icon(LuMaximize2)
            .pressed(move || offer.get().is_some_and(|offer| offer.is_on))
            .view()
    };
    show(move || offer.get().is_some(), button)
}

fn progress(round: Round) -> AnyView {
    let total = round.set().asks().len();
    let done = move || round.form(Form::settled);
    let words = move || match round.phase() {
        Phase::Sending => round.locale.say(Text::Sending),
        _ if total == 1 || round.step().is_some() => String::new(),
        _ => round.locale.say(Text::Progress.with("done", done()).with("total", total)),
    };
    let bar = (total > 1).then(|| {
        tag("progress", "")
            .with("aria-label", &round.locale.say(Text::Questions))
            .with("max", &total.to_string())
            .with_live("value", move || Some(done().to_string()))
            .view()
    });
    block("ap-progress", vec![maybe(bar), live_text("", words)])
}
