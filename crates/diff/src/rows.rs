//! Lines laid out in rows: in one column or two, with long unchanged runs folded.

use std::ops::Range;

use crate::hunk::Hunk;
use crate::lines::{Change, Line};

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

/// Every row of a hunk.
pub fn rows(hunk: &Hunk, lines: &[Line], side_by_side: bool) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut start = 0;
    for run in lines.chunk_by(|one, next| (one.change == Change::Kept) == (next.change == Change::Kept)) {
        let end = start + run.len();
        let first = if start == 0 { 0 } else { start + CONTEXT };
        let fold = first..if end == lines.len() { end } else { end.saturating_sub(CONTEXT) };
        if run[0].change == Change::Kept && fold.len() >= LEAST_FOLDED {
            rows.extend(run_rows(hunk, lines, start..fold.start, side_by_side));
            start = fold.end;
            rows.push(Row::Fold(fold));
        }
        rows.extend(run_rows(hunk, lines, start..end, side_by_side));
        start = end;
    }
    rows
}

/// The rows of lines that are all kept, as in a fold, or all changed.
pub fn run_rows(hunk: &Hunk, lines: &[Line], run: Range<usize>, side_by_side: bool) -> Vec<Row> {
    let cells = |line: usize| cells(hunk, lines, line);
    if !side_by_side {
        return run.flat_map(cells).map(Row::Whole).collect();
    }
    let [mut old, mut new] = [Change::Added, Change::Removed]
        .map(|other| run.clone().filter(move |at| lines[*at].change != other));
    let mut rows = Vec::new();
    loop {
        let sides = [old.next(), new.next()].map(|line| line.map(cells).unwrap_or_default());
        match sides[0].len().max(sides[1].len()) {
            0 => return rows,
            count => rows.extend(
                (0..count).map(|at| Row::Pair([sides[0].get(at).cloned(), sides[1].get(at).cloned()])),
            ),
        }
    }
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
