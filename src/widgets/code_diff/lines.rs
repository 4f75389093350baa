//! The rows of a hunk, in one column or two, with long unchanged runs folded.

use std::ops::Range;

use askpanel_core::review::{Anchor, Thread};
use askpanel_core::strings::Text;
use askpanel_diff::{Cell, Listing, Row, rows, run_rows};
use askpanel_ui::{Button, Emphasis, Keyed, When, WindowedList};
use icondata_lu::LuUnfoldVertical;
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use web_sys::Element;

use super::context::Surroundings;
use super::gutter::Gutter;
use super::line::line;
use super::outline::ROW_PX;
use super::pick::Pick;
use super::state::{Review, Toggle};
use super::whole_file::colors_of;
use crate::widgets::comments::{CommentBoxes, threads};

/// A hunk of more rows is windowed too.
const MOST_ROWS_AT_ONCE: usize = 120;
const CHARACTERS_IN_A_ROW: usize = 120;

/// One hunk's lines, as they are laid out now.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub(super) review: Review,
    pub(super) position: usize,
    listing: StoredValue<Listing>,
    pub(super) is_split: bool,
    /// The lines that are picked here, or else those of the comment that is being written.
    pick: Memo<Option<Pick>>,
    comments: Memo<Vec<Anchor>>,
}

#[component]
pub(super) fn Lines(review: Review, position: usize, listing: Listing) -> impl IntoView {
    let last_number = listing.lines.iter().flat_map(|line| line.numbers).flatten().max();
    let below = review.source_of(position).map_or(0, |(source, in_file)| source.whole.gap_lines(in_file + 1));
    let last_number = last_number.map(|last| last.saturating_add(below));
    let number_width = last_number.map(|last| format!("calc({}ch + 12px)", last.to_string().len().max(3)));
    // A pure addition or deletion would leave a column empty.
    let has_both_sides =
        review.with_hunk(position, |_, hunk| hunk.sides().iter().all(|text| !text.is_empty()));
    let listing = StoredValue::new(listing);
    let layout = move || (has_both_sides && review.is_split(), review.has_colors.get());
    let pick = Memo::new(move |_| {
        let written = || review.commenting.open.read().as_ref().map(Pick::from);
        review.pick.get().or_else(written).filter(|pick| pick.hunk == position)
    });
    let comments = Memo::new(move |_| {
        review.commenting.anchors.read().iter().filter(|anchor| anchor.hunk == position).cloned().collect()
    });
    let gutter = Gutter::new(review, position, pick);
    let sheet = move |(is_split, _)| {
        view! { <AllRows sheet=Sheet { review, position, listing, is_split, pick, comments } /> }.into_any()
    };
    // Side by side, a selection stays in the column where it began.
    let (selecting, set_selecting) = signal(None);
    let choose_side = move |event: PointerEvent| {
        let line = event_target::<Element>(&event).closest("[data-side]").ok().flatten();
        set_selecting.set(line.and_then(|line| line.get_attribute("data-side")));
        gutter.press(&event);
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
            on:pointerover=move |event| gutter.drag(&event)
            on:pointercancel=move |_| gutter.cancel()
            on:click=move |_| gutter.release()
        >
            <Keyed key=layout view=sheet />
        </div>
    }
    .into_any()
}

#[component]
fn AllRows(sheet: Sheet) -> impl IntoView {
    let Sheet { review, position, is_split, comments, .. } = sheet;
    let source = review.source_of(position).filter(|_| review.has_colors.get_untracked());
    let rows = review.with_hunk(position, |file, hunk| {
        let mut listing = sheet.listing.write_value();
        let is_within_budget = listing.is_within_budget;
        for (side, text) in hunk.sides().into_iter().enumerate().filter(|_| is_within_budget) {
            let in_whole = source.as_ref().and_then(|(source, in_file)| {
                source.colors(&file.path, side, source.whole.place(*in_file)[side].clone())
            });
            listing.paint(side, in_whole.or_else(|| colors_of(&file.path, text)).unwrap_or_default());
        }
        rows(hunk, &listing.lines, is_split)
    });
    // Their lines are not on show, so they stand at the end.
    let is_elsewhere = move |side: usize, line: usize| {
        let [first, last] = review.shown_bounds(position, side);
        !(first..=last).contains(&line)
    };
    let elsewhere = Memo::new(move |_| {
        Vec::from_iter(
            comments.read().iter().filter(|anchor| is_elsewhere(anchor.side, anchor.lines[1])).cloned(),
        )
    });
    let earlier = review.threads_at(Some(position));
    let has_no_row = |thread: &&Thread| {
        let [first, last] = review.with_hunk(position, |_, hunk| hunk.line_bounds(thread.side));
        thread.lines.is_none_or(|[_, end]| !(first..=last).contains(&end))
    };
    view! {
        <div class="ap-rows">
            <Surroundings sheet is_below=false />
            <Rows sheet rows />
            <Surroundings sheet is_below=true />
            {threads(review.field, earlier.iter().filter(has_no_row))}
            <CommentBoxes commenting=review.commenting anchors=elsewhere has_sides=true on_leave=move || review.focus(position) />
        </div>
    }
    .into_any()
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
    let (rows, earlier) = (StoredValue::new(rows), sheet.review.threads_at(Some(sheet.position)));
    let item = move |at: usize| {
        let row = rows.read_value()[at].clone();
        let lines = match &row {
            Row::Whole(cell) => sheet.line(cell, None),
            Row::Pair(cells) => {
                let side = |side: usize| match &cells[side] {
                    Some(cell) => sheet.line(cell, Some(side)),
                    None => view! { <div class="ap-line ap-absent"></div> }.into_any(),
                };
                view! { <div class="ap-pair">{side(0)}{side(1)}</div> }.into_any()
            }
            Row::Fold(lines) => return view! { <Fold sheet lines=lines.clone() /> }.into_any(),
        };
        let ends = sheet.lines_ending_in(&row);
        let is_here = |thread: &&Thread| thread.lines.is_some_and(|[_, end]| ends[thread.side] == Some(end));
        let mut views = vec![lines];
        views.extend(threads(sheet.review.field, earlier.iter().filter(is_here)));
        views.push(view! { <RowComments sheet ends /> }.into_any());
        views.into_any()
    };
    let is_pinned = move |range: Range<usize>| {
        sheet.pick.get().is_some_and(|pick| {
            rows.read_value()[range].iter().any(|row| sheet.holds(row, pick.side, pick.end))
        })
    };
    let is_windowed = sheet.review.is_large && count > MOST_ROWS_AT_ONCE;
    view! { <WindowedList range=0..count heights is_windowed is_pinned item /> }
}

/// The comments whose last line is in a row.
#[component]
pub(super) fn RowComments(sheet: Sheet, ends: [Option<usize>; 2]) -> impl IntoView {
    let Sheet { review, position, comments, .. } = sheet;
    let is_here = move |anchor: &&Anchor| ends[anchor.side] == Some(anchor.lines[1]);
    let anchors = move || comments.read().iter().filter(is_here).cloned().collect();
    view! {
        <When holds=move || comments.read().iter().any(|anchor| is_here(&anchor))>
            <CommentBoxes commenting=review.commenting anchors has_sides=true on_leave=move || review.focus(position) />
        </When>
    }
    .into_any()
}

/// A run of unchanged lines.
#[component]
fn Fold(sheet: Sheet, lines: Range<usize>) -> impl IntoView {
    let Sheet { review, position, listing, is_split, .. } = sheet;
    let (toggle, count) = (Toggle::Unfolded(position, lines.start), lines.len());
    let unfold = move || {
        review.turn(toggle, true);
        review.focus(position);
    };
    let button = move || {
        let label = review.field.say(Text::ShowUnchanged.with("count", count));
        view! { <div class="ap-fold"><Button emphasis=Emphasis::Quiet icon=LuUnfoldVertical label on_press=unfold /></div> }
    };
    let fold = Row::Fold(lines.clone());
    let has_thread = review
        .threads_at(Some(position))
        .iter()
        .any(|thread| thread.lines.is_some_and(|[_, end]| sheet.holds(&fold, thread.side, end)));
    let is_open = move || {
        let holds_end = |pick: Pick| sheet.holds(&fold, pick.side, pick.end);
        has_thread
            || review.is_on(toggle)
            || sheet.pick.get().is_some_and(holds_end)
            || sheet.comments.read().iter().map(Pick::from).any(holds_end)
    };
    let rows = move || {
        review.with_hunk(position, |_, hunk| {
            run_rows(hunk, &listing.read_value().lines, lines.clone(), is_split)
        })
    };
    view! { <When holds=is_open fallback=button><Rows sheet rows=rows() /></When> }.into_any()
}

impl Sheet {
    fn line(self, cell: &Cell, column: Option<usize>) -> AnyView {
        let listing = self.listing.read_value();
        let picked = self.picked(listing.lines[cell.line].places, column);
        self.review.with_hunk(self.position, |_, hunk| line(hunk, &listing, cell, column, picked))
    }

    /// Whether the line with these numbers is picked, and whether it is the end that moves.
    pub(super) fn picked(
        self,
        places: [Option<usize>; 2],
        column: Option<usize>,
    ) -> Signal<Option<&'static str>> {
        Signal::derive(move || {
            let pick = self.pick.get().filter(|pick| column.is_none_or(|column| column == pick.side))?;
            let (number, [first, last]) = (places[pick.side]?, pick.anchor().lines);
            (first..=last).contains(&number).then_some(if number == pick.end { "end" } else { "" })
        })
    }

    /// For each side, the number of the line that ends in a row.
    fn lines_ending_in(self, row: &Row) -> [Option<usize>; 2] {
        let listing = self.listing.read_value();
        let number = |cell: &Cell, side: usize| {
            Some(&listing.lines[cell.line]).filter(|line| line.range.end == cell.range.end)?.places[side]
        };
        [0, 1].map(|side| match row {
            Row::Whole(cell) => number(cell, side),
            Row::Pair(cells) => number(cells[side].as_ref()?, side),
            Row::Fold(_) => None,
        })
    }

    fn holds(self, row: &Row, side: usize, number: usize) -> bool {
        match row {
            Row::Fold(lines) => self.listing.read_value().lines[lines.clone()]
                .iter()
                .any(|line| line.places[side] == Some(number)),
            Row::Whole(_) | Row::Pair(_) => self.lines_ending_in(row)[side] == Some(number),
        }
    }
}
