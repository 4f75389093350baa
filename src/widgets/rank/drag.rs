//! Dragging the rows of a ranking with a mouse, a pen or a finger.
//!
//! Rows only appear to move until the drop, so that the dragged one keeps the pointer.

use askpanel_ui::browser::focus;
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::ranking::{GRIP, Ranking, is_in, item_of};

/// A press that moves less than this is a click.
const SLACK_PX: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Drag {
    ranking: Ranking,
    press: StoredValue<Option<Press>>,
}

#[derive(Clone, Copy)]
struct Press {
    item: usize,
    pointer: i32,
    /// Measured from the top of the list, so that scrolling meanwhile does no harm.
    start_y: f64,
    /// Once it has moved: the place where it would be dropped.
    to: Option<usize>,
}

impl Drag {
    pub(super) fn new(ranking: Ranking) -> Self {
        Self { ranking, press: StoredValue::default() }
    }

    pub(super) fn press(self, event: &PointerEvent) -> Option<()> {
        // A finger on the rest of the row scrolls the page.
        let is_handle = is_in(event, GRIP) || (event.pointer_type() == "mouse" && !is_in(event, "button"));
        if event.button() != 0 || !is_handle || self.press.read_value().is_some() {
            return None;
        }
        let item = item_of(event)?;
        self.ranking.find(item, "")?.set_pointer_capture(event.pointer_id()).ok()?;
        self.press.set_value(Some(Press {
            item,
            pointer: event.pointer_id(),
            start_y: self.y_of(event)?,
            to: None,
        }));
        Some(())
    }

    pub(super) fn follow(self, event: &PointerEvent) -> Option<()> {
        let press = self.press_of(event)?;
        let moved = self.y_of(event)? - press.start_y;
        if moved.abs() < SLACK_PX && press.to.is_none() {
            return None;
        }
        let rows = self.rows("li");
        let from = self.ranking.order().iter().position(|ranked| *ranked == press.item)?;
        let (dragged, last) = (rows.get(from)?, rows.last()?);
        let (top, height) = (dragged.offset_top(), dragged.offset_height());
        let lowest = last.offset_top() + last.offset_height() - height;
        let new_top = (top + moved as i32).min(lowest).max(rows[0].offset_top());
        let middle = |row: &HtmlElement| row.offset_top() + row.offset_height() / 2;
        let passed_above = from - rows[..from].partition_point(|row| new_top >= middle(row));
        let passed_below = rows[from + 1..].partition_point(|row| new_top + height > middle(row));
        let to = from + passed_below - passed_above;
        let gap = rows.get(1)?.offset_top() - rows[0].offset_top() - rows[0].offset_height();
        self.put_rows_back();
        for passed in &rows[from.min(to)..=from.max(to)] {
            translate(passed, if to < from { height + gap } else { -(height + gap) });
        }
        translate(dragged, new_top - top);
        let _ = dragged.set_attribute("data-dragged", "");
        self.press.set_value(Some(Press { to: Some(to), ..press }));
        focus::reveal(dragged);
        Some(())
    }

    pub(super) fn drop(self, event: &PointerEvent) {
        if let Some((item, to)) = self.end(event).filter(|&(item, to)| self.ranking.order()[to] != item) {
            self.ranking.shift(item, |_| to, GRIP);
        }
    }

    /// Puts the rows back, and returns the item that was dragged and the place that it had reached.
    pub(super) fn end(self, event: &PointerEvent) -> Option<(usize, usize)> {
        let press = self.press_of(event)?;
        self.press.set_value(None);
        self.put_rows_back();
        Some((press.item, press.to?))
    }

    fn put_rows_back(self) {
        for row in self.rows("li[style]") {
            let _ = row.remove_attribute("style").and(row.remove_attribute("data-dragged"));
        }
    }

    /// Those that match, from the top down. A description may have a list of its own.
    fn rows(self, selector: &str) -> Vec<HtmlElement> {
        let list = focus::element_of(self.ranking.list);
        let Some(Ok(rows)) = list.map(|list| list.query_selector_all(&format!(":scope > {selector}"))) else {
            return Vec::new();
        };
        (0..rows.length()).filter_map(|at| Some(rows.item(at)?.unchecked_into())).collect()
    }

    fn press_of(self, event: &PointerEvent) -> Option<Press> {
        self.press.try_get_value()?.filter(|press| press.pointer == event.pointer_id())
    }

    fn y_of(self, event: &PointerEvent) -> Option<f64> {
        Some(
            f64::from(event.client_y())
                - focus::element_of(self.ranking.list)?.get_bounding_client_rect().top(),
        )
    }
}

fn translate(row: &HtmlElement, pixels_down: i32) {
    let _ = row.style().set_property("translate", &format!("0 {pixels_down}px"));
}
