//! The least that an app needs. The manual shows this file, and the playground runs it at `#minimal`.

use askpanel::{Answer, AskPanel, AskSet};
use leptos::prelude::*;

const QUESTIONS: &str = r#"{
    "specVersion": "0.1.0",
    "asks": [{ "id": "ship", "type": "ask_confirm", "prompt": "Ship it?", "spec": {} }]
}"#;

#[component]
pub fn App() -> impl IntoView {
    let verdict = RwSignal::new(None);
    let save = move |answers: Vec<Answer>| async move {
        verdict.set(Some(if *answers[0].value() == true { "Shipping" } else { "Holding" }));
        Ok(())
    };
    view! {
        <Show when=move || verdict.get().is_none() fallback=move || verdict.get()>
            {QUESTIONS.parse::<AskSet>().map(|set| view! { <AskPanel set on_submit=save /> })}
        </Show>
    }
}
