//! The verdicts and the comments on a repository's changes, from one review to the next.

use std::collections::{HashMap, HashSet};

use askpanel_core::Answer;
use askpanel_core::kinds::{CodeDiffSpec, DiffFile, Hunk};
use askpanel_core::review::SIDES;
use askpanel_diff::lines;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::{KeptComment, LastReview, Recalled, is_open, new_ids};

/// A comment on more lines is found again by the first of them.
const MOST_QUOTED_LINES: usize = 20;

/// The hunk that a comment was on.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct KeptHunk {
    path: String,
    hash: String,
    /// Its first line on each side.
    starts: [usize; 2],
    /// The side of the comment.
    side: usize,
    /// For a comment beside the hunk, its first line in the old file. That number outlasts the agent's changes.
    beside: Option<usize>,
}

/// It is the same wherever the hunk has moved to in its file. `None` if its text does not tell all that it changes,
/// as with a binary file.
fn hash(file: &DiffFile, hunk: &Hunk) -> Option<String> {
    // A header that is no `@@` line says what happens to the file.
    let caption = hunk.header.as_deref().filter(|header| !header.starts_with("@@"));
    let images = Vec::from_iter(file.images.iter().map(|(_, image)| image.as_str()));
    let is_told = hunk.sides() != ["", ""] || file.images.iter().any(|(version, _)| version == "after");
    let digest =
        is_told.then(|| Sha256::digest(json!([file.note, caption, hunk.sides(), images]).to_string()))?;
    Some(digest[..16].iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Names a hunk for its verdict. The same change to other lines of the file has not been reviewed.
fn verdict_key(file: &DiffFile, hunk: &Hunk) -> Option<String> {
    Some(format!("{}:{}", hunk.line_bounds(0)[0], hash(file, hunk)?))
}

/// Each line of a side with its number, as a unified diff has it.
fn numbered(hunk: &Hunk, side: usize) -> Vec<(usize, String)> {
    lines(hunk)
        .iter()
        .filter_map(|line| Some((line.places[side]?, line.unified(hunk).replace('\n', " "))))
        .collect()
}

/// For a line above or below a hunk, its number on another side. `None` for a line of the hunk.
fn line_beside(hunk: &Hunk, line: usize, from: usize, to: usize) -> Option<usize> {
    let [own, other] = [from, to].map(|side| hunk.line_bounds(side));
    let edge = if line < own[0] { 0 } else { (line > own[1]).then_some(1)? };
    line.checked_add(other[edge])?.checked_sub(own[edge])
}

fn keep(
    id: String,
    text: &str,
    (file, hunk): (&DiffFile, &Hunk),
    side: usize,
    lines: Option<[usize; 2]>,
) -> KeptComment {
    let is_meant =
        |(number, _): &(usize, String)| lines.is_some_and(|[first, last]| (first..=last).contains(number));
    let beside = lines.and_then(|[first, _]| line_beside(hunk, first, side, 0));
    let around = file
        .source
        .iter()
        .flat_map(|source| source.lines())
        .skip(beside.map_or(usize::MAX, |line| line.saturating_sub(1)));
    let around =
        around.take(lines.map_or(0, |[first, last]| last - first + 1)).map(|line| format!(" {line}"));
    let quoted = numbered(hunk, side)
        .into_iter()
        .filter(|line| beside.is_none() && is_meant(line))
        .map(|(_, line)| line)
        .chain(around)
        .take(MOST_QUOTED_LINES);
    let starts = [0, 1].map(|side| hunk.line_bounds(side)[0]);
    let hunk = KeptHunk {
        path: file.path.clone(),
        hash: hash(file, hunk).unwrap_or_default(),
        starts,
        side,
        beside,
    };
    KeptComment {
        id,
        text: text.to_owned(),
        lines,
        quote: Vec::from_iter(quoted).join("\n"),
        occurrence: 0,
        hunk: Some(hunk),
    }
}

pub(super) fn record(last: &mut LastReview, diff: &CodeDiffSpec, answer: &Answer, is_of_some_paths: bool) {
    let accepted: HashSet<&str> =
        answer.value()["accepted"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let edited: HashSet<&str> =
        diff.edits(answer, true).iter().map(|(_, hunk, _)| hunk.id.as_str()).collect();
    // The verdicts on other files stay, as a review may be of some paths alone.
    for file in &diff.files {
        // What was accepted of an edited hunk is not this text.
        let unedited = file.hunks.iter().filter(|hunk| !edited.contains(hunk.id.as_str()));
        let verdicts =
            unedited.filter_map(|hunk| Some((verdict_key(file, hunk)?, accepted.contains(hunk.id.as_str()))));
        last.verdicts.insert(file.path.clone(), verdicts.collect());
    }
    let by_id: HashMap<&str, _> = diff.hunks_with_files().map(|place| (place.1.id.as_str(), place)).collect();
    let still_open = diff.threads.iter().filter(is_open).filter_map(|thread| {
        let hunk = thread.hunk.as_deref().filter(|id| !accepted.contains(id))?;
        Some(keep(thread.id.clone()?, &thread.text, *by_id.get(hunk)?, thread.side, thread.lines))
    });
    let new = diff.comments(answer).into_iter().zip(new_ids(&diff.threads)).map(|(comment, id)| {
        keep(
            id,
            comment.text,
            (comment.file, comment.hunk),
            comment.side,
            (!comment.is_remark).then_some(comment.lines),
        )
    });
    // A review of some paths says nothing of the comments on others.
    let elsewhere = diff.threads.iter().filter(|thread| is_of_some_paths && thread.hunk.is_none());
    let elsewhere: HashSet<&str> =
        elsewhere.filter(is_open).filter_map(|thread| thread.id.as_deref()).collect();
    last.comments.retain(|comment| elsewhere.contains(comment.id.as_str()));
    last.comments.extend(still_open.chain(new));
}

pub(super) fn recall(last: &LastReview, diff: &CodeDiffSpec) -> Recalled {
    let mut verdicts = Map::new();
    for file in &diff.files {
        let Some(earlier) = last.verdicts.get(&file.path) else { continue };
        for hunk in &file.hunks {
            let verdict = verdict_key(file, hunk).and_then(|key| earlier.get(&key));
            verdicts.extend(verdict.map(|verdict| (hunk.id.clone(), json!(verdict))));
        }
    }
    let files: HashMap<&str, &DiffFile> = diff.files.iter().map(|file| (file.path.as_str(), file)).collect();
    let place = |comment: &KeptComment| {
        let Some(was) = &comment.hunk else { return json!({}) };
        files
            .get(was.path.as_str())
            .and_then(|file| place_in(file, comment, was))
            .unwrap_or_else(|| json!({ "path": was.path }))
    };
    let fields = Vec::from_iter((!verdicts.is_empty()).then(|| ("earlierVerdicts", verdicts.into())));
    (fields, last.comments.iter().map(place).collect())
}

/// Finds a comment's lines in the same hunk, or else in the one that now is nearest to where that was.
fn place_in(file: &DiffFile, comment: &KeptComment, was: &KeptHunk) -> Option<Value> {
    let distance = |hunk: &&Hunk| {
        let [first, last] = hunk.line_bounds(0);
        let line = was.beside.unwrap_or(was.starts[0]);
        first.saturating_sub(line).max(line.saturating_sub(last))
    };
    // The line of a comment beside a hunk may now be in another.
    let same = file
        .hunks
        .iter()
        .filter(|hunk| was.beside.is_none() && hash(file, hunk).as_ref() == Some(&was.hash))
        .min_by_key(distance);
    let (hunk, side) = (same.or_else(|| file.hunks.iter().min_by_key(distance))?, was.side.min(1));
    let mut thread =
        json!({ "path": file.path, "hunk": hunk.id, "side": SIDES[side], "changed": same.is_none() });
    if let Some([first, last]) = comment.lines {
        let [top, bottom] = hunk.line_bounds(side);
        let expected = first.saturating_add(top).saturating_sub(was.starts[side]).max(1);
        let (quoted, now) = (Vec::from_iter(comment.quote.split('\n')), numbered(hunk, side));
        let matches =
            now.windows(quoted.len()).filter(|lines| lines.iter().map(|(_, line)| line).eq(&quoted));
        let found = matches.map(|lines| lines[0].0).min_by_key(|start| start.abs_diff(expected));
        let untouched = was.beside.and_then(|line| line_beside(hunk, line, 0, side));
        let start = untouched.or(found).or(same.map(|_| expected));
        thread["changed"] = start.is_none().into();
        let nearest = expected.min(bottom).max(top);
        thread["lines"] = json!(
            start.map_or([nearest; 2], |start| [start, start.saturating_add(last.saturating_sub(first))])
        );
    }
    Some(thread)
}
