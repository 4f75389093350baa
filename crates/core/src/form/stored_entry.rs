//! One entry as a draft holds it.

use serde_json::Value;

use super::entry::Entry;
use crate::Ask;
use crate::form::{Edit, Input, Mark, Row};
use crate::json::{self, Log};
use crate::review::DocumentReview;
use crate::review::comment::Comments;
use crate::values::{Attachment, DecimalMark};

const MARKS: [(&str, Mark); 3] = [("skip", Mark::Skip), ("later", Mark::Later), ("remove", Mark::Remove)];

/// Null if there is nothing to keep.
pub(crate) fn write_entry(ask: &Ask, entry: &Entry) -> Value {
    let (mut stored, is_secret) = (Value::Null, ask.is_secret());
    match &entry.input {
        input if is_secret || (input.is_blank() && !entry.is_erased(ask)) => {}
        Input::Empty => {}
        Input::Text(text) => stored["text"] = text.as_str().into(),
        Input::Unreadable(text) => stored["unreadable"] = text.as_str().into(),
        Input::Number(number) => stored["number"] = (*number).into(),
        Input::Flag(yes) => stored["flag"] = (*yes).into(),
        Input::Picks(picks) => stored["picks"] = picks.as_slice().into(),
        Input::Verdicts(verdicts) => stored["verdicts"] = verdicts.as_slice().into(),
        Input::Cells(rows) => stored["cells"] = rows.as_slice().into(),
        Input::List(rows) => stored["rows"] = rows.iter().map(Row::stored).collect(),
        Input::Files(files) => stored["files"] = files.iter().map(Attachment::to_value).collect(),
        Input::Document(DocumentReview { approved, comments, edited, .. }) => {
            let fields = vec![
                ("approved", (*approved).into()),
                ("comments", comments.stored()),
                ("edited", edited.as_deref().into()),
            ];
            stored["document"] = json::object(fields);
        }
    }
    if let Some((word, _)) = MARKS.iter().find(|(_, mark)| entry.mark == Some(*mark)) {
        stored["mark"] = (*word).into();
    }
    if !entry.note.is_empty() {
        stored["note"] = entry.note.as_str().into();
    }
    if !entry.free_text.is_empty() && !is_secret {
        stored["freeText"] = entry.free_text.as_str().into();
    }
    if !entry.remarks.is_empty() {
        let pair =
            |(hunk, remark): &(usize, String)| Value::Array(vec![(*hunk).into(), remark.as_str().into()]);
        stored["remarks"] = entry.remarks.iter().map(pair).collect();
    }
    if let Some(diff) = ask.rules().review() {
        diff.write_draft(&entry.review, &mut stored);
    }
    stored
}

/// What a person would have done to enter this.
pub(crate) fn read_edits(ask: &Ask, stored: &Value, decimal_mark: DecimalMark) -> impl Iterator<Item = Edit> {
    let input =
        ask.rules().read_rows(&stored["rows"], decimal_mark).or_else(|| read_input(stored)).map(Edit::Set);
    let mark = MARKS.iter().find(|(word, _)| stored["mark"] == *word).map(|(_, mark)| Edit::Toggle(*mark));
    let note = stored["note"].as_str().map(|note| Edit::Note(note.to_owned()));
    let remark =
        |pair: &Value| Some(Edit::Remark(pair[0].as_u64()?.try_into().ok()?, pair[1].as_str()?.to_owned()));
    let remarks = stored["remarks"].as_array().into_iter().flatten().map(remark);
    remarks.chain([input, mark, note, Some(Edit::Leave)]).flatten()
}

fn positions(list: &Value) -> Option<Vec<usize>> {
    list.as_array()?.iter().map(|at| usize::try_from(at.as_u64()?).ok()).collect()
}

fn read_input(stored: &Value) -> Option<Input> {
    stored.as_object()?.iter().find_map(|(kind, value)| {
        Some(match kind.as_str() {
            "text" => Input::Text(value.as_str()?.to_owned()),
            "unreadable" => Input::Unreadable(value.as_str()?.to_owned()),
            "number" => Input::Number(value.as_f64()?),
            "flag" => Input::Flag(value.as_bool()?),
            "picks" => Input::Picks(positions(value)?),
            "cells" => Input::Cells(value.as_array()?.iter().map(positions).collect()),
            "files" => {
                Input::Files(Log::default().root(value).items()?.filter_map(Attachment::read).collect())
            }
            "document" => {
                let (approved, edited) =
                    (value["approved"].as_bool(), value["edited"].as_str().map(Into::into));
                let mut comments = Comments::default();
                Comments::from_stored(&value["comments"])
                    .for_each(|(anchor, text)| comments.set(anchor, text));
                Input::Document(DocumentReview { approved, comments, edited, ..DocumentReview::default() })
            }
            "verdicts" => Input::Verdicts(value.as_array()?.iter().map(Value::as_bool).collect()),
            _ => return None,
        })
    })
}
