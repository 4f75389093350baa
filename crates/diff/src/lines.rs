//! The lines of a hunk, each marked as kept, removed or added.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

use super::hidden::reveal;
use super::hunk::Hunk;

/// What happens to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// In both texts.
    Kept,
    /// Only before.
    Removed,
    /// Only after.
    Added,
}

/// One line of a unified diff.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// What happens to it.
    pub change: Change,
    /// Its numbers before and after, where it has them and the header gives them.
    pub numbers: [Option<usize>; 2],
    /// The same as a comment names them: without a header, they count from 1.
    pub places: [Option<usize>; 2],
    /// Its bytes on its [side](Self::side), without the line feed. A carriage return stays.
    pub range: Range<usize>,
    /// Whether it ends a text without a line feed, while the other text has one.
    pub lacks_newline: bool,
}

impl Line {
    /// Which text it is taken from: 0 for `before`, 1 for `after`.
    pub fn side(&self) -> usize {
        usize::from(self.change != Change::Removed)
    }

    /// Without its line feed.
    pub fn text<'a>(&self, hunk: &'a Hunk) -> &'a str {
        &hunk.sides()[self.side()][self.range.clone()]
    }

    /// As in a unified diff, with nothing hidden.
    pub fn unified(&self, hunk: &Hunk) -> String {
        let ending = if self.lacks_newline { "\n\\ No newline at end" } else { "" };
        format!("{}{}{ending}", [" ", "-", "+"][self.change as usize], reveal(self.text(hunk)))
    }
}

/// Compares `before` with `after`.
pub fn lines(hunk: &Hunk) -> Vec<Line> {
    let texts = hunk.sides();
    let is_open = texts.map(|text| !text.is_empty() && !text.ends_with('\n'));
    // Agents often end neither text with a line feed. That is no change, and not worth a mark.
    let ends_differ = is_open[0] != is_open[1] && texts.iter().all(|text| !text.is_empty());
    let sides = texts.map(|text| {
        let split = text.split_inclusive('\n');
        split
            .map(|line| line.strip_suffix('\n').map_or((line, ends_differ), |text| (text, false)))
            .collect::<Vec<_>>()
    });

    let starts = hunk.first_numbers();
    let (mut lines, mut offsets) = (Vec::new(), [0, 0]);
    for (change, at) in align(&sides) {
        let is_on = [change != Change::Added, change != Change::Removed];
        let side = usize::from(is_on[1]);
        let (text, lacks_newline) = sides[side][at[side]];
        let places = [0, 1].map(|side| {
            starts.map_or(1, |starts| starts[side].max(1)).checked_add(at[side]).filter(|_| is_on[side])
        });
        let numbers = places.map(|place| place.filter(|_| starts.is_some()));
        lines.push(Line {
            change,
            numbers,
            places,
            range: offsets[side]..offsets[side] + text.len(),
            lacks_newline,
        });
        for side in (0..2).filter(|&side| is_on[side]) {
            offsets[side] += text.len() + 1;
        }
    }
    lines
}

/// How many lines are added, and how many removed.
pub fn line_counts(hunk: &Hunk) -> [usize; 2] {
    let lines = lines(hunk);
    [Change::Added, Change::Removed].map(|change| lines.iter().filter(|line| line.change == change).count())
}

/// Compares two lists of tokens. Gives what happens to each token, with how far both lists have come by then.
pub fn align(sides: &[Vec<(&str, bool)>; 2]) -> Vec<(Change, [usize; 2])> {
    let (diff, mut at, mut steps) = (compare(sides), [0, 0], Vec::new());
    while at[0] < sides[0].len() || at[1] < sides[1].len() {
        let change = if at[0] < sides[0].len() && diff.is_removed(at[0] as u32) {
            Change::Removed
        } else if at[1] < sides[1].len() && diff.is_added(at[1] as u32) {
            Change::Added
        } else {
            Change::Kept
        };
        steps.push((change, at));
        at = [at[0] + usize::from(change != Change::Added), at[1] + usize::from(change != Change::Removed)];
    }
    steps
}

/// [`align`] in bounded time. If over `most` tokens lie between the first difference and the last, they all count as replaced.
pub fn align_within(most: usize, sides: &[Vec<(&str, bool)>; 2]) -> Vec<(Change, [usize; 2])> {
    let [old, new] = sides;
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let ending =
        old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let [old_end, new_end] = [old.len() - ending, new.len() - ending];
    let mut steps = Vec::from_iter((0..start).map(|at| (Change::Kept, [at, at])));
    if old_end + new_end - 2 * start <= most {
        let middle = align(&[old[start..old_end].to_vec(), new[start..new_end].to_vec()]);
        steps.extend(middle.into_iter().map(|(change, at)| (change, at.map(|at| start + at))));
    } else {
        steps.extend((start..old_end).map(|at| (Change::Removed, [at, start])));
        steps.extend((start..new_end).map(|at| (Change::Added, [old_end, at])));
    }
    steps.extend((0..ending).map(|at| (Change::Kept, [old_end + at, new_end + at])));
    steps
}

/// Compares two lists of tokens. The flag tells apart tokens of the same text.
pub(super) fn compare(sides: &[Vec<(&str, bool)>; 2]) -> Diff {
    let mut input = InternedInput::default();
    input.update_before(sides[0].iter().copied());
    input.update_after(sides[1].iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    diff
}

/// The byte at which each line starts.
pub(super) fn line_starts(text: &str) -> Vec<usize> {
    [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show(header: &str, before: &str, after: &str) -> Vec<String> {
        let hunk =
            Hunk { id: "h".into(), header: Some(header.into()), before: before.into(), after: after.into() };
        let show_line = |line: Line| {
            let [old, new] = line.numbers.map(|number| number.map_or("_".into(), |n| n.to_string()));
            let sign = ["=", "-", "+"][line.change as usize];
            format!("{old} {new} {sign}{}{}", line.text(&hunk), if line.lacks_newline { "%" } else { "" })
        };
        lines(&hunk).into_iter().map(show_line).collect()
    }

    #[test]
    fn numbers_lines_from_the_header() {
        let diff = show("@@ -10,3 +20 @@ fn main", "a\nb\nc\n", "a\nB\nc\n");
        assert_eq!(diff, ["10 20 =a", "11 _ -b", "_ 21 +B", "12 22 =c"]);
        assert_eq!(show("Rename it", "", "new"), ["_ _ +new"]);
        assert_eq!(show("", "", ""), [""; 0]);
    }

    #[test]
    fn shows_changed_line_ends() {
        assert_eq!(show("", "a", "a\nb"), ["_ _ =a", "_ _ +b"]);
        assert_eq!(show("", "a\n", "a"), ["_ _ -a", "_ _ +a%"]);
        assert_eq!(show("", "a\r\n", "a\n"), ["_ _ -a\r", "_ _ +a"]);
    }
}
