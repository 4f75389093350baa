//! The panel: a form while it is open, and a summary once it is finished.

mod ask;
mod copy_box;
mod drafts;
mod field;
mod footer;
mod notices;
mod round;
mod summary;
mod surface;

use askpanel_core::internal::spans;
pub(crate) use field::Field;
use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::prelude::*;
use round::Phase;
pub(crate) use round::{Round, Setup};
pub(crate) use surface::{Look, Surface};
use web_sys::Element;

use crate::browser::focus;
use crate::ui::{list, live, part, show};

pub(crate) fn panel(round: Round, look: Look) -> AnyView {
    let set = round.set();
    let title = set.meta().title.clone().map(|title| view! { <h2 class="ap-title" dir="auto">{title}</h2> });
    let is_finished = move || round.phase().is_finished();
    let content = vec![
        title.into_any(),
        show(move || !is_finished(), move || form(round)),
        show(is_finished, move || summary::summary(round)),
    ];
    let state = live(move || round.phase().state());
    Surface { look, meta: set.meta().clone(), state, root: round.root, content }.view()
}

fn form(round: Round) -> AnyView {
    let spans = spans(&round.set());
    let count = spans.len();
    let asks =
        list(move || (0..count).collect(), move |index| ask::ask(Field { round, index }, spans[index]));
    let on_key = move |event: KeyboardEvent| {
        // Safari ends a composition before its Enter arrives, and marks that key as 229.
        let is_composing = event.is_composing() || event.key_code() == 229;
        if (event.ctrl_key() || event.meta_key()) && !is_composing && event.key() == "Enter" {
            event.prevent_default();
            round.submit();
        }
    };
    let on_focus = |event: FocusEvent| {
        // Only for the keyboard: scrolling under a pressed pointer would spoil the click.
        let target: Element = event_target(&event);
        if target.matches(".ap-form:not(:active) :focus-visible:not(.ap-footer *)").unwrap_or(false) {
            focus::reveal(&target);
        }
    };
    view! {
        <div class="ap-form" tabindex="-1" on:keydown=on_key on:focusin=on_focus>
            <div class="ap-asks" inert=live(move || round.phase() == Phase::Sending)>{asks}</div>
            {part(move || notices::notice(round))}
            {footer::footer(round)}
        </div>
    }
    .into_any()
}
