//! The lines of a hunk. CSS draws numbers and signs from attributes, so copying code copies none of them.

use std::cell::{Cell as Height, RefCell};
use std::ops::Range;
use std::rc::Rc;

use askpanel_core::internal::{Cell, Change, Ink, Listing, Piece, Row, Text, rows, run_rows};
use icondata_lu::LuUnfoldVertical;
use leptos::prelude::*;
use web_sys::{Element, Event};

use super::review::{ROW_PX, Review, Toggle};
use crate::browser::{focus, lexers};
use crate::ui::{Button, Emphasis, Window, block, maybe, show, span, tag, watch};

/// By the numbers that `www/lexers/colors.ts` gives.
const COLORS: [&str; 7] =
    ["", "ap-t-comment", "ap-t-string", "ap-t-keyword", "ap-t-constant", "ap-t-function", "ap-t-type"];
/// A hunk of more rows is windowed too.
const MOST_ROWS_AT_ONCE: usize = 120;

#[derive(Clone)]
struct Lines {
    review: Review,
    position: usize,
    listing: Rc<RefCell<Listing>>,
}

pub(super) fn lines(review: Review, position: usize, listing: Listing) -> AnyView {
    let last_number = listing.lines.iter().flat_map(|line| line.numbers).flatten().max();
    // A pure addition or deletion would leave a column empty.
    let has_both_sides =
        review.with_hunk(position, |_, hunk| hunk.sides().iter().all(|text| !text.is_empty()));
    let is_split = move || has_both_sides && review.is_split();
    let lines = Lines { review, position, listing: Rc::new(RefCell::new(listing)) };
    let layout = move || format!("{} {}", is_split(), review.has_colors.get());
    let holder = tag("div", "ap-lines");
    let element: Element = holder.element();
    // Side by side, a selection stays in the column where it began.
    let choose_side = move |event: &Event| {
        let side = event_target::<Element>(event).closest("[data-side]").ok().flatten();
        let _ = element.set_attribute(
            "data-selecting",
            &side.and_then(|side| side.get_attribute("data-side")).unwrap_or_default(),
        );
    };
    holder
        .with("dir", "ltr")
        .with_style(
            "--ap-number-width",
            last_number.map(|last| format!("calc({}ch + 12px)", last.to_string().len().max(3))).as_deref(),
        )
        // What scrolls must be reachable by keyboard.
        .with_live("tabindex", move || (!review.wraps.get()).then_some("0"))
        .on("pointerdown", choose_side)
        .holding(vec![watch(layout, move |_| lines.clone().view(is_split()))])
}

impl Lines {
    fn view(self, is_split: bool) -> AnyView {
        let Self { review, position, .. } = self;
        let rows = review.with_hunk(position, |file, hunk| {
            let mut listing = self.listing.borrow_mut();
            for (side, text) in hunk.sides().into_iter().enumerate() {
                if let Some(colors) =
                    listing.is_within_budget.then(|| lexers::colors(&file.path, text)).flatten()
                {
                    listing.paint(hunk, side, &colors);
                }
            }
            rows(hunk, &listing.lines, is_split)
        });
        block("ap-rows", vec![self.list(rows, is_split)])
    }

    fn list(self, rows: Vec<Row>, is_split: bool) -> AnyView {
        let review = self.review;
        let width = |row: &Row| match row {
            Row::Whole(cell) => cell.range.len(),
            Row::Pair(cells) => cells.iter().flatten().map(|cell| cell.range.len()).max().unwrap_or(0),
            Row::Fold(_) => 0,
        };
        let count = rows.len();
        let window = Window {
            heights: rows.iter().map(|row| Height::new(ROW_PX * (1 + width(row) / 120) as f64)).collect(),
            is_pinned: Box::new(|_| false),
            item: Box::new(move |at| self.row(&rows[at], is_split)),
        };
        window.view(0..count, review.is_large && count > MOST_ROWS_AT_ONCE)
    }

    fn row(&self, row: &Row, is_split: bool) -> AnyView {
        match row {
            Row::Whole(cell) => self.cell(cell, None),
            Row::Pair(cells) => {
                let cell = |side: usize| {
                    cells[side].as_ref().map_or_else(
                        || block("ap-line ap-absent", Vec::new()),
                        |cell| self.cell(cell, Some(side)),
                    )
                };
                block("ap-pair", vec![cell(0), cell(1)])
            }
            Row::Fold(lines) => self.clone().fold(lines.clone(), is_split),
        }
    }

    fn fold(self, lines: Range<usize>, is_split: bool) -> AnyView {
        let Self { review, position, .. } = self;
        let (toggle, count) = (Toggle::Unfolded(position, lines.start), lines.len());
        let unfold = move || {
            review.turn(toggle, true);
            review.focus(position, focus::in_place_after_render);
        };
        let button = move || {
            let label = review.field.say(Text::ShowUnchanged.with("count", count));
            block("ap-fold", vec![Button::new(Emphasis::Quiet, label, unfold).icon(LuUnfoldVertical).view()])
        };
        let unfolded = move || {
            let rows = review.with_hunk(position, |_, hunk| {
                run_rows(hunk, &self.listing.borrow().lines, lines.clone(), is_split)
            });
            self.clone().list(rows, is_split)
        };
        vec![show(move || !review.is_on(toggle), button), show(move || review.is_on(toggle), unfolded)]
            .into_any()
    }

    /// `column` is the side that it stands on, if there are two.
    fn cell(&self, cell: &Cell, column: Option<usize>) -> AnyView {
        let (field, listing) = (self.review.field, self.listing.borrow());
        let line = &listing.lines[cell.line];
        let (class, spoken) = match line.change {
            Change::Kept => ("ap-line", None),
            Change::Removed => ("ap-line ap-removed", Some(Text::LineRemoved)),
            Change::Added => ("ap-line ap-added", Some(Text::LineAdded)),
        };
        let goes_on = cell.range.start > line.range.start;
        let mut gutter = tag("span", "ap-gutter").with("aria-hidden", "true");
        for (side, name) in ["data-old", "data-new"].into_iter().enumerate() {
            let number =
                line.numbers[side].filter(|_| !goes_on && column.is_none_or(|column| column == side));
            gutter = gutter.with_some(name, number.map(|number| number.to_string()).as_deref());
        }
        let pieces = self.review.with_hunk(self.position, |_, hunk| listing.pieces(hunk, cell));
        let mut code: Vec<AnyView> = pieces.into_iter().map(piece).collect();
        if code.is_empty() {
            // Else copying would drop the line.
            code.push(tag("br", "").view());
        }
        let ending = (line.lacks_newline && cell.range.end == line.range.end)
            .then(|| span("ap-no-newline", field.say(Text::NoNewline)));
        let spoken = spoken
            .filter(|_| !goes_on)
            .map(|text| tag("span", "ap-unseen").with("data-text", &field.say(text)).view());
        tag("div", class)
            .with_some("data-side", column.map(|side| ["old", "new"][side]))
            .with_flag("data-goes-on", goes_on)
            // A screen reader needs an unchanged line only once.
            .with_some("aria-hidden", (column == Some(0) && line.change == Change::Kept).then_some("true"))
            .holding(vec![gutter.view(), maybe(spoken), tag("code", "").holding(code), maybe(ending)])
    }
}

fn piece(Piece { text, ink, is_changed }: Piece) -> AnyView {
    let class = match ink {
        Ink::Color(color) => COLORS.get(usize::from(color)).copied().unwrap_or_default(),
        Ink::Blank if text == "\t" => "ap-tab",
        Ink::Blank => "ap-spaces",
        Ink::Hidden => "ap-hidden",
    };
    if class.is_empty() && !is_changed {
        text.into_any()
    } else {
        tag(if is_changed { "mark" } else { "span" }, class).text(&text)
    }
}
