//! The request: examples, its text, and a link to share it.

use askpanel::internal::clipboard;
use askpanel_core::internal::write_link;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::wasm_bindgen::JsValue;

pub const EXAMPLES: [(&str, &str); 4] = [
    ("Roll out a release", include_str!("../../../examples/release.json")),
    ("Set up a service", include_str!("../../../examples/new-project.json")),
    ("Write up an incident", include_str!("../../../examples/incident.json")),
    ("Approve one action", include_str!("../../../examples/approval.json")),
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
    let is_json = move || askpanel_core::internal::parse(&request.read()).is_ok();
    view! {
        <section class="editor" aria-label="Request">
            <div class="bar">
                <h1>"askpanel"</h1>
                <select aria-label="Example" on:change=choose prop:value=move || example().unwrap_or_default()>
                    {EXAMPLES.map(|(name, _)| view! { <option>{name}</option> })}
                    <option value="" hidden>"Your request"</option>
                </select>
                <button type="button" disabled=move || !is_json() on:click=share>"Share link"</button>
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
