//! What a person has made of a document.

use std::sync::Arc;

use askpanel_markdown::NumberedText;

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

    /// Takes a new source. Each comment stays with its words, or with what has taken their place.
    pub(crate) fn rewrite(&mut self, original: &str, edited: Option<String>) {
        let before =
            std::mem::replace(&mut self.edited, edited.filter(|edited| edited != original).map(Arc::from));
        let (old, new) = (before.as_deref().unwrap_or(original), self.edited.as_deref().unwrap_or(original));
        let comments = std::mem::take(&mut self.comments);
        if comments.all().is_empty() {
            return;
        }
        let (whole, [old, new]) = (Self::whole(new), [old, new].map(NumberedText::new));
        let follow = old.follow(&new);
        for (anchor, text) in comments.all() {
            let moved = anchor.to_quote().map_or_else(|| whole.clone(), |quote| follow(&quote).into());
            self.comments.add(moved, text);
        }
    }
}
