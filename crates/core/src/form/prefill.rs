//! Starting a form from what was answered or entered before.

use serde_json::Value;

use super::{AskId, Entry, Form};
use crate::form::{Edit, Input, Mark};
use crate::json::Log;
use crate::kinds::{Hunk, Kind};
use crate::validation::answers::read_delivered_one;
use crate::{Answer, Ask, Status, Tier};

impl Form {
    /// Enters earlier answers where nothing is entered yet. An answer that does not suit its ask is passed over.
    pub fn prefill(&mut self, answers: &Value) -> Vec<AskId> {
        let (capabilities, decimal_mark) = (self.set.capabilities, self.decimal_mark);
        let prefill = |given: &Value| {
            let id = given["id"].as_str()?;
            let answer = read_delivered_one(self.ask(id)?, given).filter(|answer| !answer.is_hidden())?;
            self.update(id, |ask, entry| {
                if entry.is_untouched() {
                    answer.free_text().unwrap_or_default().clone_into(&mut entry.free_text);
                    let log = Log::default();
                    if let Some((diff, meta)) = ask.rules().review().zip(log.root(&given["meta"]).object()) {
                        let verdicts = ask.input_for(answer.value()).unwrap_or_default();
                        entry.review = diff.read_meta(&verdicts, &meta);
                    }
                    edits_for(ask, &answer)
                        .for_each(|edit| entry.apply(ask, edit, capabilities, decimal_mark));
                }
            })
        };
        let changed = answers.as_array().into_iter().flatten().filter_map(prefill).collect();
        self.follow_changes();
        changed
    }

    /// Takes over what was entered in a form for an earlier version of the set. Returns the asks that this fills.
    ///
    /// In an ask that has changed, a choice goes by its id, as its position may now be another's.
    pub fn inherit(&mut self, earlier: &Self) -> Vec<AskId> {
        let mut inherited = earlier.clone();
        for id in inherited.replace_set(self.set.clone()) {
            let (Some(ask), Some(entry)) = (earlier.ask(&id), earlier.entry(&id)) else { continue };
            if entry.is_settled() {
                let answer = entry.answer(ask, Tier::Url).as_value().clone();
                // A single choice becomes a multiple one when `multiple` arrives last.
                let mut as_list = answer.clone();
                as_list["value"] = vec![answer["value"].clone()].into();
                inherited.prefill(&vec![answer, as_list].into());
            } else if let Input::Text(_) = entry.input {
                inherited.edit(&id, Edit::Set(entry.input.clone()));
            }
            inherited.edit(&id, Edit::Note(entry.note.clone()));
        }
        self.update_each(|ask, entry| {
            if let Some(found) = inherited.entry(&ask.id).filter(|found| **found != Entry::default()) {
                entry.clone_from(found);
            }
        })
    }
}

/// What a person would have done to give an answer.
fn edits_for(ask: &Ask, answer: &Answer) -> impl Iterator<Item = Edit> {
    let main = match answer.status() {
        Status::Answered => ask.input_for(answer.value()).map(Edit::Set),
        Status::Deferred => Some(Edit::Toggle(Mark::Later)),
        Status::Declined if answer.is_removed() => Some(Edit::Toggle(Mark::Remove)),
        // That is also what an optional ask comes to when it is left alone.
        Status::Declined => ask.required.then_some(Edit::Toggle(Mark::Skip)),
    };
    let mut edits: Vec<Edit> =
        main.into_iter().chain(answer.note().map(|note| Edit::Note(note.to_owned()))).collect();
    if let Kind::CodeDiff(diff) = &ask.kind {
        let remark = |(at, hunk): (usize, &Hunk)| {
            Some(Edit::Remark(at, answer.as_value()["meta"]["hunkNotes"][&hunk.id].as_str()?.to_owned()))
        };
        edits.extend(diff.hunks().enumerate().filter_map(remark));
    }
    edits.into_iter()
}
