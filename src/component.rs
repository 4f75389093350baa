use std::rc::Rc;

use askpanel_core::internal::{Receipt, Text};
use askpanel_core::{Answer, AskSet, Theme};
use leptos::prelude::*;
use leptos::tachys::reactive_graph::OwnedView;

use crate::channels::Channel;
use crate::locale::Locale;
use crate::owner::{detached, dispose};
use crate::panel::{Look, Round, Setup, panel};
use crate::styles::STYLESHEET;
use crate::translations;

/// Shows a set of questions, and hands over the validated answers.
///
/// It brings its own `<style>`, runs in the browser only (Leptos's `csr`), and reads `set` once: for
/// other questions, render a new panel.
///
/// ```no_run
/// use askpanel::{Answer, AskPanel, AskSet};
/// use leptos::prelude::*;
///
/// fn questions(set: AskSet) -> impl IntoView {
///     let save = |answers: Vec<Answer>| async move {
///         leptos::logging::log!("{}", answers[0].value());
///         Ok(())
///     };
///     view! { <AskPanel set on_submit=save lang="de" /> }
/// }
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
    /// A language tag, such as `pt-BR`. The browser's unless given.
    #[prop(optional, into)]
    lang: Option<String>,
    /// Replaces texts by name, as in `&[("submit", "Send")]`.
    #[prop(optional)]
    strings: &'static [(&'static str, &'static str)],
) -> impl IntoView
where
    F: Fn(Vec<Answer>) -> Fut + 'static,
    Fut: Future<Output = Result<(), String>> + 'static,
{
    let channel: Channel = Rc::new(move |answers, _| {
        let delivery = on_submit(answers);
        Box::pin(async move {
            match delivery.await {
                Ok(()) => Receipt::Accepted,
                Err(reason) => Receipt::Failed(Text::FailedReason.with("reason", reason)),
            }
        })
    });
    let setup = Setup { channel: Some(channel), draft_scope: draft_key, ..Setup::new(set.into()) };
    let language = translations::language(lang, window().navigator().language(), strings);
    let owner = detached();
    let panel = owner.with(|| {
        let locale = Locale::new(language);
        panel(
            Round::new(setup, locale),
            Look::new("wasm", Signal::derive(move || theme.try_get().flatten()), locale),
        )
    });
    let panel = OwnedView::new_with_owner(panel, owner.clone());
    on_cleanup(move || dispose(owner));
    view! {
        <style>{STYLESHEET}</style>
        {panel}
    }
}
