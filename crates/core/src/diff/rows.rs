//! Lines laid out in rows: in one column or two, with long unchanged runs folded.

use std::ops::Range;

use super::lines::{Change, Line};
use crate::kinds::Hunk;

/// Unchanged lines that stay beside a change.
const CONTEXT: usize = 3;
/// Fewer lines than this are not worth a click.
const LEAST_FOLDED: usize = 5;
/// A longer line goes on in further rows, so that no row is slow to lay out.
pub(super) const MOST_ROW_BYTES: usize = 2_000;

/// A line, or a stretch of a very long one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The position of the line.
    pub line: usize,
    /// The bytes that are shown, on the line's side.
    pub range: Range<usize>,
}

/// One row of a hunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    /// Across the whole width.
    Whole(Cell),
    /// Before and after.
    Pair([Option<Cell>; 2]),
    /// Unchanged lines that are not shown.
    Fold(Range<usize>),
}

/// `opened` has the first lines of the folds that were opened.
pub fn rows(hunk: &Hunk, lines: &[Line], side_by_side: bool, opened: &[usize]) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut start = 0;
    for run in lines.chunk_by(|one, next| (one.change == Change::Kept) == (next.change == Change::Kept)) {
        let end = start + run.len();
        let is_kept = run[0].change == Change::Kept;
        let fold = if start == 0 { 0 } else { start + CONTEXT }..if end == lines.len() {
            end
        } else {
            end.saturating_sub(CONTEXT)
        };
        let is_folded = is_kept && fold.len() >= LEAST_FOLDED && !opened.contains(&fold.start);
        let mut lay_out = |range: Range<usize>, then: Option<Row>| {
            let added =
                range.start + lines[range.clone()].partition_point(|line| line.change == Change::Removed);
            let cells = |line: usize| cells(hunk, lines, line);
            if side_by_side {
                let (mut old, mut new) =
                    (range.start..if is_kept { range.end } else { added }, added..range.end);
                while !(old.is_empty() && new.is_empty()) {
                    let sides = [old.next(), new.next()].map(|line| line.map(cells).unwrap_or_default());
                    for at in 0..sides[0].len().max(sides[1].len()) {
                        rows.push(Row::Pair([sides[0].get(at).cloned(), sides[1].get(at).cloned()]));
                    }
                }
            } else {
                rows.extend(range.flat_map(cells).map(Row::Whole));
            }
            rows.extend(then);
        };
        if is_folded {
            lay_out(start..fold.start, Some(Row::Fold(fold.clone())));
        }
        lay_out(if is_folded { fold.end } else { start }..end, None);
        start = end;
    }
    rows
}

fn cells(hunk: &Hunk, lines: &[Line], line: usize) -> Vec<Cell> {
    let text = hunk.sides()[lines[line].side()];
    let Range { mut start, end } = lines[line].range;
    let mut cells = Vec::new();
    while start < end || cells.is_empty() {
        let mut cut = end.min(start + MOST_ROW_BYTES);
        while !text.is_char_boundary(cut) {
            cut -= 1;
        }
        cells.push(Cell { line, range: start..cut });
        start = cut;
    }
    cells
}
