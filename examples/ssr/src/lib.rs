//! The app, which the server renders and the browser hydrates.

use askpanel::{Answer, AskPanel, Request};
use leptos::prelude::*;

/// A panel for each of two requests.
#[component]
pub fn App() -> impl IntoView {
    view! {
        <main>
            <h1>"Two requests"</h1>
            <Section name="release" />
            <Section name="sessions" />
        </main>
    }
}

#[component]
fn Section(name: &'static str) -> impl IntoView {
    let text = OnceResource::new(load_request(name.to_owned()));
    let questions = move || {
        Suspend::new(async move {
            let request: Request = text.await?.parse()?;
            Ok::<_, Error>(view! { <Questions name request /> })
        })
    };
    view! { <section aria-label=name><Suspense>{questions}</Suspense></section> }
}

/// An AskSet with every type of ask, or a questionnaire with Markdown.
#[server]
async fn load_request(name: String) -> Result<String, ServerFnError> {
    let text = match name.as_str() {
        "release" => include_str!("../../release.json"),
        _ => include_str!("../../dialects/questions.json"),
    };
    Ok(text.to_owned())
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
