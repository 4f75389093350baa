use std::rc::Rc;

use askpanel_core::internal::{Receipt, Text};
use askpanel_core::{Answer, AskSet, Theme, Tier};
use leptos::prelude::*;

use crate::channels::Channel;
use crate::locale::Locale;
use crate::panel::{Look, Round, Setup, panel};
use crate::styles::STYLESHEET;

/// Shows a set of questions, and hands over the validated answers.
///
/// ```no_run
/// use askpanel::{Answer, AskPanel, AskSet};
/// use leptos::prelude::*;
///
/// let set: AskSet = r#"{
///     "specVersion": "0.1.0",
///     "asks": [{ "id": "ship", "type": "ask_confirm", "prompt": "Ship it?", "spec": {} }]
/// }"#.parse()?;
///
/// let save = |answers: Vec<Answer>| async move {
///     leptos::logging::log!("ship: {}", answers[0].value());
///     Ok(())
/// };
/// mount_to_body(move || view! { <AskPanel set on_submit=save /> });
/// # Ok::<(), askpanel_core::Report>(())
/// ```
#[component]
pub fn AskPanel<F, Fut>(
    /// The questions.
    set: AskSet,
    /// Receives one answer for each ask. The panel says "Sent" on `Ok`. On `Err` it keeps the
    /// answers, shows the reason, and offers to retry.
    on_submit: F,
    /// Overrides the theme that the set names.
    #[prop(optional, into)]
    theme: MaybeProp<Theme>,
    /// Keeps what is entered in `localStorage` under this name until it is delivered.
    #[prop(optional, into)]
    draft_key: Option<String>,
) -> impl IntoView
where
    F: Fn(Vec<Answer>) -> Fut + 'static,
    Fut: Future<Output = Result<(), String>> + 'static,
{
    let channel: Channel = Rc::new(move |answers| {
        let delivery = on_submit(answers);
        Box::pin(async move {
            match delivery.await {
                Ok(()) => Receipt::Accepted,
                Err(reason) => Receipt::Failed(Text::FailedReason.with("reason", reason)),
            }
        })
    });
    let locale = Locale::of_browser();
    let setup = Setup { set, token: None, tier: Tier::Url, channel: Some(channel), draft_scope: draft_key };
    let look = Look { engine: "wasm", theme: Signal::derive(move || theme.get()), locale };
    view! {
        <style>{STYLESHEET}</style>
        {panel(Round::new(setup, locale), look)}
    }
}
