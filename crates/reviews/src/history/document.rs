//! The comments on a document, from one version to the next.

use askpanel_core::kinds::DocumentSpec;
use askpanel_diff::with_line_feeds;
use askpanel_markdown::{NumberedText, Quote};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{KeptComment, LastReview, Recalled, is_open, new_ids};

/// Returns the comments of an answer, after the earlier ones that are still open.
pub(super) fn comments(spec: &DocumentSpec, value: &Value) -> Vec<KeptComment> {
    let [shown, sent] =
        [&spec.markdown, value["edited"].as_str().unwrap_or(&spec.markdown)].map(NumberedText::new);
    let follow = shown.follow(&sent);
    let still_open = spec.threads.iter().filter(is_open).filter_map(|thread| {
        let quote = Quote {
            lines: thread.lines?,
            words: thread.quote.clone()?,
            occurrence: thread.occurrence.unwrap_or(0),
        };
        let Quote { lines, words, occurrence } = follow(&quote);
        Some(KeptComment {
            id: thread.id.clone()?,
            text: thread.text.clone(),
            lines: Some(lines),
            quote: words,
            occurrence,
            hunk: None,
        })
    });
    let new = value["comments"].as_array().into_iter().flatten().zip(new_ids(&spec.threads)).filter_map(
        |(comment, id)| {
            let comment = KeptComment::deserialize(comment).ok()?;
            Some(KeptComment { id, lines: comment.lines.filter(|_| !comment.quote.is_empty()), ..comment })
        },
    );
    still_open.chain(new).collect()
}

pub(super) fn recall(last: &LastReview, sent_back: Option<&str>, spec: &DocumentSpec) -> Recalled {
    let Some(previous) = sent_back.map(|text| with_line_feeds(text.trim_start_matches('\u{feff}'))) else {
        return Recalled::default();
    };
    let [old, new] = [&previous, &spec.markdown].map(|text| NumberedText::new(text));
    let follow = old.follow(&new);
    let place = |comment: &KeptComment| {
        let Some(lines) = comment.lines else { return json!({ "changed": previous != spec.markdown }) };
        let moved = follow(&Quote { lines, words: comment.quote.clone(), occurrence: comment.occurrence });
        // A step that only got another number is the same step.
        let [was, is] = [&comment.quote, &moved.words].map(|words| without_step_number(words));
        let is_changed = was != is || new.find(&moved).is_none();
        json!({ "lines": moved.lines, "occurrence": (moved.occurrence > 0).then_some(moved.occurrence), "changed": is_changed })
    };
    let fields = Vec::from_iter((previous != spec.markdown).then(|| ("previous", json!(previous))));
    (fields, last.comments.iter().map(place).collect())
}

fn without_step_number(words: &str) -> &str {
    words.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(". ").unwrap_or(words)
}
