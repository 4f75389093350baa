//! The public component.

mod colors;
mod request;
mod translations;

use std::rc::Rc;

use askpanel_core::round::Delivery;
use askpanel_core::strings::Text;
use askpanel_core::{Answer, AskSet, Theme};
use askpanel_ui::browser::prerender::Prerender;
use askpanel_ui::{Lexers, Locale};
use leptos::prelude::*;
use leptos::tachys::reactive_graph::OwnedView;

pub use self::request::Request;
use crate::host::{Host, HostFuture, Submission};
use crate::panel::{Appearance, Panel};
use crate::parts::{self, Parts};
use crate::state::{Round, RoundOptions};

const LEXERS: Lexers = Lexers {
    load_colors: || Signal::stored(true),
    colors: colors::colors,
    draw_diagram: |_| Signal::stored(true),
    diagram: |_| None,
};

/// Shows a set of questions, and hands over the validated answers.
///
/// It brings its own `<style>`, and reads `set` once: for other questions, render a new panel. Rendered on a
/// server, it takes input once it is hydrated.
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
    /// The questions. [`Request`] makes them from any dialect.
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
    // An owner of its own keeps its context from a panel beside it.
    let owner = Owner::new();
    let panel = owner.with(|| {
        let prerender = is_prerendering().then(Prerender::begin);
        let language = move |browser_lang| translations::language(lang.clone(), browser_lang, strings);
        let locale = Locale::new(language(prerender.is_none().then(browser_lang).flatten()));
        provide_context(locale);
        provide_context(LEXERS);
        provide_context(Appearance::new("wasm", Signal::derive(move || theme.try_get().flatten())));

        let parts = Parts::new(parts::ALL);
        let (stylesheet, options) =
            (parts.stylesheet(), RoundOptions { draft_scope: draft_key, ..RoundOptions::default() });
        let round = Round::new(set.into(), options, parts);
        let host = Rc::new(OnSubmit(on_submit));
        match prerender {
            None => round.connect(host),
            Some(prerender) => {
                let take_over = move || {
                    prerender.end();
                    locale.replace(language(browser_lang()));
                    round.follow_locale();
                    round.connect(host.clone());
                };
                // An effect runs in the browser alone, and after hydration.
                Effect::new(move || untrack(&take_over));
            }
        }
        view! { <style>{stylesheet}</style><Panel round /> }
    });
    OwnedView::new_with_owner(panel, owner)
}

/// Whether this is a server's render, or its hydration.
fn is_prerendering() -> bool {
    #[cfg(feature = "hydrate")]
    if Owner::current_shared_context().is_some_and(|shared| shared.during_hydration()) {
        return true;
    }
    cfg!(feature = "ssr")
}

fn browser_lang() -> Option<String> {
    window().navigator().language()
}

/// The app's `on_submit`, as a host.
struct OnSubmit<F>(F);

impl<F, Fut> Host for OnSubmit<F>
where
    F: Fn(Vec<Answer>) -> Fut,
    Fut: Future<Output = Result<(), String>> + 'static,
{
    fn deliver(&self, submission: Submission) -> HostFuture<Delivery> {
        let saving = (self.0)(submission.answers);
        Box::pin(async move {
            match saving.await {
                Ok(()) => Delivery::Accepted,
                Err(reason) => Delivery::Failed(Text::FailedReason.with("reason", reason)),
            }
        })
    }
}
