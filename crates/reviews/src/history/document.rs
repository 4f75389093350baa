//! The comments on a document, from one version to the next.

use std::cmp::Reverse;
use std::collections::HashSet;

use askpanel_core::kinds::DocumentSpec;
use askpanel_diff::with_line_feeds;
use askpanel_markdown::{NumberedText, Quote};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{KeptComment, LastReview, Recalled, is_open, new_ids};

/// How far above and below its place a comment's line is looked for.
const SEARCHED_LINES: usize = 100;
/// Lines are told apart by this many words.
const MOST_WORDS: usize = 50;

/// Returns the comments of an answer, after the earlier ones that are still open.
pub(super) fn comments(spec: &DocumentSpec, value: &Value) -> Vec<KeptComment> {
    let [shown, sent] =
        [&spec.markdown, value["edited"].as_str().unwrap_or(&spec.markdown)].map(NumberedText::new);
    let follow = shown.follow(&sent);
    let still_open = spec.threads.iter().filter(is_open).filter_map(|thread| {
        let on_the_whole =
            KeptComment { id: thread.id.clone()?, text: thread.text.clone(), ..KeptComment::default() };
        let Some((lines, words)) = thread.lines.zip(thread.quote.clone()) else { return Some(on_the_whole) };
        let Quote { lines, words, occurrence } =
            follow(&Quote { lines, words, occurrence: thread.occurrence.unwrap_or(0) });
        Some(KeptComment { lines: Some(lines), quote: words, occurrence, ..on_the_whole })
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
        let quote = Quote { lines, words: comment.quote.clone(), occurrence: comment.occurrence };
        let (Quote { lines, occurrence, .. }, is_changed) =
            place_in(&new, &old, &quote, follow(&quote).lines[0]);
        json!({ "lines": lines, "occurrence": (occurrence > 0).then_some(occurrence), "changed": is_changed })
    };
    let fields = Vec::from_iter((previous != spec.markdown).then(|| ("previous", json!(previous))));
    (fields, last.comments.iter().map(place).collect())
}

/// Finds the line that is most like a quote's own, and says whether its words are gone from there.
///
/// An agent moves steps and rows about, so the line in the same place, `near`, may be another one.
fn place_in(new: &NumberedText, old: &NumberedText, quote: &Quote, near: usize) -> (Quote, bool) {
    let words_of = |text: &NumberedText, line: usize| {
        let line = without_step_number(text.text()[text.bytes_of([line; 2])].trim_start());
        let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.take(MOST_WORDS).map(str::to_owned).collect::<HashSet<_>>()
    };
    let own = words_of(old, quote.lines[0]);
    let percent_alike = |line: usize| {
        let other = words_of(new, line);
        200 * own.intersection(&other).count() / (own.len() + other.len()).max(1)
    };
    let candidates = (near.saturating_sub(SEARCHED_LINES).max(1)..near + SEARCHED_LINES)
        .map(|line| (percent_alike(line), line));
    let best = candidates
        .filter(|(percent, _)| *percent >= 50)
        .max_by_key(|(percent, line)| (*percent, Reverse(line.abs_diff(near))));
    let first = best.map_or(near, |(_, line)| line);
    let lines = [first, first + quote.lines[1].saturating_sub(quote.lines[0])];
    // A step that only got another number is the same step.
    let words =
        Quote { lines, words: without_step_number(&quote.words).to_owned(), occurrence: quote.occurrence };
    match new.find(&words) {
        Some(_) => (words, false),
        None => (Quote { lines: [first; 2], occurrence: 0, ..words }, true),
    }
}

fn without_step_number(words: &str) -> &str {
    words.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(". ").unwrap_or(words)
}
