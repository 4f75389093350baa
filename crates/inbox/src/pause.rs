//! An agent that has paused, with its last words.

use askpanel::panel::Surface;
use askpanel_core::strings::Text;
use askpanel_markdown::Document;
use askpanel_ui::{Button, Markdown, RequestText, use_locale};
use leptos::prelude::*;

use crate::listed::Listed;
use crate::state::Inbox;

#[component]
pub(crate) fn Pause(inbox: Inbox, row: Listed) -> impl IntoView {
    let (row, locale) = (StoredValue::new(row), use_locale());
    let dismiss = move || inbox.server.read_value().dismiss(&row.read_value().id);
    view! {
        <Surface state=Some("paused")>
            <p class="ap-asker"><RequestText text=row.get_value().source /></p>
            <h2 class="ap-title">{locale.say(row.get_value().kind.to_text())}</h2>
            <div class="ap-inbox-words"><Markdown document=Document::parse(&row.get_value().words) /></div>
            <div class="ap-footer-gap"></div>
            <div class="ap-footer"><Button label=locale.say(Text::Close) on_press=dismiss /></div>
        </Surface>
    }
}
