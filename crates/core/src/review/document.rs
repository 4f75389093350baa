//! What a person has made of a document.

use std::sync::Arc;

use askpanel_markdown::NumberedText;

use crate::kinds::WorkMode;
use crate::review::comment::{Anchor, Comments};

/// The input of an `ask_document`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DocumentReview {
    /// `false` asks for changes.
    pub approved: Option<bool>,
    /// How the agent is to go on, if the person chose that with their approval. It is not stored.
    pub mode: Option<WorkMode>,
    /// Their lines are those of the edited text, if there is one.
    pub comments: Comments,
    /// The whole source, if it was changed.
    pub edited: Option<Arc<str>>,
    pub(crate) before_edits: BeforeEdits,
}

/// The source and its comments as they were when the last comment was written.
///
/// Comments move from there in one step, and not key by key, so a text that is erased and brought back has them where
/// they were. It is no part of the input, and is not stored.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct BeforeEdits(Option<Arc<(Option<Arc<str>>, Comments)>>);

impl PartialEq for BeforeEdits {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

pub(crate) fn line_count(text: &str) -> usize {
    text.split_inclusive('\n').count().max(1)
}

impl DocumentReview {
    /// The anchor of a comment on a text as a whole.
    pub fn whole(text: &str) -> Anchor {
        Anchor { lines: [1, line_count(text)], ..Anchor::default() }
    }

    pub(crate) fn set_comment(&mut self, anchor: Anchor, text: String) {
        self.comments.set(anchor, text);
        self.before_edits = BeforeEdits::default();
    }

    /// Takes a new source. Each comment stays with its words, or with what has taken their place.
    pub(crate) fn rewrite(&mut self, original: &str, edited: Option<String>) {
        let last =
            std::mem::replace(&mut self.edited, edited.filter(|edited| edited != original).map(Arc::from));
        let comments = std::mem::take(&mut self.comments);
        if comments.all().is_empty() {
            return;
        }
        let (before, comments) = &**self.before_edits.0.get_or_insert_with(|| Arc::new((last, comments)));
        let (old, new) = (before.as_deref().unwrap_or(original), self.edited.as_deref().unwrap_or(original));
        let (whole, [old, new]) = (Self::whole(new), [old, new].map(NumberedText::new));
        let follow = old.follow(&new);
        for (anchor, text) in comments.all() {
            let moved = anchor.to_quote().map_or_else(|| whole.clone(), |quote| follow(&quote).into());
            self.comments.add(moved, text);
        }
    }
}
