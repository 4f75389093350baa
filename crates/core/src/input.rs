use crate::numeral::DecimalMark;
use crate::strings::Message;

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
}

impl Input {
    /// Whether this says nothing. An empty `Picks` does say something: none of these.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Text(text) => text.trim().is_empty(),
            Self::Verdicts(verdicts) => verdicts.iter().all(Option::is_none),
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
