//! A POST of `{token, answers}` to the submit URL.

use askpanel_core::internal::{Delivery, Text};
use gloo_timers::callback::Timeout;
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, AbortSignal, Headers, RequestCredentials, RequestInit, Response};

use super::Submission;

const TIMEOUT_SECONDS: u32 = 20;

/// Where answers are posted, and how.
#[derive(Clone)]
pub struct Endpoint {
    /// Absolute, or relative to the page.
    pub url: String,
    /// Sent beside the content type.
    pub headers: Vec<(String, String)>,
    /// Whether a post to the page's own origin has its cookies.
    pub with_cookies: bool,
}

/// Posts a submission, and reads the reply.
pub async fn deliver(endpoint: &Endpoint, submission: &Submission) -> Delivery {
    let Ok(abort) = AbortController::new() else { return Delivery::Failed(Text::FailedNetwork.into()) };
    let signal = abort.signal();
    let _deadline = Timeout::new(TIMEOUT_SECONDS * 1000, move || abort.abort());
    match post(endpoint, &submission.json.to_string(), &signal).await {
        Ok((status, reply)) => Delivery::from_http(status, &reply, &submission.set),
        Err(_) if signal.aborted() => Delivery::Failed(Text::FailedTimeout.with("seconds", TIMEOUT_SECONDS)),
        Err(_) => Delivery::Failed(Text::FailedNetwork.into()),
    }
}

async fn post(endpoint: &Endpoint, body: &str, signal: &AbortSignal) -> Result<(u16, String), JsValue> {
    let headers = Headers::new()?;
    headers.set("content-type", "application/json")?;
    for (name, value) in &endpoint.headers {
        headers.set(name, value)?;
    }
    let request = RequestInit::new();
    request.set_method("POST");
    request.set_headers(&headers);
    request.set_body(&body.into());
    request.set_credentials(if endpoint.with_cookies {
        RequestCredentials::SameOrigin
    } else {
        RequestCredentials::Omit
    });
    request.set_signal(Some(signal));
    let response = JsFuture::from(window().fetch_with_str_and_init(&endpoint.url, &request)).await?;
    let response: Response = response.unchecked_into();
    let reply = JsFuture::from(response.text()?).await?;
    Ok((response.status(), reply.as_string().unwrap_or_default()))
}
