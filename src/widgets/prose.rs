//! A request's own sentences, which are Markdown where its set says so.

use askpanel_markdown::Markup;
use askpanel_ui::{Markdown, inert};
use leptos::prelude::*;

use crate::state::Field;

impl Field {
    fn markup(self, text: &str) -> Option<Markup> {
        self.round().parts().markup.filter(|_| self.round().ask_set().meta().markdown)?(text)
    }

    /// The request's words, or a dialect's own in the person's language.
    pub(crate) fn prompt(self) -> String {
        self.with_ask(|ask| ask.own_prompt().map_or_else(|| ask.prompt.clone(), |own| self.say(own)))
    }

    /// The prompt as a link or a summary names it, with no Markdown in it.
    pub(crate) fn plain_prompt(self) -> String {
        let prompt = self.prompt();
        self.markup(&prompt).map_or(prompt, |markup| markup.plain)
    }

    /// [`inert`] for a view with [`Self::prose`] in it, unless that may be Markdown, whose pictures react.
    pub(crate) fn inert_prose(self, view: AnyView) -> AnyView {
        if self.round().ask_set().meta().markdown { view } else { inert(view) }
    }

    /// A prompt, help or description.
    pub(crate) fn prose(self, text: String) -> AnyView {
        match self.markup(&text) {
            Some(markup) => view! { <Markdown text=markup.markdown /> }.into_any(),
            None => text.into_any(),
        }
    }
}
