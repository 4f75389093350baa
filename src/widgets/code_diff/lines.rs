//! The rows of a hunk, in one column or two, with long unchanged runs folded.

use std::ops::Range;

use askpanel_core::internal::{Cell, Listing, Row, Text, rows, run_rows};
use icondata_lu::LuUnfoldVertical;
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use web_sys::Element;

use super::line::Line;
use super::outline::ROW_PX;
use super::review::{Review, Toggle};
use crate::browser::focus;
use crate::ui::{Button, Emphasis, Keyed, Lexers, WindowedList};

/// A hunk of more rows is windowed too.
const MOST_ROWS_AT_ONCE: usize = 120;
const CHARACTERS_IN_A_ROW: usize = 120;

/// One hunk's lines, as they are laid out now.
#[derive(Clone, Copy)]
struct Sheet {
    review: Review,
    position: usize,
    listing: StoredValue<Listing>,
    is_split: bool,
}

#[component]
pub(super) fn Lines(review: Review, position: usize, listing: Listing) -> impl IntoView {
    let last_number = listing.lines.iter().flat_map(|line| line.numbers).flatten().max();
    let number_width = last_number.map(|last| format!("calc({}ch + 12px)", last.to_string().len().max(3)));
    // A pure addition or deletion would leave a column empty.
    let has_both_sides =
        review.with_hunk(position, |_, hunk| hunk.sides().iter().all(|text| !text.is_empty()));
    let listing = StoredValue::new(listing);
    let layout = move || (has_both_sides && review.is_split(), review.has_colors.get());
    let sheet = move |(is_split, _)| {
        view! { <AllRows sheet=Sheet { review, position, listing, is_split } /> }.into_any()
    };
    // Side by side, a selection stays in the column where it began.
    let (selecting, set_selecting) = signal(None);
    let choose_side = move |event: PointerEvent| {
        let line = event_target::<Element>(&event).closest("[data-side]").ok().flatten();
        set_selecting.set(line.and_then(|line| line.get_attribute("data-side")));
    };
    view! {
        <div
            class="ap-lines"
            dir="ltr"
            style=("--ap-number-width", number_width)
            // What scrolls must be reachable by keyboard.
            tabindex=move || (!review.wraps.get()).then_some("0")
            data-selecting=move || selecting.get()
            on:pointerdown=choose_side
        >
            <Keyed key=layout view=sheet />
        </div>
    }
    .into_any()
}

#[component]
fn AllRows(sheet: Sheet) -> impl IntoView {
    let colors = expect_context::<Lexers>().colors;
    let rows = sheet.review.with_hunk(sheet.position, |file, hunk| {
        let mut listing = sheet.listing.write_value();
        for (side, text) in hunk.sides().into_iter().enumerate() {
            if let Some(colors) = listing.is_within_budget.then(|| colors(&file.path, text)).flatten() {
                listing.paint(hunk, side, &colors);
            }
        }
        rows(hunk, &listing.lines, sheet.is_split)
    });
    view! { <div class="ap-rows"><Rows sheet rows /></div> }.into_any()
}

#[component]
fn Rows(sheet: Sheet, rows: Vec<Row>) -> impl IntoView {
    let length = |row: &Row| match row {
        Row::Whole(cell) => cell.range.len(),
        Row::Pair(cells) => cells.iter().flatten().map(|cell| cell.range.len()).max().unwrap_or(0),
        Row::Fold(_) => 0,
    };
    let heights = rows.iter().map(|row| ROW_PX * (1 + length(row) / CHARACTERS_IN_A_ROW) as f64);
    let (count, heights) = (rows.len(), StoredValue::new(heights.collect()));
    let item = move |at: usize| match &rows[at] {
        Row::Whole(cell) => sheet.line(cell, None),
        Row::Pair(cells) => {
            let side = |side: usize| match &cells[side] {
                Some(cell) => sheet.line(cell, Some(side)),
                None => view! { <div class="ap-line ap-absent"></div> }.into_any(),
            };
            view! { <div class="ap-pair">{side(0)}{side(1)}</div> }.into_any()
        }
        Row::Fold(lines) => view! { <Fold sheet lines=lines.clone() /> }.into_any(),
    };
    let is_windowed = sheet.review.is_large && count > MOST_ROWS_AT_ONCE;
    view! { <WindowedList range=0..count heights is_windowed item /> }
}

/// A run of unchanged lines.
#[component]
fn Fold(sheet: Sheet, lines: Range<usize>) -> impl IntoView {
    let Sheet { review, position, listing, is_split } = sheet;
    let (toggle, count) = (Toggle::Unfolded(position, lines.start), lines.len());
    let unfold = move || {
        review.turn(toggle, true);
        review.focus(position, focus::in_place);
    };
    let button = move || {
        let label = review.field.say(Text::ShowUnchanged.with("count", count));
        view! { <div class="ap-fold"><Button emphasis=Emphasis::Quiet icon=LuUnfoldVertical label on_press=unfold /></div> }
    };
    let rows = move || {
        review.with_hunk(position, |_, hunk| {
            run_rows(hunk, &listing.read_value().lines, lines.clone(), is_split)
        })
    };
    view! { <Show when=move || review.is_on(toggle) fallback=button><Rows sheet rows=rows() /></Show> }
        .into_any()
}

impl Sheet {
    fn line(self, cell: &Cell, column: Option<usize>) -> AnyView {
        let listing = self.listing.read_value();
        let line = &listing.lines[cell.line];
        view! {
            <Line
                change=line.change
                numbers=line.numbers
                pieces=self.review.with_hunk(self.position, |_, hunk| listing.pieces(hunk, cell))
                column
                goes_on={cell.range.start > line.range.start}
                lacks_newline=line.lacks_newline && cell.range.end == line.range.end
            />
        }
        .into_any()
    }
}
