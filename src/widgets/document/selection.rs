//! From words that are selected on screen to their place in the source.

use std::ops::Range;

use askpanel_core::review::Anchor;
use askpanel_ui::browser::focus;
use askpanel_ui::browser::selection::{self, End, Selected};
use web_sys::Element;

use super::state::Reading;

/// Where the Comment button stands, in pixels from the top left corner of its block.
pub(super) type ButtonPlace = [i32; 2];

const BUTTON_WIDTH_PX: f64 = 120.0;

/// A piece that is not shown as it was written, such as `&amp;`, is selected whole.
fn byte_of(End { piece, offset }: &End, is_end: bool) -> Option<usize> {
    let number = |name| piece.get_attribute(name)?.parse::<usize>().ok();
    match number("data-end") {
        Some(end) if is_end => Some(end),
        Some(_) => number("data-at"),
        None => Some(number("data-at")? + offset),
    }
}

impl Reading {
    fn selection(self) -> Option<(Selected, Range<usize>)> {
        let text: Element = focus::element_of(self.text)?.into();
        let selected = selection::within(&text)?;
        let [start, end] = selected.ends(&text, "[data-at]")?;
        Some((selected, byte_of(&start, false)?..byte_of(&end, true)?))
    }

    /// The words that are selected, as far as they are in this version.
    pub(super) fn selected(self) -> Option<Anchor> {
        let (_, bytes) = self.selection()?;
        self.with_document(|document| document.quote_selection(bytes)).map(Anchor::from)
    }

    /// The block in which the selection ends, and the place just below the selection.
    pub(super) fn beside_selection(self) -> Option<(usize, ButtonPlace)> {
        let (selected, bytes) = self.selection()?;
        let block = self.with_document(|document| document.block_at(bytes.end.saturating_sub(1)));
        let (words, around) = (selected.rectangle(), self.element_of(block)?.get_bounding_client_rect());
        let left = (words.left() - around.left()).min(around.width() - BUTTON_WIDTH_PX).max(0.0);
        Some((block, [left as i32, (words.bottom().min(around.bottom()) - around.top()) as i32]))
    }
}
