//! Which step shows, and going to another.

use askpanel_core::form::{Edit, Outcome};
use askpanel_ui::browser::{focus, timer};
use leptos::html::Div;
use leptos::prelude::*;

use crate::state::{Field, Round};
use crate::widgets::Interaction;

#[derive(Clone, Copy)]
pub(in crate::panel) struct Steps {
    pub(super) round: Round,
    /// The position of the ask that shows. One past the last is the review.
    current: RwSignal<usize>,
    /// Where focus lands in a step that does not start in its widget.
    pub(super) landing: NodeRef<Div>,
}

pub(super) fn interaction(field: Field) -> Interaction {
    field.with_ask(|ask| field.widget_for(ask).interaction())
}

impl Steps {
    pub(in crate::panel) fn new(round: Round) -> Self {
        Self { round, current: round.step_shown(), landing: NodeRef::new() }
    }

    /// Another tab may hide the ask that showed, and then the next one does.
    pub(super) fn current(self) -> usize {
        self.nearest(self.current.get())
    }

    /// The asks that are shown, and then the review. While the request is streaming, that is still to come.
    pub(super) fn stops(self) -> Vec<usize> {
        let review = Some(self.last()).filter(|last| *last > 0 && !self.round.phase().is_streaming());
        self.round.shown_positions().into_iter().chain(review).collect()
    }

    /// The first stop from a step on, or else the last one.
    fn nearest(self, step: usize) -> usize {
        let stops = self.stops();
        stops.iter().find(|stop| **stop >= step).or(stops.last()).copied().unwrap_or(0)
    }

    /// The review, or the only ask.
    pub(super) fn last(self) -> usize {
        Some(self.round.ask_count())
            .filter(|count| *count > 1 || self.round.phase().is_streaming())
            .unwrap_or(0)
    }

    /// The last step that can be shown.
    pub(super) fn furthest(self) -> usize {
        self.nearest(usize::MAX)
    }

    /// `None` for the review.
    pub(super) fn field_at(self, step: usize) -> Option<Field> {
        (step < self.round.ask_count()).then(|| self.round.field_at(step))
    }

    pub(super) fn go_to(self, step: usize) {
        self.drop_blank_row();
        self.current.set(self.nearest(step));
        match self.field_at(self.current()).filter(|field| !interaction(*field).starts_on_ask()) {
            Some(field) => field.focus(),
            None => focus::after_render(self.landing),
        }
    }

    pub(super) fn go_to_field(self, field: Field) {
        if self.current() == field.position() {
            return field.focus();
        }
        self.go_to(field.position());
        if interaction(field) == Interaction::Review {
            // Once it has measured itself.
            timer::after(0, move || field.focus());
        }
    }

    pub(super) fn go_back(self) {
        let current = self.current();
        self.go_to(self.stops().into_iter().rfind(|stop| *stop < current).unwrap_or(0));
    }

    /// Goes to the next step, or from the last one submits. A fault is pointed out first.
    pub(super) fn go_on(self) {
        self.drop_blank_row();
        let step = self.current();
        let has_fault = self.field_at(step).is_some_and(|field| {
            field.edit(Edit::Leave);
            field.with_entry(|entry| matches!(entry.outcome, Outcome::Invalid(_)) && entry.fault().is_some())
        });
        if step == self.last() {
            self.round.submit();
        } else if !has_fault && step < self.furthest() {
            self.go_to(step + 1);
        }
    }

    /// Whether going on would end the round with its only ask untouched, and so declined.
    pub(super) fn would_send_nothing(self) -> bool {
        let is_untouched = |field: Field| {
            field.with_ask(|ask| !ask.required) && field.with_entry(|entry| entry.outcome == Outcome::Open)
        };
        // To a dialog, nothing is a reply of its own.
        self.last() == 0
            && !self.round.capabilities().reply_on_dismissal
            && self.field_at(0).is_some_and(is_untouched)
    }

    /// A typed row that was opened and left empty is no choice.
    fn drop_blank_row(self) {
        let has_one =
            |field: &Field| field.with_ask(|ask| field.with_entry(|entry| entry.has_blank_row(ask)));
        if let Some(field) = self.field_at(self.current()).filter(has_one) {
            field.edit(Edit::DropBlankRow);
        }
    }
}
