//! A hunk's text in pieces that each look one way.

use crate::hidden::{characters, spell};
use crate::hunk::Hunk;
use crate::lines::{Change, Line, lines};
use crate::rows::{Cell, MOST_ROW_BYTES};
use crate::words::changed_bytes;

/// What a reviewer should be told of a hunk whose change is hard to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caption {
    /// Its two texts are the same.
    Unchanged,
    /// They differ in their line ends alone.
    OnlyLineEnds,
    /// They differ in whitespace alone.
    OnlyWhitespace,
}

/// A larger hunk gets no word marks and no colours.
const WORK_BUDGET_BYTES: usize = 200_000;

/// How a piece is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceStyle {
    /// In the colour that a highlighter gave it. 0 is none.
    Color(u8),
    /// A space or a tab that is the change itself, and so needs a sign.
    Blank,
    /// The name of a character that would not show.
    Hidden,
}

/// A stretch of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// What to show.
    pub text: String,
    /// How to draw it.
    pub style: PieceStyle,
    /// Whether it is in a changed word.
    pub is_changed: bool,
}

/// What is worked out once for a hunk that is shown.
pub struct Listing {
    /// Its lines.
    pub lines: Vec<Line>,
    /// What to say of a change that is easy to miss.
    pub caption: Option<Caption>,
    /// Whether the hunk is small enough for word marks and colours.
    pub is_within_budget: bool,
    changed: [Vec<bool>; 2],
    colors: [Vec<u8>; 2],
    /// Where every line ends in a carriage return, those are no news.
    shows_returns: bool,
}

/// A highlighter gives a colour for each UTF-16 unit of a text.
pub fn colors_by_byte(text: &str, units: &[u8]) -> Vec<u8> {
    let (mut colors, mut unit) = (Vec::with_capacity(text.len()), 0);
    for c in text.chars() {
        colors.extend(std::iter::repeat_n(units.get(unit).copied().unwrap_or(0), c.len_utf8()));
        unit += c.len_utf16();
    }
    colors
}

impl Listing {
    /// Compares the hunk's texts.
    pub fn new(hunk: &Hunk) -> Self {
        let lines = lines(hunk);
        let is_within_budget = hunk.before.len() + hunk.after.len() <= WORK_BUDGET_BYTES
            && lines.iter().all(|line| line.range.len() <= MOST_ROW_BYTES);
        let is_same_without = |ignored: &[u8]| {
            let texts = hunk.sides().map(|text| text.strip_suffix('\n').unwrap_or(text));
            let [before, after] = texts.map(|text| text.bytes().filter(|byte| !ignored.contains(byte)));
            before.eq(after)
        };
        let caption = if lines.iter().all(|line| line.change == Change::Kept) {
            // With no text at all, the header says what changes.
            Some(Caption::Unchanged).filter(|_| !lines.is_empty() || hunk.header.is_none())
        } else if lines.len() > 1 && is_same_without(b"\r") {
            Some(Caption::OnlyLineEnds)
        } else {
            is_same_without(b"\r\n \t").then_some(Caption::OnlyWhitespace)
        };
        Self {
            changed: if is_within_budget { changed_bytes(hunk, &lines) } else { Default::default() },
            colors: Default::default(),
            shows_returns: hunk
                .sides()
                .iter()
                .any(|text| text.matches('\n').count() != text.matches("\r\n").count()),
            lines,
            caption,
            is_within_budget,
        }
    }

    /// Takes the colours of one side, one for each byte.
    pub fn paint(&mut self, side: usize, colors: Vec<u8>) {
        self.colors[side] = colors;
    }

    /// The pieces of a cell, in order.
    pub fn pieces(&self, hunk: &Hunk, cell: &Cell) -> Vec<Piece> {
        let line = &self.lines[cell.line];
        let (side, whole) = (line.side(), hunk.sides()[line.side()]);
        let mut text = &whole[cell.range.clone()];
        let is_routine = line.change == Change::Kept || !self.shows_returns;
        if is_routine && whole[cell.range.end..].starts_with('\n') {
            text = text.strip_suffix('\r').unwrap_or(text);
        }
        let is_changed = |at: usize| self.changed[side].get(cell.range.start + at) == Some(&true);
        let marks_blanks =
            text.bytes().enumerate().all(|(at, byte)| byte.is_ascii_whitespace() || !is_changed(at));

        let mut pieces: Vec<Piece> = Vec::new();
        let mut at = 0;
        for (c, is_hidden) in characters(text) {
            let is_changed = is_changed(at);
            let style = match c {
                _ if is_hidden => PieceStyle::Hidden,
                ' ' | '\t' if is_changed && marks_blanks => PieceStyle::Blank,
                _ => PieceStyle::Color(self.colors[side].get(cell.range.start + at).copied().unwrap_or(0)),
            };
            // Tabs and spaces have a sign each.
            let goes_on = |last: &mut Piece| {
                (last.style, last.is_changed) == (style, is_changed)
                    && (style != PieceStyle::Blank || (c == ' ' && last.text.ends_with(c)))
            };
            let new = || Piece { text: String::new(), style, is_changed };
            let mut piece = pieces.pop_if(goes_on).unwrap_or_else(new);
            if is_hidden {
                spell(c, &mut piece.text)
            } else {
                piece.text.push(c)
            }
            pieces.push(piece);
            at += c.len_utf8();
        }
        pieces
    }
}
