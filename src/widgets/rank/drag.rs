//! Dragging the rows of a ranking with a mouse, a pen or a finger.
//!
//! Rows only appear to move until the drop, so that the dragged one keeps the pointer.

use askpanel_ui::browser::{focus, timer};
use leptos::ev::PointerEvent;
use leptos::html::Ol;
use leptos::prelude::*;
use web_sys::{Element, HtmlElement};

use super::ranking::Ranking;

/// A press that moves less than this is a click.
const SLACK_PX: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Drag {
    ranking: Ranking,
    pub(super) list: NodeRef<Ol>,
    press: StoredValue<Option<Press>>,
    /// Set once a press has moved.
    motion: RwSignal<Option<Motion>>,
}

#[derive(Clone, Copy)]
struct Press {
    item: usize,
    pointer: i32,
    /// Measured from the top of the list, so that scrolling meanwhile does no harm.
    start_y: f64,
}

struct Motion {
    item: usize,
    /// The place where it would be dropped.
    to: usize,
    /// For each item, how many pixels down it appears.
    shifts: Vec<i32>,
}

impl Drag {
    pub(super) fn new(ranking: Ranking) -> Self {
        Self { ranking, list: NodeRef::new(), press: StoredValue::default(), motion: RwSignal::default() }
    }

    pub(super) fn holds(self, item: usize) -> bool {
        self.motion.read().as_ref().is_some_and(|motion| motion.item == item)
    }

    pub(super) fn shift_of(self, item: usize) -> Option<i32> {
        self.motion.read().as_ref().map(|motion| motion.shifts[item]).filter(|shift| *shift != 0)
    }

    pub(super) fn press(self, item: usize, event: &PointerEvent) -> Option<()> {
        let is_in = |part| matches!(event_target::<Element>(event).closest(part), Ok(Some(_)));
        // A finger on the rest of the row scrolls the page.
        let is_handle = is_in("[data-action=grip]") || (event.pointer_type() == "mouse" && !is_in("button"));
        if event.button() != 0 || !is_handle || self.press.read_value().is_some() {
            return None;
        }
        self.element(item)?.set_pointer_capture(event.pointer_id()).ok()?;
        self.press.set_value(Some(Press { item, pointer: event.pointer_id(), start_y: self.y_of(event)? }));
        Some(())
    }

    pub(super) fn follow(self, event: &PointerEvent) -> Option<()> {
        let Press { item, start_y, .. } = self.press_of(event)?;
        let moved = self.y_of(event)? - start_y;
        if moved.abs() < SLACK_PX && self.motion.read_untracked().is_none() {
            return None;
        }
        let order = self.ranking.order();
        let rows: Vec<HtmlElement> = order.iter().map_while(|item| self.element(*item)).collect();
        let from = order.iter().position(|ranked| *ranked == item)?;
        let (dragged, last) = (rows.get(from)?.clone(), rows.last()?);
        let (top, height) = (dragged.offset_top(), dragged.offset_height());
        let lowest = last.offset_top() + last.offset_height() - height;
        let new_top = (top + moved as i32).min(lowest).max(rows[0].offset_top());
        let middle = |row: &HtmlElement| row.offset_top() + row.offset_height() / 2;
        let passed_above = rows[..from].iter().filter(|row| new_top < middle(row)).count();
        let passed_below = rows[from + 1..].iter().filter(|row| new_top + height > middle(row)).count();
        let to = from + passed_below - passed_above;

        let gap = rows.get(1)?.offset_top() - rows[0].offset_top() - rows[0].offset_height();
        let mut shifts = vec![0; order.len()];
        for passed in &order[from.min(to)..=from.max(to)] {
            shifts[*passed] = if to < from { height + gap } else { -(height + gap) };
        }
        shifts[item] = new_top - top;
        self.motion.set(Some(Motion { item, to, shifts }));
        timer::after_render(move || focus::reveal(&dragged));
        Some(())
    }

    pub(super) fn drop(self, event: &PointerEvent) {
        if let Some((item, to)) = self.end(event).filter(|&(item, to)| self.ranking.order()[to] != item) {
            self.ranking.shift(item, |_| to, self.ranking.row(item).grip);
        }
    }

    /// Puts the rows back, and returns the item that was dragged and the place that it had reached.
    pub(super) fn end(self, event: &PointerEvent) -> Option<(usize, usize)> {
        self.press_of(event)?;
        self.press.set_value(None);
        self.motion.write().take().map(|motion| (motion.item, motion.to))
    }

    fn press_of(self, event: &PointerEvent) -> Option<Press> {
        self.press.try_get_value()?.filter(|press| press.pointer == event.pointer_id())
    }

    fn element(self, item: usize) -> Option<HtmlElement> {
        focus::element_of(self.ranking.row(item).element)
    }

    fn y_of(self, event: &PointerEvent) -> Option<f64> {
        Some(f64::from(event.client_y()) - self.list.get_untracked()?.get_bounding_client_rect().top())
    }
}
