//! The standalone page. It finds its own request: inside the page, in its link, or from the person.
//!
//! [`Page`] is all of it. The inbox shows each of its rounds with [`EmbeddedRound`].

mod content;
mod file;
mod opened;
mod pasted;
mod request;
mod welcome;

use askpanel::panel::Round;
use askpanel_engine::{Engine, JsHost};
use askpanel_ui::Keyed;
use leptos::ev::popstate;
use leptos::prelude::*;

pub use self::content::{page_or_problems, problems};
pub use self::opened::provide_page;
use self::opened::{Opened, use_engine};
use self::welcome::Welcome;

/// The panel for the page's request, or what is wrong with that, or a box to paste one into.
#[component]
pub fn Page(
    /// The text of the page's request slot.
    embedded: String,
    /// It makes a host for each round.
    host: JsHost,
    /// What it can read and show.
    engine: Engine,
) -> impl IntoView {
    provide_page(host, engine.clone());
    if !embedded.trim().is_empty() {
        return view! { <Opened found=request::embedded(&engine, &embedded) /> }.into_any();
    }
    // A new link, or a step in the history, gets new elements and none of the last round's state.
    let (visit, set_visit) = signal(0_usize);
    let listener = window_event_listener(popstate, move |_| *set_visit.write() += 1);
    on_cleanup(move || listener.remove());
    let page = move |_| match request::link(&engine) {
        Some(found) => view! { <Opened found /> }.into_any(),
        None => view! { <Welcome /> }.into_any(),
    };
    view! { <Keyed key=move || visit.get() view=page /> }.into_any()
}

/// One round among others on a page that has a title of its own. Call [`provide_page`] first.
#[component]
pub fn EmbeddedRound(
    /// What a page of that round alone would have in its request slot.
    envelope: String,
    /// Gets the round before it shows.
    #[prop(into)]
    on_round: Callback<Round>,
) -> impl IntoView {
    view! { <Opened found=request::embedded(&use_engine(), &envelope) on_round /> }
}
