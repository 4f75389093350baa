//! The hunks between two versions of a text.

use std::ops::Range;

use crate::hunk::Hunk;
use crate::lines::{Change, compare, lines};

const CONTEXT: usize = 3;

/// Each with its bytes in `before`. Their ids are `h1`, `h2` and so on.
pub fn hunks_between(before: &str, after: &str) -> Vec<(Range<usize>, Hunk)> {
    hunks_with(CONTEXT, before, after)
}

/// The same with the changed lines alone.
pub fn changes_between(before: &str, after: &str) -> Vec<(Range<usize>, Hunk)> {
    hunks_with(0, before, after)
}

fn hunks_with(context: usize, before: &str, after: &str) -> Vec<(Range<usize>, Hunk)> {
    let sides =
        [before, after].map(|text| text.split_inclusive('\n').map(|line| (line, false)).collect::<Vec<_>>());
    let mut spans: Vec<[Range<usize>; 2]> = Vec::new();
    for change in compare(&sides).hunks() {
        let [old, new] = [change.before, change.after].map(|range| range.start as usize..range.end as usize);
        match spans.last_mut() {
            Some(last) if old.start - last[0].end <= 2 * context => {
                (last[0].end, last[1].end) = (old.end, new.end)
            }
            _ => spans.push([old, new]),
        }
    }
    let (starts, length) = (crate::lines::line_starts(before), before.len());
    let hunk = |(number, span): (usize, [Range<usize>; 2])| {
        let lines = [0, 1].map(|side| {
            span[side].start.saturating_sub(context)..sides[side].len().min(span[side].end + context)
        });
        let [before, after] = [0, 1]
            .map(|side| sides[side][lines[side].clone()].iter().map(|(line, _)| *line).collect::<String>());
        let start = starts.get(lines[0].start).copied().unwrap_or(length);
        // A range of no lines names the line before it.
        let [old, new] =
            lines.map(|lines| format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len()));
        (
            start..start + before.len(),
            Hunk { id: format!("h{number}"), header: Some(format!("@@ -{old} +{new} @@")), before, after },
        )
    };
    (1..).zip(spans).map(hunk).collect()
}

/// Such hunks as the body of a unified diff.
pub fn unified_diff(hunks: Vec<(Range<usize>, Hunk)>) -> String {
    let mut text = String::new();
    for (_, hunk) in hunks {
        text += &format!("{}\n", hunk.header.as_deref().unwrap_or_default());
        for line in lines(&hunk) {
            let sign = match line.change {
                Change::Kept => ' ',
                Change::Removed => '-',
                Change::Added => '+',
            };
            text += &format!(
                "{sign}{}\n{}",
                line.text(&hunk),
                if line.lacks_newline { "\\ No newline at end of file\n" } else { "" }
            );
        }
    }
    text
}
