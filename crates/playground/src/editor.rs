//! The request: examples, its text, and a link to share it.

use askpanel::Request;
use askpanel::internal::clipboard;
use askpanel_core::internal::{parse, write_link};
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::wasm_bindgen::JsValue;

pub const EXAMPLES: [(&str, &str); 6] = [
    ("Roll out a release", include_str!("../../../examples/release.json")),
    ("Set up a service", include_str!("../../../examples/new-project.json")),
    ("Write up an incident", include_str!("../../../examples/incident.json")),
    ("Approve one action", include_str!("../../../examples/approval.json")),
    ("An agent's questionnaire", include_str!("../../../examples/dialects/questions.json")),
    ("Review a patch", include_str!("../../../examples/retry.patch")),
];

#[component]
pub fn Editor(request: RwSignal<String>, notice: String) -> impl IntoView {
    let notice = RwSignal::new(notice);
    let edit = move |text: String| {
        request.set(text);
        notice.set(String::new());
    };
    let example =
        move || request.with(|text| EXAMPLES.iter().find(|(_, json)| json == text).map(|(name, _)| *name));
    let choose = move |event| {
        let chosen = event_target_value(&event);
        EXAMPLES.iter().filter(|(name, _)| *name == chosen).for_each(|(_, json)| edit((*json).to_owned()));
    };
    let share = move |_| {
        let fragment = format!("#{}", write_link(&request.read_untracked()));
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment)));
        spawn_local(async move {
            let is_copied = clipboard::copy(&window().location().href().unwrap_or_default()).await;
            notice.set(if is_copied { "Link copied." } else { "The link is in the address bar." }.to_owned());
        });
    };
    let can_share = move || request.with(|text| parse(text).is_ok() || text.parse::<Request>().is_ok());
    view! {
        <section class="editor" aria-label="Request">
            <div class="bar">
                <h1>"askpanel"</h1>
                <select aria-label="Example" on:change=choose prop:value=move || example().unwrap_or_default()>
                    {EXAMPLES.map(|(name, _)| view! { <option>{name}</option> })}
                    <option value="" hidden>"Your request"</option>
                </select>
                <button type="button" disabled=move || !can_share() on:click=share>"Share link"</button>
            </div>
            <p role="status">{notice}</p>
            <textarea
                aria-label="Request JSON"
                spellcheck="false"
                prop:value=request
                on:input=move |event| edit(event_target_value(&event))
            ></textarea>
        </section>
    }
}
