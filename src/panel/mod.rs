//! The panel: a form while it is open, and a summary once it is finished.

mod ask;
mod copy_box;
mod drafts;
mod field;
mod footer;
mod notices;
mod phase;
mod round;
mod summary;
mod surface;

use askpanel_core::internal::spans;
pub use drafts::DraftStore;
pub(crate) use field::Field;
use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::prelude::*;
use phase::Phase;
pub(crate) use round::Round;
pub use round::Setup;
pub use surface::FullScreen;
pub(crate) use surface::{Look, Surface};
use web_sys::Element;

use crate::browser::focus;
use crate::ui::{list, live, part, show};

pub(crate) fn panel(round: Round, look: Look) -> AnyView {
    let meta = round.set().meta().clone();
    let is_finished = move || round.phase().is_finished();
    let content = live(move || {
        round.follow_locale();
        vec![
            show(move || !is_finished(), move || form(round, look)),
            show(is_finished, move || vec![title(round), summary::summary(round)].into_any()),
        ]
    });
    let state = live(move || Some(round.phase().state()));
    Surface { look, meta, state, root: round.root, content }.view()
}

fn title(round: Round) -> AnyView {
    let title = round.set().meta().title.clone();
    title.map(|title| view! { <h2 class="ap-title" part="title" dir="auto">{title}</h2> }).into_any()
}

fn form(round: Round, look: Look) -> AnyView {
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
            {title(round)}
            <div class="ap-asks" inert=live(move || round.phase() == Phase::Sending)>{asks}</div>
            {part(move || notices::notice(round))}
            {footer::footer(round, look)}
        </div>
    }
    .into_any()
}
