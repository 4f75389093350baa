//! Every open round of a store on one page, each answered in place.

use askpanel::panel::Surface;
use askpanel_core::strings::Text;
use askpanel_page::EmbeddedRound;
use askpanel_ui::browser::keys;
use askpanel_ui::{Keyed, When, effect, use_locale};
use leptos::ev::{KeyboardEvent, hashchange, keydown};
use leptos::prelude::*;

use crate::list::RoundList;
use crate::pause::Pause;
use crate::press_guard::{PressGuard, QUIET_MS};
use crate::server::Server;
use crate::state::{Inbox, Shown, id_in_address};

#[component]
pub(crate) fn InboxPage(server: Server) -> impl IntoView {
    let (inbox, locale) = (Inbox::follow(server), use_locale());
    let guard = PressGuard::new(|event| direction(event).is_some() || event.key() == "Tab");
    effect(move || {
        let count =
            Some(inbox.open.read().len()).filter(|count| *count > 0).map(|count| format!("({count}) "));
        document().set_title(&format!("{}{} · askpanel", count.unwrap_or_default(), locale.say(Text::Inbox)));
    });
    // Focus leaves the list, so that the round's own keys work at once.
    let go_to_round = move || {
        let _ = document()
            .active_element()
            .map(|element| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(element).blur());
        guard.lower();
    };
    let last_typed_ms = StoredValue::new(f64::NEG_INFINITY);
    let listener = window_event_listener(keydown, move |event| {
        // A round may end in the middle of a sentence, and the rest of that is no shortcut.
        let goes_on = event.time_stamp() - last_typed_ms.get_value() < QUIET_MS as f64;
        if keys::is_typing(&event) && (goes_on || keys::is_on(&event, keys::TEXT_FIELDS)) {
            return last_typed_ms.set_value(event.time_stamp());
        }
        if matches!(event.key().as_str(), "Tab" | "Escape") {
            last_typed_ms.set_value(f64::NEG_INFINITY);
        }
        if let Some(is_forwards) = direction(&event) {
            event.prevent_default();
            inbox.step(is_forwards);
            go_to_round();
        }
    });
    // A notification's link may open in a tab that shows the inbox already.
    let link_listener = window_event_listener(hashchange, move |_| inbox.choose(id_in_address()));
    on_cleanup(move || [listener, link_listener].into_iter().for_each(WindowListenerHandle::remove));
    let show = move |shown: Option<Shown>| {
        if shown.is_some() {
            window().scroll_to_with_x_and_y(0.0, 0.0);
            inbox.is_unasked.get_value().then(|| guard.raise());
        }
        match shown {
            Some(Shown::Round { id, envelope }) => {
                view! { <EmbeddedRound envelope on_round=move |round| inbox.attend(id.clone(), round) /> }
                    .into_any()
            }
            Some(Shown::Pause(row)) => view! { <Pause inbox row /> }.into_any(),
            None => ().into_any(),
        }
    };
    view! {
        <div class="ap-inbox">
            <nav aria-label=locale.say(Text::Inbox)>
                <Surface state=|| None><RoundList inbox on_choose=go_to_round /></Surface>
            </nav>
            <div class="ap-inbox-shown" inert=move || guard.is_up()>
                <When holds=move || inbox.chosen_is_orphaned()>
                    <p class="ap-inbox-warning" role="status">{locale.say(Text::AskerGoneDetail)}</p>
                </When>
                <Keyed key=move || inbox.shown() view=show />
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
