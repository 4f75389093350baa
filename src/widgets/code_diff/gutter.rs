//! Picking lines with a pointer: a click, a drag, or a second click with Shift.

use askpanel_core::review::SIDES;
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use web_sys::Element;

use super::pick::Pick;
use super::state::Review;

#[derive(Clone, Copy)]
pub(super) struct Gutter {
    review: Review,
    position: usize,
    shown: Memo<Option<Pick>>,
    is_pressed: StoredValue<bool>,
}

impl Gutter {
    pub(super) fn new(review: Review, position: usize, shown: Memo<Option<Pick>>) -> Self {
        Self { review, position, shown, is_pressed: StoredValue::new(false) }
    }

    /// The line under the pointer, on the side that is asked for or else on its own.
    fn line_at(self, event: &PointerEvent, side: Option<usize>) -> Option<Pick> {
        let element = event_target::<Element>(event).closest("[data-line]").ok()??;
        let numbers = element.get_attribute("data-line")?;
        let numbers = Vec::from_iter(numbers.split(',').map(|number| number.parse::<usize>().ok()));
        let column =
            element.get_attribute("data-side").and_then(|word| SIDES.iter().position(|side| *side == word));
        let side = side.or(column).or_else(|| numbers.iter().rposition(Option::is_some))?;
        numbers.get(side)?.map(|number| Pick { hunk: self.position, side, start: number, end: number })
    }

    fn extended(self, event: &PointerEvent) -> Option<Pick> {
        let earlier = self.shown.get_untracked()?;
        Some(Pick { start: earlier.start, ..self.line_at(event, Some(earlier.side))? })
    }

    pub(super) fn press(self, event: &PointerEvent) {
        let is_in_gutter = event.button() == 0
            && event_target::<Element>(event).matches("[data-line] > .ap-gutter").unwrap_or(false);
        self.is_pressed.set_value(is_in_gutter);
        let pick = is_in_gutter.then(|| {
            self.extended(event).filter(|_| event.shift_key()).or_else(|| self.line_at(event, None))
        });
        self.review.pick.set(pick.flatten());
    }

    pub(super) fn drag(self, event: &PointerEvent) {
        if let Some(pick) =
            (self.is_pressed.get_value() && event.buttons() == 1).then(|| self.extended(event)).flatten()
        {
            self.review.pick.set(Some(pick));
        }
    }

    /// A finger has scrolled instead.
    pub(super) fn cancel(self) {
        self.is_pressed.set_value(false);
        self.review.pick.set(None);
    }

    pub(super) fn release(self) {
        if let Some(pick) = self.review.pick.get_untracked().filter(|_| self.is_pressed.get_value()) {
            self.review.go_to_comment(pick.anchor());
        }
        self.is_pressed.set_value(false);
    }
}
