//! The lines that are chosen for a comment.

use askpanel_core::kinds::Hunk;
use askpanel_core::review::Anchor;
use askpanel_diff::{Change, Line, lines};

/// Lines on one side of a hunk. It may run backwards.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pick {
    pub(super) hunk: usize,
    pub(super) side: usize,
    /// Where it began.
    pub(super) start: usize,
    /// The end that moves.
    pub(super) end: usize,
}

impl Pick {
    pub(super) fn of_line(hunk: usize, line: &Line, side: usize) -> Option<Self> {
        line.places[side].map(|number| Self { hunk, side, start: number, end: number })
    }

    /// The first line that is added, or failing that, removed.
    pub(super) fn first_change(position: usize, hunk: &Hunk) -> Option<Self> {
        let lines = lines(hunk);
        let line = [Change::Added, Change::Removed, Change::Kept]
            .into_iter()
            .find_map(|change| lines.iter().find(|line| line.change == change))?;
        Self::of_line(position, line, line.side())
    }

    pub(super) fn moved(self, [first, last]: [usize; 2], by: isize, extends: bool) -> Self {
        let end = self.end.saturating_add_signed(by).min(last).max(first);
        Self { end, start: if extends { self.start } else { end }, ..self }
    }

    /// The nearest line of a side, if that has any.
    pub(super) fn on_side(self, hunk: &Hunk, side: usize) -> Self {
        let lines = lines(hunk);
        let here = lines.iter().position(|line| line.places[self.side] == Some(self.end)).unwrap_or(0);
        let is_change = |at: usize| lines[at].change != Change::Kept;
        let nearest = (0..lines.len())
            .filter(|at| lines[*at].places[side].is_some())
            .min_by_key(|at| (is_change(*at) != is_change(here), at.abs_diff(here)));
        nearest.and_then(|at| Self::of_line(self.hunk, &lines[at], side)).unwrap_or(self)
    }

    pub(super) fn anchor(self) -> Anchor {
        Anchor {
            hunk: self.hunk,
            side: self.side,
            lines: [self.start.min(self.end), self.start.max(self.end)],
            ..Anchor::default()
        }
    }
}

impl From<&Anchor> for Pick {
    fn from(anchor: &Anchor) -> Self {
        Self { hunk: anchor.hunk, side: anchor.side, start: anchor.lines[0], end: anchor.lines[1] }
    }
}
