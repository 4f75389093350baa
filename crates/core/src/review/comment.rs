//! What a person says about some lines of a diff or of a document.

use askpanel_markdown::Quote;
use serde_json::Value;

use crate::json::{self, Node, Object};
use crate::limits::MAX_TEXT_BYTES;

/// The words for the two sides of a diff.
pub const SIDES: [&str; 2] = ["old", "new"];

/// What a comment is about. Anchors sort in the order that they are read in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Anchor {
    /// The position of its hunk. 0 in a document.
    pub hunk: usize,
    /// The first and the last, counted from 1.
    pub lines: [usize; 2],
    /// A position in [`SIDES`]. 0 in a document.
    pub side: usize,
    /// The words in a document. Empty in a diff, and for a document as a whole.
    pub quote: String,
    /// Which match of `quote` within the lines is meant, from 1. It is 0 where there is only one.
    pub occurrence: usize,
}

impl From<Quote> for Anchor {
    fn from(Quote { lines, words, occurrence }: Quote) -> Self {
        Self { lines, quote: words, occurrence, ..Self::default() }
    }
}

impl Anchor {
    /// The words of a document that it is on. `None` for the document as a whole.
    pub fn to_quote(&self) -> Option<Quote> {
        let Self { lines, quote, occurrence, .. } = self;
        (!quote.is_empty()).then(|| Quote { lines: *lines, words: quote.clone(), occurrence: *occurrence })
    }

    /// Its lines, as in `12` or `12–14`.
    pub fn line_range(&self) -> String {
        match self.lines {
            [from, to] if from == to => from.to_string(),
            [from, to] => format!("{from}–{to}"),
        }
    }
}

/// Comments in the order of their anchors, with one for each at most.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments(Vec<(Anchor, String)>);

impl Comments {
    /// Each with its text.
    pub fn all(&self) -> &[(Anchor, String)] {
        &self.0
    }

    /// Empty where there is no comment.
    pub fn text_at(&self, anchor: &Anchor) -> &str {
        self.position(anchor).map_or("", |at| &self.0[at].1)
    }

    fn position(&self, anchor: &Anchor) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.cmp(anchor))
    }

    /// An empty text deletes the comment.
    pub(crate) fn set(&mut self, anchor: Anchor, text: String) {
        match self.position(&anchor) {
            Ok(at) if text.is_empty() => _ = self.0.remove(at),
            Ok(at) => self.0[at].1 = text,
            Err(_) if text.is_empty() => {}
            Err(at) => self.0.insert(at, (anchor, text)),
        }
    }

    /// Adds to what is there, where two comments have come to share an anchor.
    pub(crate) fn add(&mut self, anchor: Anchor, text: &str) {
        let joined = format!("{}\n\n{text}", self.text_at(&anchor));
        self.set(anchor, joined.strip_prefix("\n\n").unwrap_or(&joined).to_owned());
    }

    /// Those that say something, trimmed.
    pub(crate) fn to_send(&self) -> impl Iterator<Item = (&Anchor, &str)> {
        self.0
            .iter()
            .map(|(anchor, text)| (anchor, text.trim()))
            .filter(|(_, text)| (1..=MAX_TEXT_BYTES).contains(&text.len()))
    }

    /// For a draft: a list of `{hunk, lines, side, quote, occurrence?, text}`.
    pub(crate) fn stored(&self) -> Value {
        let stored = |(Anchor { hunk, lines, side, quote, occurrence }, text): &(Anchor, String)| {
            let (lines, quote, text) = (lines.as_slice().into(), quote.as_str().into(), text.as_str().into());
            json::object(vec![
                ("hunk", (*hunk).into()),
                ("lines", lines),
                ("side", (*side).into()),
                ("quote", quote),
                ("occurrence", (*occurrence > 0).then_some(*occurrence).into()),
                ("text", text),
            ])
        };
        self.0.iter().map(stored).collect()
    }

    pub(crate) fn from_stored(list: &Value) -> impl Iterator<Item = (Anchor, String)> {
        let number = |value: &Value| usize::try_from(value.as_u64()?).ok();
        list.as_array().into_iter().flatten().filter_map(move |stored| {
            let (lines, quote) = (
                [number(&stored["lines"][0])?, number(&stored["lines"][1])?],
                stored["quote"].as_str()?.to_owned(),
            );
            let occurrence = number(&stored["occurrence"]).unwrap_or(0);
            let anchor = Anchor {
                hunk: number(&stored["hunk"])?,
                lines,
                side: number(&stored["side"])?,
                quote,
                occurrence,
            };
            Some((anchor, stored["text"].as_str()?.to_owned()))
        })
    }
}

/// Whether lines run forwards, from the first of `bounds` to the last at most.
pub(crate) fn is_within([from, to]: [usize; 2], [first, last]: [usize; 2]) -> bool {
    first <= from && from <= to && to <= last
}

/// The `lines` and the `text` of a submitted comment.
pub(crate) fn read<'a>(comment: &Object<'a>, bounds: [usize; 2]) -> Option<([usize; 2], &'a str)> {
    let text = comment.require("text", "\"Not like this\"").and_then(|text| limited_text(&text));
    let node = comment.require("lines", "[12, 14]")?;
    let numbers: Vec<usize> =
        node.list("lines", 2, 2).iter().filter_map(|line| line.integer_from(1)).collect();
    let lines: [usize; 2] = numbers.try_into().ok()?;
    if !is_within(lines, bounds) {
        node.error(&format!("expected a first and a last line, from {} to {}", bounds[0], bounds[1]));
        return None;
    }
    Some((lines, text?))
}

pub(crate) fn limited_text<'a>(node: &Node<'a>) -> Option<&'a str> {
    let text = node.str()?;
    if text.len() > MAX_TEXT_BYTES {
        node.error("the text is over the limit of 1 MiB; shorten it");
    }
    Some(text)
}
