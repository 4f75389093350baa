//! The standalone page: it finds a request, and shows the panel or what is wrong.

mod file;
#[cfg(feature = "inbox")]
mod inbox;
mod opened;
mod pasted;
mod source;
mod welcome;

use askpanel::internal::Keyed;
use leptos::ev::popstate;
use leptos::prelude::*;
use send_wrapper::SendWrapper;

pub use self::opened::BadRequest;
use self::opened::{Opened, PageHost};
use self::welcome::Welcome;
use crate::host::JsHost;

#[component]
pub fn Page(
    /// The text of the page's request slot.
    embedded: String,
    host: JsHost,
) -> impl IntoView {
    provide_context(PageHost(SendWrapper::new(host.clone())));
    #[cfg(feature = "inbox")]
    if let Some(server) = host.inbox() {
        return view! { <inbox::InboxPage server /> }.into_any();
    }
    if !embedded.trim().is_empty() {
        return view! { <Opened source=source::embedded(&embedded) /> }.into_any();
    }
    // A new link, or a step in the history, gets new elements and none of the last round's state.
    let (visit, set_visit) = signal(0_usize);
    let listener = window_event_listener(popstate, move |_| *set_visit.write() += 1);
    on_cleanup(move || listener.remove());
    let page = |_| match source::link() {
        Some(source) => view! { <Opened source /> }.into_any(),
        None => view! { <Welcome /> }.into_any(),
    };
    view! { <Keyed key=move || visit.get() view=page /> }.into_any()
}
