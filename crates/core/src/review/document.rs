//! What a person has made of a document.

use std::cell::LazyCell;
use std::sync::Arc;

use askpanel_diff::{Change, align};
use askpanel_markdown::QuoteFinder;

use crate::review::comment::{Anchor, Comments};

/// The input of an `ask_document`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DocumentReview {
    /// `false` asks for changes.
    pub approved: Option<bool>,
    /// Their lines are those of the edited text, if there is one.
    pub comments: Comments,
    /// The whole source, if it was changed.
    pub edited: Option<Arc<str>>,
}

pub(crate) fn line_count(text: &str) -> usize {
    text.split_inclusive('\n').count().max(1)
}

impl DocumentReview {
    /// The anchor of a comment on a text as a whole.
    pub fn whole(text: &str) -> Anchor {
        Anchor { lines: [1, line_count(text)], ..Anchor::default() }
    }

    /// Takes a new source. Each comment stays with its lines, or with what has taken their place.
    pub(crate) fn rewrite(&mut self, original: &str, edited: Option<String>) {
        let before =
            std::mem::replace(&mut self.edited, edited.filter(|edited| edited != original).map(Arc::from));
        let (old, new) = (before.as_deref().unwrap_or(original), self.edited.as_deref().unwrap_or(original));
        let comments = std::mem::take(&mut self.comments);
        if comments.all().is_empty() {
            return;
        }
        let steps =
            align(&[old, new].map(|text| text.split_inclusive('\n').map(|line| (line, false)).collect()));
        let new_lines: Vec<usize> =
            steps.iter().filter(|step| step.0 != Change::Added).map(|step| step.1[1] + 1).collect();
        let (whole, letters) = (Self::whole(new), LazyCell::new(|| QuoteFinder::of(new, 1)));
        for (anchor, text) in comments.all() {
            let moved = |line: usize| new_lines.get(line - 1).map_or(1, |line| whole.lines[1].min(*line));
            let [from, to] = anchor.lines.map(moved);
            // Its words may have been cut and pasted, or erased and brought back.
            let nearest = || {
                letters
                    .places(&anchor.quote)
                    .into_iter()
                    .min_by_key(|place| from.saturating_sub(place[1]).max(place[0].saturating_sub(to)))
            };
            let is_elsewhere = |place: &[usize; 2]| place[0] < from || place[1] > to;
            let lines = if anchor.quote.is_empty() {
                whole.lines
            } else {
                nearest().filter(is_elsewhere).unwrap_or([from, to])
            };
            self.comments.add(Anchor { lines, ..anchor.clone() }, text);
        }
    }
}
