use askpanel_ui::browser::{focus, keys, prerender};
use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::prelude::*;
use web_sys::Element;

use super::flow::use_flow;
use super::footer::Footer;
use super::keys::press;
use super::notices::CurrentNotice;
use super::suggestions::Suggestions;
use crate::parts::PanelSlot;
use crate::state::use_round;

/// Focus that came by keyboard, on something that a sticky part could cover. Scrolling under a pressed pointer
/// would spoil the click.
const MAY_BE_COVERED: &str = ".ap-form:not(:active) :focus-visible:not(.ap-footer *, .ap-bar *, .ap-matrix-head *, .ap-hunk, .ap-block)";

/// The asks, a notice and the footer. Its children stand above them.
#[component]
pub(super) fn OpenForm(children: Children) -> impl IntoView {
    let (round, flow) = (use_round(), use_flow());
    let (asks, buttons) = (flow.asks(), flow.buttons());
    let on_key = move |event: &KeyboardEvent| press(round, flow.as_ref(), event);
    if round.owns_page() {
        keys::on_idle_page(on_key.clone());
    }
    let on_focus = |event: FocusEvent| {
        let target: Element = event_target(&event);
        if target.matches(MAY_BE_COVERED).unwrap_or(false) {
            focus::reveal(&target);
        }
    };
    view! {
        <div
            class="ap-form"
            tabindex="-1"
            aria-busy=move || round.phase().is_streaming().then_some("true")
            node_ref=round.landmarks().form
            on:keydown=move |event| on_key(&event)
            on:compositionend=|event| keys::note_composition_end(&event)
            on:focusin=on_focus
        >
            {children()}
            {round.slot(PanelSlot::AboveAsks)}
            {(!round.was_streamed()).then(Suggestions)}
            // Before hydration, nothing would hear what is entered.
            <div class="ap-asks" inert=move || round.phase().is_sending() || round.phase().is_closed() || prerender::is_active()>{asks}</div>
            // Above the asks, its arrival would move them.
            {round.was_streamed().then(Suggestions)}
            {round.slot(PanelSlot::BelowAsks)}
            <CurrentNotice />
            {buttons.map(|buttons| view! { <Footer>{buttons}</Footer> })}
        </div>
    }
    .into_any()
}
