//! Gives two versions of a table the same columns, so that each cell is compared with the one under the same heading.

use askpanel_diff::{Change, align_within};

use super::key;
use crate::node::{Align, Kind, Node};

const MOST_COLUMNS: usize = 1_000;

/// For each column, its position in the old table and in the new one.
fn columns(old_head: &Node, new_head: &Node) -> Vec<[Option<usize>; 2]> {
    let keys = [old_head, new_head].map(|head| Vec::from_iter(head.children.iter().map(key)));
    let steps = align_within(
        MOST_COLUMNS,
        &keys.each_ref().map(|keys| keys.iter().map(|key| (key.as_str(), false)).collect()),
    );
    let mut columns = Vec::new();
    for run in steps.chunk_by(|one, next| one.0 != Change::Kept && next.0 != Change::Kept) {
        let count = |other: Change| run.iter().filter(|step| step.0 != other).count();
        let (starts, counts) = (run[0].1, [count(Change::Added), count(Change::Removed)]);
        // A heading in the place of another is that one, renamed.
        columns.extend(
            (0..counts[0].max(counts[1]))
                .map(|at| [0, 1].map(|side| (at < counts[side]).then_some(starts[side] + at))),
        );
    }
    columns
}

/// Puts an empty cell into each row wherever only the other version has a column.
pub(super) fn fill_in(old: &mut [Node], new: &mut [Node]) {
    let (Some(old_head), Some(new_head)) = (old.first(), new.first()) else { return };
    let columns = columns(old_head, new_head);
    for (side, rows) in [old, new].into_iter().enumerate() {
        if columns.iter().all(|column| column[side].is_some()) {
            continue;
        }
        for row in rows {
            let mut cells = std::mem::take(&mut row.children).into_iter();
            let empty = || Node::new(Kind::Cell(Align::Start), 0..0);
            row.children = columns
                .iter()
                .map(|column| column[side].and_then(|_| cells.next()).unwrap_or_else(empty))
                .collect();
        }
    }
}
