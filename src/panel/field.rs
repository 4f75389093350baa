use askpanel_core::internal::{Edit, Entry, IS_LEAN, Input, Message};
use leptos::prelude::GetUntracked;

use super::{Round, steps};
use crate::browser::timer;
use crate::ui::{Tag, tag};
use crate::widgets;

/// One ask of a round: all that a widget needs to show its state and report what the person does.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(crate) round: Round,
    pub(crate) index: usize,
}

impl Field {
    pub(crate) fn entry<T>(self, read: impl FnOnce(&Entry) -> T) -> T {
        self.round.entry(self.index, read)
    }

    pub(crate) fn input<T>(self, read: impl FnOnce(&Input) -> T) -> T {
        self.entry(|entry| read(&entry.input))
    }

    pub(crate) fn edit(self, edit: Edit) {
        self.round.edit(self.index, edit);
    }

    pub(crate) fn set(self, input: Input) {
        self.edit(Edit::Set(input));
    }

    pub(crate) fn say(self, message: impl Into<Message>) -> String {
        self.round.locale.say(message)
    }

    /// The element id of a part of this ask. It holds nothing from the request.
    pub(crate) fn id(self, part: &str) -> String {
        format!("ap{}-{}-{part}", self.round.serial, self.index)
    }

    /// An element for text from the request, with the class and the id of a part of this ask.
    pub(crate) fn text_part(self, name: &str, part: &str) -> Tag {
        tag(name, &format!("ap-{part}")).with("id", &self.id(part)).with("dir", "auto")
    }

    /// The ids of what a screen reader should read after the prompt.
    pub(crate) fn description(self) -> String {
        ["help", "hint", "error"].map(|part| self.id(part)).join(" ")
    }

    /// Makes a text box this ask's own: named by its prompt, and marked by its errors.
    pub(crate) fn adopt(self, input: Tag) -> Tag {
        self.describe(input).with("aria-labelledby", &self.id("prompt"))
    }

    /// The same for a text box with a name of its own.
    pub(crate) fn describe(self, input: Tag) -> Tag {
        input.with("aria-describedby", &self.description()).with_live("aria-invalid", move || {
            self.entry(|entry| entry.fault().is_some() || !entry.refusals.is_empty()).then_some("true")
        })
    }

    /// Focuses the first match in this ask.
    pub(crate) fn focus(self, selector: &str) {
        self.round.focus(&format!("#{} {selector}", self.id("ask")));
    }

    pub(crate) fn focus_control(self) {
        if let Some(step) = self.round.step().filter(|step| step.get_untracked() != self.index) {
            steps::go_to(self.round, step, self.index);
            // Once the step is there, and a review in it has measured itself.
            return timer::after(0, move || _ = widgets::resume_review(self));
        }
        if !IS_LEAN && widgets::resume_review(self) {
            return;
        }
        self.focus(r#".ap-control :is(input, textarea, button):not([tabindex="-1"])"#);
    }
}
