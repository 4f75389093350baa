//! The playground: a request on the left, and its live panel and reply on the right.

mod editor;
mod minimal;
mod preview;
mod switch;

use askpanel_dialects::read_link;
use leptos::prelude::*;

fn main() {
    let fragment = window().location().hash().unwrap_or_default();
    if fragment == "#minimal" {
        return mount_to_body(minimal::App);
    }
    mount_to_body(move || {
        let link = read_link(&fragment);
        let (request, notice) = match link {
            Ok(Some(envelope)) => (envelope.request.as_str().unwrap_or_default().to_owned(), String::new()),
            Ok(None) => {
                (editor::last_text().unwrap_or_else(|| editor::EXAMPLES[0].1.to_owned()), String::new())
            }
            Err(report) => (editor::EXAMPLES[0].1.to_owned(), format!("Showing an example: {report}.")),
        };
        let request = RwSignal::new(request);
        view! {
            <main class="playground">
                <editor::Editor request notice />
                <preview::Preview request />
            </main>
        }
    });
}
