//! The request: examples, its text, and a link to share it.

use askpanel::Request;
use askpanel_core::json::parse;
use askpanel_dialects::write_link;
use askpanel_ui::browser::clipboard;
use askpanel_ui::browser::storage::Area::Session;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::wasm_bindgen::JsValue;

pub const EXAMPLES: [(&str, &str); 12] = [
    ("Roll out a release", include_str!("../../../examples/release.json")),
    ("Set up a service", include_str!("../../../examples/new-project.json")),
    ("Write up an incident", include_str!("../../../examples/incident.json")),
    ("Approve one action", include_str!("../../../examples/approval.json")),
    ("A branching interview", include_str!("../../../examples/setup-interview.json")),
    ("Triage 40 tickets", include_str!("../../../examples/triage.json")),
    ("Choose between pictures", include_str!("../../../examples/pictures.json")),
    ("Report a bug", include_str!("../../../examples/bug-report.json")),
    ("Approve a tool's call", include_str!("../../../examples/dialects/tool-call.json")),
    ("An agent's questionnaire", include_str!("../../../examples/dialects/questions.json")),
    ("Mark up a plan", include_str!("../../../examples/plan.json")),
    ("Review a patch", include_str!("../../../examples/retry.patch")),
];

/// Format 1 is the text itself.
const STORAGE_KEY: &str = "askpanel:playground:1";

/// What this tab had in the editor before a reload.
pub fn last_text() -> Option<String> {
    Session.get(STORAGE_KEY)
}

fn set_address(address: &str) {
    let _ = window()
        .history()
        .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(address)));
}

#[component]
pub fn Editor(request: RwSignal<String>, notice: String) -> impl IntoView {
    let notice = RwSignal::new(notice);
    let edit = move |text: String| {
        let is_kept = Session.set(STORAGE_KEY, &text);
        // A link in the address would bring its own request back.
        if let Some((page, _link)) = window().location().href().unwrap_or_default().split_once('#') {
            set_address(page);
        }
        request.set(text);
        notice.set(if is_kept { "" } else { "A reload would lose this text." }.to_owned());
    };
    let example =
        move || request.with(|text| EXAMPLES.iter().find(|(_, json)| json == text).map(|(name, _)| *name));
    let choose = move |event| {
        let chosen = event_target_value(&event);
        EXAMPLES.iter().filter(|(name, _)| *name == chosen).for_each(|(_, json)| edit((*json).to_owned()));
    };
    let share = move |_| {
        set_address(&format!("#{}", write_link(&request.read_untracked())));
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
                <a href="docs/index.html">"Manual"</a>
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
