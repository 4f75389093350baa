//! Going to a block, a change or a comment, by pointer or by key.

use askpanel_core::review::Anchor;
use askpanel_ui::browser::{focus, keys, prerender, scroll, timer};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::state::{Marks, Reading, with_spec};
use super::verdict::focus_remarks;
use crate::widgets::place;

fn position_of(block: &Element) -> Option<usize> {
    block.get_attribute("data-block")?.parse().ok()
}

/// Opens each `<details>` that hides a block, or that has its comments.
fn unfold_around(block: &Element, is_for_comment: bool) {
    let above = |element: &Element| element.parent_element()?.closest("details").ok()?;
    let is_title = block.local_name() == "summary" && !is_for_comment;
    for details in std::iter::successors(above(block), above).skip(is_title.into()) {
        let _ = details.set_attribute("open", "");
    }
}

impl Reading {
    pub(super) fn element_of(self, block: usize) -> Option<HtmlElement> {
        let found = focus::element_of(self.text)?.query_selector(&format!("[data-block='{block}']"));
        Some(found.ok()??.unchecked_into())
    }

    pub(super) fn go_to(self, block: usize) {
        self.go_with(block, |block| {
            focus::in_place(block);
            focus::reveal(block);
        });
    }

    /// Puts a block at the top of the screen, where a heading belongs.
    pub(super) fn jump_to(self, block: usize) {
        self.go_with(block, |block| {
            focus::in_place(block);
            block.scroll_into_view();
        });
    }

    fn go_with(self, block: usize, show: fn(&HtmlElement)) {
        let block = block.min(self.with_document(|document| document.blocks.len().saturating_sub(1)));
        self.current.set(block);
        timer::after_render(move || {
            if let Some((element, text)) = self.element_of(block).zip(focus::element_of(self.text)) {
                unfold_around(&element, false);
                show(&element);
                scroll::hold_still(element.into(), text.into());
            }
        });
    }

    /// The blocks that show below the bar, from the top.
    fn blocks_in_sight(self) -> Vec<usize> {
        let blocks =
            focus::element_of(self.text).and_then(|text| text.query_selector_all("[data-block]").ok());
        let Some((blocks, bar)) = blocks.zip(focus::element_of(self.bar)) else { return Vec::new() };
        let (top, bottom) = (bar.get_bounding_client_rect().bottom().max(0.0), scroll::window_height());
        let if_seen = |at: u32| {
            let block: Element = blocks.item(at)?.unchecked_into();
            let rectangle = block.get_bounding_client_rect();
            position_of(&block).filter(|_| rectangle.bottom() > top + 8.0 && rectangle.top() < bottom)
        };
        (0..blocks.length()).filter_map(if_seen).collect()
    }

    /// The current block, unless the person has scrolled on from it.
    pub(super) fn place(self) -> usize {
        let (current, seen) = (self.current.get_untracked(), self.blocks_in_sight());
        seen.first().copied().filter(|_| !seen.contains(&current)).unwrap_or(current)
    }

    /// After a reload, goes back to what was being read. A chat's page is the host's to scroll.
    pub(super) fn resume(self) {
        let round = self.field.round();
        if !round.is_alone() || round.is_in_chat() || prerender::is_active() {
            return;
        }
        let in_sight = move || Some(self.start_of(*self.blocks_in_sight().first()?));
        let size = with_spec(self.field, |spec| spec.markdown.len());
        let kept = place::resume(size, move || self.start_of(self.current.get()), in_sight);
        let block_at = |byte| {
            self.is_whole.set(true);
            self.with_document(|document| document.block_at(byte))
        };
        if let Some(block) = kept.filter(|byte| *byte > 0).map(block_at).filter(|block| *block > 0) {
            scroll::prevent_restoration();
            self.text.on_load(move |_| self.go_with(block, |block| block.scroll_into_view()));
        }
    }

    /// Turns some marks on or off. The same words stay in view, though removed blocks come and go above them.
    pub(super) fn toggle_marks(self, marks: Marks) {
        let top = self
            .blocks_in_sight()
            .first()
            .copied()
            .filter(|block| *block > 0)
            .map(|block| self.start_of(block));
        self.is_editing.set(false);
        self.marks.set(if self.marks.get_untracked() == marks { Marks::None } else { marks });
        if let Some(byte) = top {
            self.go_with(self.with_document(|document| document.block_at(byte)), |block| {
                block.scroll_into_view()
            });
        }
    }

    /// Goes to the next change, and from the last to the first.
    pub(super) fn go_to_next_change(self) {
        let place = self.place();
        let is_there = self.element_of(place).is_some() && place == self.current.get_untracked() && place > 0;
        self.is_editing.set(false);
        if self.marks.get_untracked() == Marks::None {
            self.mark_latest_changes();
        }
        let is_there = is_there || self.element_of(place).is_some_and(|block| focus::is_on(&block));
        let changes = self.with_document(|document| document.changes());
        let next =
            changes.iter().find(|change| **change >= place + usize::from(is_there)).or(changes.first());
        next.into_iter().for_each(|change| self.jump_to(*change));
    }

    /// The block under which a comment stands. One on the whole has none.
    fn block_of(self, anchor: &Anchor) -> Option<usize> {
        let quote = anchor.to_quote()?;
        Some(
            self.with_document(|document| document.block_at(document.bytes_of(&quote).end.saturating_sub(1))),
        )
    }

    pub(super) fn go_to_comment(self, anchor: Anchor) {
        self.is_editing.set(false);
        let Some(block) = self.block_of(&anchor) else { return focus_remarks(self.field) };
        self.element_of(block).iter().for_each(|block| unfold_around(block, true));
        self.current.set(block);
        self.commenting.write_at(anchor);
    }

    /// Opens a comment on those words, or else on the current block.
    pub(super) fn comment(self, selected: Option<Anchor>) {
        let on_block = || {
            let place = self.place();
            // What was removed is not in the text, so its comment goes to what stands there now.
            self.with_document(|document| {
                (place..document.blocks.len())
                    .chain((0..place).rev())
                    .find_map(|block| document.quote_block(block))
            })
        };
        selected
            .or_else(|| on_block().map(Anchor::from))
            .into_iter()
            .for_each(|anchor| self.go_to_comment(anchor));
    }

    /// Follows the link within the document that an element is in. Returns whether there is one.
    pub(super) fn follow_link(self, target: &Element) -> bool {
        let block = target
            .closest("[data-to]")
            .ok()
            .flatten()
            .and_then(|link| link.get_attribute("data-to")?.parse().ok());
        block.map(|block| self.jump_to(block)).is_some()
    }

    pub(super) fn press(self, event: &KeyboardEvent) {
        let Some(key) = keys::shortcut(event).filter(|_| !self.is_editing.get_untracked()) else { return };
        let (current, is_on_block) = (self.current.get_untracked(), keys::is_on(event, "[data-block], body"));
        match key.to_lowercase().as_str() {
            _ if keys::is_on(event, ".ap-comment *") => return,
            "c" if keys::is_on(event, ".ap-page-text *, body") || self.selected().is_some() => {
                self.comment(self.selected())
            }
            "n" => self.go_to_next_change(),
            "enter" if self.follow_link(&event_target(event)) => {}
            _ if !is_on_block => return,
            // With Shift, they select.
            "arrowdown" | "arrowup" | "home" | "end" if event.shift_key() => return,
            "j" | "arrowdown" => self.go_to(current + 1),
            "k" | "arrowup" => self.go_to(current.saturating_sub(1)),
            "home" => self.go_to(0),
            "end" => self.go_to(usize::MAX),
            "enter" if !keys::is_on(event, "summary") => self.comment(self.selected()),
            _ => return,
        }
        event.prevent_default();
    }
}
