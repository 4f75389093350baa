//! A request that the page has found.

use std::rc::Rc;

use askpanel::internal::{
    Delivering, Endpoint, Host, Panel, Problems, Round, RoundOptions, Submission, Surface, deliver,
};
use askpanel_core::Report;
use askpanel_core::internal::Delivery;
use leptos::prelude::*;

use super::source::Source;

#[component]
pub fn Opened(source: Result<Source, Report>) -> impl IntoView {
    let Source { request, token, endpoint } = match source {
        Ok(source) => source,
        Err(report) => return view! { <BadRequest report /> }.into_any(),
    };
    if let Some(title) = &request.set.meta().title {
        document().set_title(title);
    }
    let draft_scope = Some(token.clone().unwrap_or_default());
    let round =
        Round::new(request, RoundOptions { token, draft_scope, owns_page: true, ..RoundOptions::default() });
    round.connect(Rc::new(PageHost(endpoint)));
    view! { <Panel round /> }.into_any()
}

#[component]
pub fn BadRequest(report: Report) -> impl IntoView {
    view! { <Surface state=Some("error")><Problems problems=report.errors.clone() /></Surface> }
}

/// Posts the answers if the page has somewhere to post them.
struct PageHost(Option<Endpoint>);

impl Host for PageHost {
    fn can_deliver(&self) -> bool {
        self.0.is_some()
    }

    fn deliver(&self, submission: Submission) -> Delivering {
        let endpoint = self.0.clone();
        Box::pin(async move {
            match endpoint {
                Some(endpoint) => deliver(&endpoint, &submission).await,
                None => Delivery::NoWayBack,
            }
        })
    }
}
