//! The app, which the server renders and the browser hydrates.

use askpanel::{Answer, AskPanel, Request};
use leptos::prelude::*;

/// An AskSet with every type of ask, and a questionnaire with Markdown.
const REQUESTS: [(&str, &str); 2] = [
    ("release", include_str!("../../release.json")),
    ("sessions", include_str!("../../dialects/questions.json")),
];

/// A panel for each request.
#[component]
pub fn App() -> impl IntoView {
    let section = |(name, text): (&'static str, &str)| {
        let questions = text.parse::<Request>().map(|request| view! { <Questions name request /> });
        view! { <section aria-label=name>{questions}</section> }
    };
    view! { <main><h1>"Two requests"</h1>{REQUESTS.map(section)}</main> }
}

#[component]
fn Questions(name: &'static str, request: Request) -> impl IntoView {
    let set = request.set();
    let send = move |answers: Vec<Answer>| {
        let reply = request.reply(&answers).to_string();
        async move { print_reply(reply).await.map_err(|error| error.to_string()) }
    };
    view! { <AskPanel set on_submit=send draft_key=name /> }
}

#[server]
async fn print_reply(reply: String) -> Result<(), ServerFnError> {
    println!("{reply}");
    Ok(())
}

/// What the page's script calls.
#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    leptos::mount::hydrate_body(App);
}
