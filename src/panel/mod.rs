//! The panel: a form while it is open, and a summary once it is finished.

mod ask;
mod copy_box;
mod drafts;
mod field;
mod footer;
mod keys;
mod notices;
mod phase;
mod rescue;
mod round;
mod setup;
mod steps;
mod summary;
mod surface;

use std::rc::Rc;

use askpanel_core::Span;
use askpanel_core::internal::spans;
pub use drafts::DraftStore;
pub(crate) use field::Field;
use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::prelude::*;
use phase::Phase;
pub(crate) use round::Round;
pub use setup::Setup;
pub use surface::FullScreen;
pub(crate) use surface::{Look, Surface};
use web_sys::Element;

use crate::browser::{self, focus};
use crate::ui::{in_boxes, live, maybe, show, tag};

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
    Surface { look, meta, state, content }.view(|root| round.attach(root))
}

fn title(round: Round) -> AnyView {
    let heading = |title: &str| tag("h2", "ap-title").with("part", "title").with("dir", "auto").text(title);
    maybe(round.set().meta().title.as_deref().map(heading))
}

fn all_asks(round: Round) -> AnyView {
    let spans = spans(&round.set());
    // Halves come in pairs, and one of them must not end a box.
    let halves_before = |index: usize| spans[..index].iter().filter(|span| **span == Span::Half).count();
    let widths = spans.clone();
    let ask = move |index| ask::ask(Field { round, index }, widths[index]);
    in_boxes(spans.len(), &|index| halves_before(index) % 2 == 0, Rc::new(ask))
}

fn form(round: Round, look: Look) -> AnyView {
    let asks = round.step().map_or_else(|| all_asks(round), |step| steps::view(round, step));
    let on_key = move |event: &KeyboardEvent| keys::press(round, event);
    let idle_keys = round.owns_page().then(|| browser::keys::on_idle_page(Box::new(on_key)));
    let on_focus = |event: &FocusEvent| {
        // Only for the keyboard: scrolling under a pressed pointer would spoil the click.
        let target: Element = event_target(event);
        if target
            .matches(".ap-form:not(:active) :focus-visible:not(.ap-footer *, .ap-bar *, .ap-hunk)")
            .unwrap_or(false)
        {
            focus::reveal(&target);
        }
    };
    let asks = tag("div", "ap-asks")
        .with_live_flag("inert", move || round.phase() == Phase::Sending)
        .holding(vec![asks]);
    tag("div", "ap-form")
        .with("tabindex", "-1")
        .on("keydown", on_key)
        .keeping(Box::new(idle_keys))
        .on("compositionend", browser::keys::note_composition_end)
        .on("focusin", on_focus)
        .holding(vec![title(round), asks, notices::notice(round), footer::footer(round, look)])
}
