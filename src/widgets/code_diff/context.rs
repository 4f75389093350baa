//! The unchanged lines above and below a hunk, and the buttons that unfold them.

use std::sync::Arc;

use askpanel_core::strings::Text;
use askpanel_diff::{Cell, Context, Listing, Row, run_rows};
use askpanel_ui::{Button, Emphasis, Keyed};
use icondata_lu::{LuArrowDownFromLine, LuArrowUpFromLine};
use leptos::prelude::*;

use super::line::line;
use super::lines::{RowComments, Sheet};
use super::state::Review;
use super::whole_file::{STEP, Source};

impl Review {
    /// The source of a hunk's file, if its hunks fit it, and the hunk's position there.
    pub(super) fn source_of(self, hunk: usize) -> Option<(Arc<Source>, usize)> {
        let (file, in_file) = self.outline.locate(hunk);
        let read = || self.with_file(file, Source::of);
        Some((self.sources.read.write_value().entry(file).or_insert_with(read).clone()?, in_file))
    }

    pub(super) fn unfolded(self, hunk: usize, is_below: bool) -> usize {
        self.sources.unfolded.read().get(&hunk).map_or(0, |counts| counts[usize::from(is_below)])
    }

    /// The first and the last line of a side that show at a hunk, with those that were unfolded around it.
    pub(super) fn shown_bounds(self, hunk: usize, side: usize) -> [usize; 2] {
        let [first, last] = self.with_hunk(hunk, |_, hunk| hunk.line_bounds(side));
        [first.saturating_sub(self.unfolded(hunk, false)), last.saturating_add(self.unfolded(hunk, true))]
    }

    /// The lines beside a hunk that neither it nor its neighbour shows.
    pub(super) fn still_folded(self, hunk: usize, is_below: bool) -> usize {
        let Some((source, in_file)) = self.source_of(hunk) else { return 0 };
        let neighbour = if is_below { hunk + 1 } else { hunk.wrapping_sub(1) };
        let is_in_file = self.outline.hunks_of(self.outline.locate(hunk).0).contains(&neighbour);
        let theirs = if is_in_file { self.unfolded(neighbour, !is_below) } else { 0 };
        source.whole.gap_lines(in_file + usize::from(is_below)) - self.unfolded(hunk, is_below) - theirs
    }

    pub(super) fn unfold(self, hunk: usize, is_below: bool) {
        let more = untrack(|| self.still_folded(hunk, is_below)).min(STEP);
        self.sources.unfolded.write().entry(hunk).or_default()[usize::from(is_below)] += more;
    }
}

#[component]
pub(super) fn Unfold(review: Review, position: usize, is_below: bool) -> impl IntoView {
    let (source, in_file) = review.source_of(position)?;
    let count =
        Some(source.whole.gap_lines(in_file + usize::from(is_below)).min(STEP)).filter(|count| *count > 0)?;
    let (icon, label) =
        if is_below { (LuArrowDownFromLine, Text::ShowBelow) } else { (LuArrowUpFromLine, Text::ShowAbove) };
    let is_spent = Memo::new(move |_| review.still_folded(position, is_below) == 0);
    let label = review.field.say(label.with("count", count));
    Some(view! { <Button emphasis=Emphasis::IconOnly icon label disabled=is_spent on_press=move || review.unfold(position, is_below) /> }.into_any())
}

#[component]
pub(super) fn Surroundings(sheet: Sheet, is_below: bool) -> impl IntoView {
    let Sheet { review, position, is_split, .. } = sheet;
    let (source, in_file) = review.source_of(position)?;
    let rows = move |count: usize| {
        let (gap, count) = (in_file + usize::from(is_below), Some(count).filter(|count| *count > 0)?);
        let first = if is_below { 0 } else { source.whole.gap_lines(gap) - count };
        let Context { hunk, range } = source.whole.context(gap, first..first + count);
        let mut listing = Listing::new(&hunk);
        if review.has_colors.get_untracked() {
            listing.paint(
                1,
                review.with_hunk(position, |file, _| source.colors(&file.path, 1, range)).unwrap_or_default(),
            );
        }
        let places = |cell: &Cell| listing.lines[cell.line].places;
        let line =
            |cell: &Cell, column| line(&hunk, &listing, cell, column, sheet.picked(places(cell), column));
        let row = |row: Row| {
            let (lines, cell) = match row {
                Row::Whole(cell) => (line(&cell, None), cell),
                Row::Pair([Some(old), Some(new)]) => (
                    view! { <div class="ap-pair">{line(&old, Some(0))}{line(&new, Some(1))}</div> }
                        .into_any(),
                    new,
                ),
                Row::Pair(_) | Row::Fold(_) => return ().into_any(),
            };
            let ends_line = cell.range.end == listing.lines[cell.line].range.end;
            view! { {lines} <RowComments sheet ends=places(&cell).map(|place| place.filter(|_| ends_line)) /> }.into_any()
        };
        let rows = run_rows(&hunk, &listing.lines, 0..listing.lines.len(), is_split)
            .into_iter()
            .map(row)
            .collect_view();
        Some(view! { <div class="ap-surroundings">{rows}</div> })
    };
    Some(view! { <Keyed key=move || review.unfolded(position, is_below) view=move |count| rows(count).into_any() /> }.into_any())
}
