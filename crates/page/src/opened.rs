//! A request that the page has found.

use std::rc::Rc;

use askpanel::panel::{Panel, Problems, Round, RoundOptions, Surface};
use askpanel_core::Report;
use askpanel_engine::{Engine, JsHost, ScriptHost, to_js};
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use crate::request::FoundRequest;

#[wasm_bindgen]
extern "C" {
    /// The host of the page as a whole, which makes one for each round.
    #[derive(Clone)]
    type PageHost;

    #[wasm_bindgen(method, js_name = hostFor)]
    fn host_for(this: &PageHost, submit_target: JsValue) -> JsHost;
}

#[derive(Clone)]
struct PageContext {
    host: SendWrapper<PageHost>,
    engine: Engine,
}

pub(crate) fn use_engine() -> Engine {
    expect_context::<PageContext>().engine
}

/// Puts in context what the rounds of a page need.
pub fn provide_page(host: JsHost, engine: Engine) {
    provide_context(PageContext { host: SendWrapper::new(host.unchecked_into()), engine });
}

#[component]
pub(crate) fn Opened(
    found: Result<FoundRequest, Report>,
    /// It is given by a page that shows many rounds, and so has a title of its own.
    #[prop(optional)]
    on_round: Option<Callback<Round>>,
) -> impl IntoView {
    let FoundRequest { request, submit_target, snapshot, can_hand_back } = match found {
        Ok(found) => found,
        Err(report) => return view! { <BadRequest report /> }.into_any(),
    };
    let asker = request.set.seen_source().map(|source| source.line());
    let title: Vec<String> = request.set.meta().title.clone().into_iter().chain(asker).collect();
    if !title.is_empty() && on_round.is_none() {
        document().set_title(&title.join(" · "));
    }
    let page = expect_context::<PageContext>();
    let host = page.host.host_for(to_js(&submit_target));
    let round =
        Round::new(request, RoundOptions { snapshot, can_hand_back, ..host.options() }, page.engine.parts);
    on_cleanup(move || round.save_draft());
    round.connect(Rc::new(ScriptHost(host)));
    on_round.inspect(|on_round| on_round.run(round));
    view! { <Panel round /> }.into_any()
}

/// What is wrong with a request, in place of its panel.
#[component]
pub(crate) fn BadRequest(
    /// Its errors are shown.
    report: Report,
) -> impl IntoView {
    view! { <Surface state=Some("error")><Problems problems=report.errors.clone() /></Surface> }
}
