use askpanel_core::Answer;
use askpanel_core::form::Input;
use askpanel_core::strings::Message;
use leptos::prelude::*;

use crate::state::{Field, Round};

/// How a type of ask is shown. The type's spec implements it. A widget holds no rule: those are the core's.
pub(crate) trait Widget {
    /// What the person answers with. It says how it takes focus with [`Field::on_focus_request`].
    fn control(&self, field: Field) -> AnyView;

    /// Valid input as a person reads it, for a suggestion or the summary.
    fn show_value(&self, field: Field, input: &Input) -> AnyView;

    fn interaction(&self) -> Interaction {
        Interaction::Direct
    }

    /// Whether it is made of the browser's own fields, which can be filled in before an engine runs.
    fn works_as_html(&self) -> bool {
        false
    }

    /// For a type whose answer is a verdict: what stands in the footer, and sends, when its ask is the only one.
    fn sending_controls(&self) -> Option<fn(Field) -> AnyView> {
        None
    }

    /// The agent's guess as the person would have entered it, if they could have.
    fn as_entered(&self, _field: Field, guess: Input) -> Option<Input> {
        Some(guess)
    }

    /// A fault of the core's, where the widget can word it better.
    fn reword(&self, _field: Field, fault: Message) -> Message {
        fault
    }

    /// More about a fault, to stand under it.
    fn explain(&self, _field: Field, _fault: &Message) -> Option<AnyView> {
        None
    }

    /// What goes with an answer's value in the summary.
    fn show_remarks(&self, _answer: &Answer) -> Option<AnyView> {
        None
    }
}

impl Round {
    /// The [`Widget::sending_controls`] of its only ask. They take the place of Submit, Decline, Skip and the note.
    pub(crate) fn sending_controls(self) -> Option<fn(Field) -> AnyView> {
        let set = self.ask_set();
        let [ask] = set.asks() else { return None };
        let has_one_way = ask.required && !self.was_streamed() && !self.is_in_steps();
        self.parts().widget(&ask.kind).sending_controls().filter(|_| has_one_way)
    }
}

/// How a widget is worked, which decides its ask's role and the keys of its step.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Interaction {
    /// A field or a handle that is ready as soon as it has focus.
    Direct,
    /// The same, where Enter starts a new line.
    Multiline,
    /// Radio buttons.
    PickOne,
    /// Radio buttons, and a field for anything else.
    PickOrType,
    /// Check boxes.
    PickMany,
    /// Something to read from its top, with keys of its own.
    Review,
}

impl Interaction {
    pub(crate) fn has_choices(self) -> bool {
        matches!(self, Self::PickOne | Self::PickOrType | Self::PickMany)
    }

    /// Whether a step starts with focus on the ask as a whole. On a choice, Enter would pick it.
    pub(crate) fn starts_on_ask(self) -> bool {
        self.has_choices() || self == Self::Review
    }
}

/// The additions of a [`Part`](crate::parts::Part) that is one type, whose spec is its widget.
macro_rules! widget_of_type {
    ($variant:ident($spec:ty)) => {
        &[
            $crate::parts::Addition::Term(<$spec>::TERM),
            $crate::parts::Addition::Widget(|kind| {
                if let askpanel_core::kinds::Kind::$variant(spec) = kind { Some(spec) } else { None }
            }),
        ]
    };
}
pub(super) use widget_of_type;
