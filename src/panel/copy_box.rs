use askpanel_core::json::verbatim::pretty;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{clipboard, download, timer};
use askpanel_ui::{Button, Emphasis, live_text, use_locale};
use icondata_lu::{LuCopy, LuDownload};
use leptos::html::Textarea;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use crate::state::{Phase, use_round};

const MOST_SHOWN_BYTES: usize = 500_000;

/// The answers as JSON, to copy or download. Its children stand before its buttons.
#[component]
pub(super) fn CopyBox(
    /// What to copy, if not the answers that were last sent or shown.
    #[prop(optional)]
    instead: Option<Value>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (round, locale, text_area) = (use_round(), use_locale(), NodeRef::<Textarea>::new());
    let is_delivered = instead.is_none() && round.phase_untracked().is_delivered();
    let instead = StoredValue::new(instead);
    let is_closed = round.phase_untracked().is_closed();
    let submitted = move || {
        let (json, unfinished) =
            (round.submission().json, if is_closed { round.unfinished() } else { Vec::new() });
        match json.strip_suffix('}').filter(|_| !unfinished.is_empty()) {
            Some(start) => format!(r#"{start},"unfinished":{}}}"#, Value::from(unfinished)),
            None => json,
        }
    };
    let json = move || pretty(&instead.get_value().map_or_else(submitted, |instead| instead.to_string()));
    // Once they are sent the JSON is rarely wanted, and a secret shows only if nothing else works.
    // Megabytes of attachments would take seconds to lay out.
    let is_refused = matches!(round.phase_untracked(), Phase::Refused(_));
    let is_long = untrack(json).len() > MOST_SHOWN_BYTES;
    let (is_folded, set_folded) =
        signal(round.ask_set().has_secret() || is_delivered || is_closed || is_refused || is_long);
    let (result, set_result) = signal(None);
    let select_all = move || {
        if let Some(text_area) = text_area.try_get_untracked().flatten() {
            let _ = text_area.focus();
            text_area.select();
        }
    };
    let copy = move || {
        let json = json();
        spawn_local(async move {
            if clipboard::copy(&json).await {
                set_result.try_set(Some(Text::Copied));
            } else {
                set_result.try_set(Some(Text::CopyByHand));
                set_folded.try_set(false);
                timer::after_render(select_all);
            }
        });
    };
    let emphasis =
        if let Phase::Copy(_) = round.phase_untracked() { Emphasis::Primary } else { Emphasis::Normal };
    // A chat's sandbox blocks downloads without a word.
    let download = (!round.is_in_chat()).then(|| {
        let save = move || _ = download::save("answers.json", &json());
        view! { <Button icon=LuDownload label=locale.say(Text::Download) on_press=save /> }.into_any()
    });
    view! {
        <div class="ap-buttons">
            {children.map(|children| children())}
            <Button emphasis icon=LuCopy label=locale.say(Text::CopyJson) on_press=copy />
            {download}
            <span role="status">{live_text(move || result.get().map(|result| locale.say(result)))}</span>
        </div>
        <textarea
            class="ap-input ap-json"
            readonly
            dir="ltr"
            aria-label=locale.say(Text::AnswersJson)
            hidden=move || is_folded.get()
            prop:value=json
            node_ref=text_area
        ></textarea>
    }
    .into_any()
}
