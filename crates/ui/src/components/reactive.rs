//! Leptos's own ways to react, each behind a type that is the same for every caller.
//!
//! Leptos compiles an effect or a `<Show>` anew for each closure, at one to three kilobytes a time.

use std::any::Any;

use leptos::either::Either;
use leptos::prelude::*;

/// `Effect::new`. What `run` returns lives until its next run, or until the current view is gone.
pub fn effect<Kept: 'static>(mut run: impl FnMut() -> Kept + 'static) {
    fn erased(mut run: Box<dyn FnMut() -> Box<dyn Any>>) {
        Effect::new(move |_: Option<Box<dyn Any>>| run());
    }
    erased(Box::new(move || Box::new(run())));
}

/// A view that follows the signals that it reads.
pub fn live(view: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    (Box::new(view) as Box<dyn Fn() -> AnyView + Send>).into_any()
}

/// A text that follows the signals that it reads.
pub fn live_text<Text: Into<Option<String>>>(text: impl Fn() -> Text + Send + 'static) -> AnyView {
    live(move || text().into().unwrap_or_default().into_any())
}

/// `<Show>`.
#[component]
pub fn When(
    /// Whether the children show.
    #[prop(into)]
    holds: Signal<bool>,
    /// What shows otherwise.
    #[prop(optional, into)]
    fallback: ViewFn,
    /// They are built each time that it comes to hold.
    children: ChildrenFn,
) -> impl IntoView {
    let holds = Memo::new(move |_| holds.get());
    live(move || {
        if holds.get() { Either::Left(children()) } else { Either::Right(fallback.run()) }.into_any()
    })
}

/// Builds a view when something first holds, and keeps it from then on. Until then it costs one effect.
pub fn once(
    holds: impl Fn() -> bool + Send + 'static,
    view: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    live(move || {
        // With nothing tracked, this is its last run.
        if untrack(&holds) {
            return untrack(&view);
        }
        holds();
        ().into_any()
    })
}
