//! Every open round of a store on one page, each answered in place.

use askpanel::panel::Surface;
use askpanel_core::strings::Text;
use askpanel_page::EmbeddedRound;
use askpanel_ui::browser::keys;
use askpanel_ui::{Keyed, When, effect, use_locale};
use leptos::ev::{KeyboardEvent, keydown};
use leptos::html::Div;
use leptos::prelude::*;

use crate::list::RoundList;
use crate::server::Server;
use crate::state::Inbox;

#[component]
pub(crate) fn InboxPage(server: Server) -> impl IntoView {
    let (inbox, locale, place) = (Inbox::follow(server), use_locale(), NodeRef::<Div>::new());
    effect(move || {
        let count =
            Some(inbox.open.read().len()).filter(|count| *count > 0).map(|count| format!("({count}) "));
        document().set_title(&format!("{}{} · askpanel", count.unwrap_or_default(), locale.say(Text::Inbox)));
    });
    let is_awaited = StoredValue::new(false);
    // Focus leaves the list, so that the round's own keys work at once.
    let go_to_round = move || {
        let _ = document()
            .active_element()
            .map(|element| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(element).blur());
        is_awaited.set_value(true);
    };
    let listener = window_event_listener(keydown, move |event| {
        if let Some(is_forwards) = direction(&event) {
            event.prevent_default();
            inbox.step(is_forwards);
            go_to_round();
        }
    });
    on_cleanup(move || listener.remove());
    let round = move |envelope: Option<String>| {
        // On a phone, the page is only now tall enough.
        if envelope.is_some() && is_awaited.get_value() {
            is_awaited.set_value(false);
            request_animation_frame(move || {
                place.try_get_untracked().flatten().iter().for_each(|place| place.scroll_into_view())
            });
        }
        envelope.map(|envelope| view! { <EmbeddedRound envelope /> }).into_any()
    };
    view! {
        <div class="ap-inbox">
            <nav aria-label=locale.say(Text::Inbox)>
                <Surface state=|| None><RoundList inbox on_choose=go_to_round /></Surface>
            </nav>
            <div node_ref=place>
                <When holds=move || inbox.chosen_is_orphaned()>
                    <p class="ap-inbox-warning" role="status">{locale.say(Text::AskerGoneDetail)}</p>
                </When>
                <Keyed key=move || inbox.current_envelope() view=round />
            </div>
        </div>
    }
    .into_any()
}

/// With Alt, the keys work in a text field too.
fn direction(event: &KeyboardEvent) -> Option<bool> {
    match (keys::shortcut(event).as_deref(), event.key().as_str()) {
        (Some("]"), _) => Some(true),
        (Some("["), _) => Some(false),
        (_, "PageDown") if event.alt_key() => Some(true),
        (_, "PageUp") if event.alt_key() => Some(false),
        _ => None,
    }
}
