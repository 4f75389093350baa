//! Tells a screen reader of asks that come and go.

use askpanel_core::Term;
use askpanel_core::strings::Text;
use askpanel_ui::{effect, live_text, use_locale};
use leptos::prelude::*;

use crate::parts::{Addition, PanelSlot, Part};
use crate::state::use_round;

/// An ask's `when`.
pub const BRANCHING: Part = Part {
    css: &[],
    adds: &[
        Addition::Term(Term::CONDITIONS),
        Addition::InPanel(PanelSlot::BelowAsks, || Announcer().into_any()),
    ],
};

#[component]
fn Announcer() -> impl IntoView {
    let (round, locale, news) = (use_round(), use_locale(), RwSignal::new(None));
    let mut last_shown = None;
    effect(move || {
        let shown = round.shown_positions();
        let before = last_shown.replace(shown.clone());
        // An ask that has just been streamed in is no branch.
        if let Some(before) =
            before.filter(|before| *before != shown && !round.phase_untracked().is_streaming())
        {
            let added = shown.iter().filter(|position| before.binary_search(position).is_err()).count();
            let counts = [(Text::AsksShown, added), (Text::AsksHidden, before.len() + added - shown.len())];
            let sentences = counts.into_iter().filter(|(_, count)| *count > 0);
            let sentences: Vec<_> =
                sentences.map(|(text, count)| locale.say(text.with("count", count))).collect();
            // The same words twice would be no change, and so not be read out.
            let is_repeat = news.get_untracked() == Some(sentences.join(" "));
            news.set(Some(sentences.join(" ") + if is_repeat { "\u{a0}" } else { "" }));
        }
    });
    view! { <span class="ap-unseen" aria-live="polite" data-news="branch">{live_text(move || news.get())}</span> }
        .into_any()
}
