//! The app that the `askpanel` command serves: the inbox, and the page of a single round.
//!
//! It is the only engine with the inbox, and the only one whose drafts the server keeps.

mod list;
mod listed;
mod pause;
mod press_guard;
mod server;
mod state;
mod view;

use askpanel::parts::{self, Parts};
use askpanel_core::Report;
use askpanel_dialects::DialectReader;
use askpanel_engine::{Content, Engine, Handle, JsContent, JsHost, JsStyle};
use askpanel_page::{Page, provide_page};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use self::server::Server;
use self::view::InboxPage;

fn engine() -> Engine {
    Engine {
        parts: Parts::new(parts::ALL.iter().chain([&parts::SERVER_ROUNDS])),
        dialects: DialectReader::ALL,
    }
}

/// The styles of the inbox and of its panels.
#[wasm_bindgen]
pub fn stylesheet() -> String {
    engine().parts.stylesheet() + include_str!("inbox.css")
}

/// Shows the inbox if the host has one, and else the page's own round.
#[wasm_bindgen]
pub fn mount(element: HtmlElement, content: &JsContent, host: JsHost, style: &JsStyle) -> Option<Handle> {
    let embedded = content.page()?;
    let view = |host: JsHost| match Server::of(&host) {
        Some(server) => {
            provide_page(host, engine());
            view! { <InboxPage server /> }.into_any()
        }
        None => view! { <Page embedded host engine=engine() /> }.into_any(),
    };
    Some(Handle::mount(element, Content::View(Box::new(view), Report::default()), engine(), host, style))
}
