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
}

/// It is the same wherever the hunk has moved to in its file. `None` if its text does not tell all that it changes,
/// as with a binary file.
fn hash(file: &DiffFile, hunk: &Hunk) -> Option<String> {
    // A header that is no `@@` line says what happens to the file.
    let caption = hunk.header.as_deref().filter(|header| !header.starts_with("@@"));
    let images = Vec::from_iter(file.images.iter().map(|(_, image)| image.as_str()));
    let is_told = hunk.sides() != ["", ""] || !images.is_empty();
    let digest =
        is_told.then(|| Sha256::digest(json!([file.note, caption, hunk.sides(), images]).to_string()))?;
    Some(digest[..16].iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Each line of a side with its number, as a unified diff has it.
fn numbered(hunk: &Hunk, side: usize) -> Vec<(usize, String)> {
    lines(hunk)
        .iter()
        .filter_map(|line| Some((line.places[side]?, line.unified(hunk).replace('\n', " "))))
        .collect()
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
    let quoted =
        numbered(hunk, side).into_iter().filter(is_meant).take(MOST_QUOTED_LINES).map(|(_, line)| line);
    let starts = [0, 1].map(|side| hunk.line_bounds(side)[0]);
    let hunk = KeptHunk { path: file.path.clone(), hash: hash(file, hunk).unwrap_or_default(), starts, side };
    KeptComment {
        id,
        text: text.to_owned(),
        lines,
        quote: Vec::from_iter(quoted).join("\n"),
        occurrence: 0,
        hunk: Some(hunk),
    }
}

pub(super) fn record(last: &mut LastReview, diff: &CodeDiffSpec, answer: &Answer) {
    let accepted: HashSet<&str> =
        answer.value()["accepted"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let edited: HashSet<&str> =
        diff.edits(answer, true).iter().map(|(_, hunk, _)| hunk.id.as_str()).collect();
    // The verdicts on other files stay, as a review may be of some paths alone.
    for file in &diff.files {
        let mut verdicts = std::collections::BTreeMap::new();
        // What was accepted of an edited hunk is not this text.
        for hunk in file.hunks.iter().filter(|hunk| !edited.contains(hunk.id.as_str())) {
            // Of two hunks with the same text, the next review cannot tell which is which.
            let is_accepted = accepted.contains(hunk.id.as_str());
            hash(file, hunk)
                .into_iter()
                .for_each(|hash| *verdicts.entry(hash).or_insert(true) &= is_accepted);
        }
        last.verdicts.insert(file.path.clone(), verdicts);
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
    last.comments = still_open.chain(new).collect();
}

pub(super) fn recall(last: &LastReview, diff: &CodeDiffSpec) -> Recalled {
    let mut verdicts = Map::new();
    for file in &diff.files {
        let Some(earlier) = last.verdicts.get(&file.path) else { continue };
        let mut seen = HashSet::new();
        for hunk in &file.hunks {
            // The same change in a further place is new.
            let verdict =
                hash(file, hunk).filter(|hash| seen.insert(hash.clone())).and_then(|hash| earlier.get(&hash));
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
        first.saturating_sub(was.starts[0]).max(was.starts[0].saturating_sub(last))
    };
    let same =
        file.hunks.iter().filter(|hunk| hash(file, hunk).as_ref() == Some(&was.hash)).min_by_key(distance);
    let (hunk, side) = (same.or_else(|| file.hunks.iter().min_by_key(distance))?, was.side.min(1));
    let mut thread =
        json!({ "path": file.path, "hunk": hunk.id, "side": SIDES[side], "changed": same.is_none() });
    if let Some([first, last]) = comment.lines {
        let [top, bottom] = hunk.line_bounds(side);
        let expected = (first + top).saturating_sub(was.starts[side]).max(1);
        let (quoted, now) = (Vec::from_iter(comment.quote.split('\n')), numbered(hunk, side));
        let matches =
            now.windows(quoted.len()).filter(|lines| lines.iter().map(|(_, line)| line).eq(&quoted));
        let found = matches.map(|lines| lines[0].0).min_by_key(|start| start.abs_diff(expected));
        let start = found.or(same.map(|_| expected));
        thread["changed"] = start.is_none().into();
        let nearest = expected.min(bottom).max(top);
        thread["lines"] =
            json!(start.map_or([nearest; 2], |start| [start, start + last.saturating_sub(first)]));
    }
    Some(thread)
}
