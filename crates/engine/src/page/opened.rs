//! A request that the page has found.

use std::rc::Rc;

use askpanel::internal::{Panel, Problems, Round, Surface};
use askpanel_core::Report;
use askpanel_core::internal::Delivery;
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
pub fn Opened(source: Result<Source, Report>) -> impl IntoView {
    let Source { request, way_back, answers } = match source {
        Ok(source) => source,
        Err(report) => return view! { <BadRequest report /> }.into_any(),
    };
    if let Some(title) = &request.set.meta().title {
        document().set_title(title);
    }
    let host = expect_context::<PageHost>().0.host_for(to_js(&way_back));
    let round = Round::new(request, host.options());
    round.connect(Rc::new(ScriptHost(host)));
    if !answers.is_null() {
        round.hear(Delivery::Answered(answers));
    }
    view! { <Panel round /> }.into_any()
}

#[component]
pub fn BadRequest(report: Report) -> impl IntoView {
    view! { <Surface state=Some("error")><Problems problems=report.errors.clone() /></Surface> }
}
