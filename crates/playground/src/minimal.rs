//! The least that an app needs. The manual shows this file, and the playground runs it at `#minimal`.

use askpanel::{Answer, AskPanel, AskSet};
use leptos::prelude::*;

const QUESTIONS: &str = r#"{
    "specVersion": "0.1.0",
    "asks": [{ "id": "ship", "type": "ask_confirm", "prompt": "Ship it?", "spec": {} }]
}"#;

#[component]
pub fn App() -> impl IntoView {
    let save = |answers: Vec<Answer>| async move {
        document().set_title(if *answers[0].value() == true { "Shipping" } else { "Holding" });
        Ok(())
    };
    QUESTIONS.parse::<AskSet>().map(|set| view! { <AskPanel set on_submit=save /> })
}
