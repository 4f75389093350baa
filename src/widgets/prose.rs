//! A request's own sentences, which are Markdown where its set says so.

use askpanel_ui::inert;
use leptos::prelude::*;

use crate::state::Field;

/// What a part does with a sentence. Each gives `None` for one that has no Markdown.
#[derive(Clone, Copy)]
pub(crate) struct Prose {
    pub(crate) view: fn(&str) -> Option<AnyView>,
    pub(crate) plain: fn(&str) -> Option<String>,
}

impl Field {
    fn markdown_prose(self) -> Option<Prose> {
        self.round().parts().prose.filter(|_| self.round().ask_set().meta().markdown)
    }

    /// The request's words, or a dialect's own in the person's language.
    pub(crate) fn prompt(self) -> String {
        self.with_ask(|ask| ask.own_prompt().map_or_else(|| ask.prompt.clone(), |own| self.say(own)))
    }

    /// The prompt as a link or a summary names it, with no Markdown in it.
    pub(crate) fn plain_prompt(self) -> String {
        let prompt = self.prompt();
        self.markdown_prose().and_then(|prose| (prose.plain)(&prompt)).unwrap_or(prompt)
    }

    /// [`inert`] for a view with [`Self::prose`] in it, unless that may be Markdown, whose pictures react.
    pub(crate) fn inert_prose(self, view: AnyView) -> AnyView {
        if self.round().ask_set().meta().markdown { view } else { inert(view) }
    }

    /// A prompt, help or description.
    pub(crate) fn prose(self, text: String) -> AnyView {
        self.markdown_prose().and_then(|prose| (prose.view)(&text)).unwrap_or_else(|| text.into_any())
    }
}
