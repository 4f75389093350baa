use super::Row;
use crate::review::DocumentReview;
use crate::strings::Message;
use crate::values::{Attachment, DecimalMark};

/// The options picked in one row of a matrix, in their own order. `None` until the row is answered.
pub type RowPicks = Option<Vec<usize>>;

/// What a person has entered for one ask. It may be incomplete or wrong.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Input {
    /// Nothing.
    #[default]
    Empty,
    /// Typed text: prose, a number, a date or a colour.
    Text(String),
    /// A date or colour that the browser could not read.
    Unreadable(String),
    /// A number that was picked, not typed.
    Number(f64),
    /// Yes or no.
    Flag(bool),
    /// Positions: of options in their own order, of a palette colour, or of all items as ranked.
    Picks(Vec<usize>),
    /// For each hunk: accepted, rejected or undecided.
    Verdicts(Vec<Option<bool>>),
    /// The rows of a matrix.
    Cells(Vec<RowPicks>),
    /// The rows of a list. Having none says so.
    List(Vec<Row>),
    /// Attachments.
    Files(Vec<Attachment>),
    /// What was made of a document.
    Document(DocumentReview),
}

impl Input {
    /// Whether this says nothing. An empty `Picks` does say something: none of these.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Text(text) => text.trim().is_empty(),
            Self::Verdicts(verdicts) => verdicts.iter().all(Option::is_none),
            Self::Cells(rows) => rows.iter().all(Option::is_none),
            Self::List(rows) => !rows.is_empty() && rows.iter().all(Row::is_blank),
            Self::Files(files) => files.is_empty(),
            Self::Document(review) => *review == DocumentReview::default(),
            _ => false,
        }
    }

    /// What was typed, readable or not.
    pub fn text(&self) -> &str {
        if let Self::Text(text) | Self::Unreadable(text) = self { text } else { "" }
    }

    /// The number that was picked or typed.
    pub fn number(&self, decimal_mark: DecimalMark) -> Result<f64, Message> {
        if let Self::Number(number) = self { Ok(*number) } else { decimal_mark.read(self.text()) }
    }

    /// The positions picked.
    pub fn picks(&self) -> &[usize] {
        if let Self::Picks(picks) = self { picks } else { &[] }
    }

    /// The rows of a matrix. None, while it is untouched.
    pub fn rows(&self) -> &[RowPicks] {
        if let Self::Cells(rows) = self { rows } else { &[] }
    }

    /// What is picked in one of them, if it is answered.
    pub fn row(&self, row: usize) -> Option<&[usize]> {
        self.rows().get(row)?.as_deref()
    }

    /// The rows of a list.
    pub fn list(&self) -> &[Row] {
        if let Self::List(rows) = self { rows } else { &[] }
    }

    /// The attachments.
    pub fn files(&self) -> &[Attachment] {
        if let Self::Files(files) = self { files } else { &[] }
    }

    /// What was made of a document.
    pub fn document(&self) -> Option<&DocumentReview> {
        if let Self::Document(review) = self { Some(review) } else { None }
    }

    /// How many answers taking a guess would add. Each row of a matrix is one.
    pub fn gaps_for(&self, guess: &Self) -> usize {
        match guess {
            Self::Cells(rows) => {
                (0..rows.len()).filter(|&at| rows[at].is_some() && self.row(at).is_none()).count()
            }
            _ => self.is_blank().into(),
        }
    }

    /// This with a guess taken. The rows that are answered stay as they are.
    pub fn filled_from(&self, guess: &Self) -> Self {
        let Self::Cells(rows) = guess else { return guess.clone() };
        Self::Cells((0..rows.len()).map(|at| Some(self.row(at).or(guess.row(at))?.to_vec())).collect())
    }

    /// This with the step from `before` to `after` taken back, but for what has been changed since.
    pub fn reverted(&self, before: &Self, after: &Self) -> Self {
        let row = |at| Some(if self.row(at) == after.row(at) { before } else { self }.row(at)?.to_vec());
        match self {
            Self::Cells(rows) => Self::Cells((0..rows.len()).map(row).collect()),
            _ if self == after => before.clone(),
            _ => self.clone(),
        }
    }

    /// The verdict on one hunk.
    pub fn verdict(&self, hunk: usize) -> Option<bool> {
        if let Self::Verdicts(verdicts) = self { *verdicts.get(hunk)? } else { None }
    }

    /// How many hunks have this verdict.
    pub fn count(&self, verdict: bool) -> usize {
        let Self::Verdicts(verdicts) = self else { return 0 };
        verdicts.iter().filter(|given| **given == Some(verdict)).count()
    }
}
