//! A request that the page has found.

use std::rc::Rc;

use askpanel::internal::{Panel, Problems, Round, RoundOptions, Surface};
use askpanel_core::Report;
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use super::source::Source;
use crate::host::{JsHost, ScriptHost};
use crate::to_js::to_js;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, js_name = hostFor)]
    fn host_for(this: &JsHost, way_back: JsValue) -> JsHost;
}

/// The host of the page as a whole, which makes one for each round. Given by context.
#[derive(Clone)]
pub(super) struct PageHost(pub(super) SendWrapper<JsHost>);

#[component]
pub fn Opened(
    source: Result<Source, Report>,
    /// Whether the page has a title of its own.
    #[prop(optional)]
    is_one_of_many: bool,
) -> impl IntoView {
    let Source { request, way_back, standing, can_hand_back } = match source {
        Ok(source) => source,
        Err(report) => return view! { <BadRequest report /> }.into_any(),
    };
    let asker = request.set.seen_source().map(|source| source.line());
    let title: Vec<String> = request.set.meta().title.clone().into_iter().chain(asker).collect();
    if !title.is_empty() && !is_one_of_many {
        document().set_title(&title.join(" · "));
    }
    let host = expect_context::<PageHost>().0.host_for(to_js(&way_back));
    let round = Round::new(request, RoundOptions { standing, can_hand_back, ..host.options() });
    on_cleanup(move || round.save_draft());
    round.connect(Rc::new(ScriptHost(host)));
    view! { <Panel round /> }.into_any()
}

#[component]
pub fn BadRequest(report: Report) -> impl IntoView {
    view! { <Surface state=Some("error")><Problems problems=report.errors.clone() /></Surface> }
}
