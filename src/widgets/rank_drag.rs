//! Dragging the rows of a list with a mouse, a pen or a finger.
//!
//! Rows only appear to move until the drop, so that the dragged one keeps the pointer.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::ev::PointerEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::browser::focus;
use crate::ui::tag;

/// A press that moves less than this is a click.
const SLACK_PX: f64 = 4.0;

pub(super) struct Drag {
    on_drop: Box<dyn Fn(usize, usize)>,
    gesture: RefCell<Option<Gesture>>,
}

struct Gesture {
    list: Element,
    rows: Vec<HtmlElement>,
    pointer: i32,
    from: usize,
    to: usize,
    /// Measured from the top of the list, so that scrolling meanwhile does no harm.
    start_y: f64,
}

impl Drag {
    pub(super) fn new(on_drop: impl Fn(usize, usize) + 'static) -> Rc<Self> {
        Rc::new(Self { on_drop: Box::new(on_drop), gesture: RefCell::new(None) })
    }

    pub(super) fn list(self: Rc<Self>, rows: AnyView) -> AnyView {
        let on = |handle: fn(&Self, &PointerEvent) -> Option<()>| {
            let drag = self.clone();
            move |event: &PointerEvent| handle(&drag, event).unwrap_or(())
        };
        tag("ol", "ap-rank")
            .on("pointerdown", on(Self::press))
            .on("pointermove", on(Self::follow))
            .on("pointerup", on(Self::release))
            .on("pointercancel", on(Self::release))
            .holding(vec![rows])
    }

    fn press(&self, event: &PointerEvent) -> Option<()> {
        let target: Element = event.target()?.unchecked_into();
        let is_in = |selector| matches!(target.closest(selector), Ok(Some(_)));
        // A finger on the rest of the row scrolls the page.
        let is_handle = is_in("[data-action=grip]") || (event.pointer_type() == "mouse" && !is_in("button"));
        if event.button() != 0 || !is_handle || self.gesture.borrow().is_some() {
            return None;
        }
        let row: HtmlElement = target.closest("li").ok()??.unchecked_into();
        let list = row.parent_element()?;
        let children = list.children();
        let rows: Vec<HtmlElement> =
            (0..children.length()).filter_map(|at| Some(children.item(at)?.unchecked_into())).collect();
        let from = rows.iter().position(|other| *other == row)?;
        row.set_pointer_capture(event.pointer_id()).ok()?;
        let start_y = height_in(&list, event);
        self.gesture.replace(Some(Gesture {
            list,
            rows,
            pointer: event.pointer_id(),
            from,
            to: from,
            start_y,
        }));
        Some(())
    }

    fn follow(&self, event: &PointerEvent) -> Option<()> {
        let mut gesture = self.gesture.borrow_mut();
        let gesture = gesture.as_mut().filter(|gesture| gesture.pointer == event.pointer_id())?;
        let (rows, from) = (&gesture.rows, gesture.from);
        let dragged = &rows[from];
        let moved = height_in(&gesture.list, event) - gesture.start_y;
        if moved.abs() < SLACK_PX && !dragged.has_attribute("data-dragged") {
            return None;
        }
        let (top, height) = (dragged.offset_top(), dragged.offset_height());
        let last = rows.last()?;
        let lowest = last.offset_top() + last.offset_height() - height;
        let new_top = (top + moved as i32).min(lowest).max(rows[0].offset_top());
        let middle = |row: &HtmlElement| row.offset_top() + row.offset_height() / 2;
        let passed_above = rows[..from].iter().filter(|row| new_top < middle(row)).count();
        let passed_below = rows[from + 1..].iter().filter(|row| new_top + height > middle(row)).count();
        let to = from + passed_below - passed_above;

        let gap = rows.get(1)?.offset_top() - rows[0].offset_top() - rows[0].offset_height();
        let touched = from.min(to).min(gesture.to)..=from.max(to).max(gesture.to);
        for at in touched {
            let shift = match at {
                _ if at == from => new_top - top,
                _ if (to..from).contains(&at) => height + gap,
                _ if (from..=to).contains(&at) => -(height + gap),
                _ => 0,
            };
            let _ = rows[at].style().set_property("translate", &format!("0 {shift}px"));
        }
        let _ = dragged.set_attribute("data-dragged", "");
        focus::reveal(dragged);
        gesture.to = to;
        Some(())
    }

    fn release(&self, event: &PointerEvent) -> Option<()> {
        let Gesture { rows, from, to, .. } =
            self.gesture.borrow_mut().take_if(|gesture| gesture.pointer == event.pointer_id())?;
        let _ = rows[from].remove_attribute("data-dragged");
        for row in &rows {
            let _ = row.style().remove_property("translate");
        }
        (to != from && event.type_() == "pointerup").then(|| (self.on_drop)(from, to))
    }
}

fn height_in(list: &Element, event: &PointerEvent) -> f64 {
    f64::from(event.client_y()) - list.get_bounding_client_rect().top()
}
