//! What an entry holds of a review, beside its verdicts and remarks.

use std::collections::HashMap;
use std::ops::Range;

use askpanel_diff::Hunk;
use serde_json::Value;

use crate::form::{Edit, Input};
use crate::json::{self, Node, Object, quote};
use crate::kinds::{CodeDiffSpec, DiffFile, edits_key};
use crate::limits::MAX_COMMENTS;
use crate::review::comment::{self, Anchor, Comments, SIDES};

const MOST_UNDOS: usize = 200;

/// The verdicts that one decision has replaced, in runs of hunks.
type Step = Vec<(Range<usize>, Option<bool>)>;

/// Hunks are named by their positions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReviewNotes {
    /// On lines.
    pub comments: Comments,
    /// What is to stand in place of a hunk's `after`.
    rewrites: Vec<(usize, String)>,
    /// The latest is last.
    history: Vec<Step>,
}

impl ReviewNotes {
    /// The person's version of a hunk.
    pub fn rewrite(&self, hunk: usize) -> Option<&str> {
        self.rewrites.iter().find(|(at, _)| *at == hunk).map(|(_, text)| text.as_str())
    }

    /// The hunks that have such a version.
    pub fn rewritten(&self) -> impl Iterator<Item = usize> {
        self.rewrites.iter().map(|(hunk, _)| *hunk)
    }

    /// From the first hunk that undoing would change to the last, if there is something to undo.
    pub fn next_undo(&self) -> Option<Range<usize>> {
        let step = self.history.last()?;
        Some(step.first()?.0.start..step.last()?.0.end)
    }

    /// All that was typed.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &String> {
        self.comments.all().iter().map(|(_, text)| text).chain(self.rewrites.iter().map(|(_, text)| text))
    }

    /// Takes an `Edit::Comment` or an `Edit::Rewrite`, if it suits its hunk.
    fn apply(&mut self, diff: &CodeDiffSpec, edit: Edit) {
        match edit {
            Edit::Comment(anchor, text) => {
                let fits = |(file, hunk): (&DiffFile, &Hunk)| {
                    anchor.side < 2
                        && comment::is_within(anchor.lines, file.comment_bounds(hunk, anchor.side))
                };
                let has_room =
                    self.comments.all().len() < MAX_COMMENTS || !self.comments.text_at(&anchor).is_empty();
                if has_room && diff.hunk_at(anchor.hunk).is_some_and(fits) {
                    self.comments.set(anchor, text);
                }
            }
            Edit::Rewrite(at, text) => {
                let Some((_, hunk)) = diff.hunk_at(at).filter(|(file, hunk)| {
                    text.as_ref().is_none_or(|text| diff.check_edit(file, hunk, text).is_ok())
                }) else {
                    return;
                };
                self.rewrites.retain(|(other, _)| *other != at);
                self.rewrites.extend(text.filter(|text| *text != hunk.after).map(|text| (at, text)));
            }
            _ => {}
        }
    }

    /// Notes a decision, so that it can be undone.
    fn record(&mut self, before: &Input, after: &[Option<bool>]) {
        let mut step = Step::new();
        for hunk in (0..after.len()).filter(|hunk| before.verdict(*hunk) != after[*hunk]) {
            match step.last_mut() {
                Some((run, verdict)) if run.end == hunk && *verdict == before.verdict(hunk) => run.end += 1,
                _ => step.push((hunk..hunk + 1, before.verdict(hunk))),
            }
        }
        self.history.extend(Some(step).filter(|step| !step.is_empty()));
        self.history.drain(..self.history.len().saturating_sub(MOST_UNDOS));
    }

    /// The verdicts before the last decision.
    fn undo(&mut self, diff: &CodeDiffSpec, input: &Input) -> Option<Input> {
        let mut verdicts: Vec<_> = (0..diff.hunks().count()).map(|hunk| input.verdict(hunk)).collect();
        for (run, verdict) in self.history.pop()? {
            verdicts.get_mut(run)?.fill(verdict);
        }
        Some(Input::Verdicts(verdicts))
    }

    /// Adds `lineNotes`, `edits` and `rejectedEdits` to an answer's `meta`.
    fn write_meta(&self, diff: &CodeDiffSpec, accepted: &Input, meta: &mut Value) {
        let hunks: Vec<&Hunk> = diff.hunks().collect();
        let note = |(anchor, text): (&Anchor, &str)| {
            let (hunk, lines) = (hunks[anchor.hunk].id.as_str().into(), anchor.lines.as_slice().into());
            json::object(vec![
                ("hunk", hunk),
                ("side", SIDES[anchor.side].into()),
                ("lines", lines),
                ("text", text.into()),
            ])
        };
        if self.comments.to_send().next().is_some() {
            meta["lineNotes"] = self.comments.to_send().map(note).collect();
        }
        for (at, text) in &self.rewrites {
            meta[edits_key(accepted.verdict(*at) == Some(true))][&hunks[*at].id] = text.as_str().into();
        }
    }

    /// Reads those from a `meta`, and logs what is wrong with them.
    fn read_meta(diff: &CodeDiffSpec, accepted: &Input, meta: &Object) -> Self {
        let hunks: HashMap<&str, (usize, &DiffFile, &Hunk)> = diff
            .hunks_with_files()
            .enumerate()
            .map(|(at, (file, hunk))| (hunk.id.as_str(), (at, file, hunk)))
            .collect();
        let find = |id: &str, place: &Node| {
            hunks.get(id).copied().or_else(|| {
                place.error(&format!("no hunk has the id {}", quote(id)));
                None
            })
        };
        let read_note = |note: Node| {
            let note = note.object()?;
            let side = note.require("side", "\"new\"").and_then(|side| side.word(&SIDES, Node::error));
            let (at, file, hunk) = note.require("hunk", "\"h1\"").and_then(|id| find(id.str()?, &id))?;
            let (lines, text) = comment::read(&note, file.comment_bounds(hunk, side?))?;
            Some((Anchor { hunk: at, lines, side: side?, ..Anchor::default() }, text.to_owned()))
        };
        let read_edit = |is_for_accepted: bool, (id, edit): (&str, Node)| {
            let ((at, file, hunk), text) = (find(id, &edit)?, comment::limited_text(&edit)?);
            let suits_verdict = match (accepted.verdict(at) == Some(true), is_for_accepted) {
                (false, true) => Err("this hunk is not accepted; accept it, or remove this"),
                (true, false) => Err("this hunk is accepted; reject it, or move this to \"edits\""),
                _ => Ok(()),
            };
            diff.check_edit(file, hunk, text).and(suits_verdict).map_err(|why| edit.error(why)).ok()?;
            Some((at, text.to_owned()))
        };
        let mut notes = Self::default();
        let listed =
            meta.get("lineNotes").map(|list| list.list("comments", 0, MAX_COMMENTS)).unwrap_or_default();
        listed.into_iter().filter_map(read_note).for_each(|(anchor, text)| notes.comments.add(anchor, &text));
        for is_for_accepted in [true, false] {
            let edits = meta.object(edits_key(is_for_accepted));
            notes.rewrites.extend(
                edits.iter().flat_map(Object::fields).filter_map(|edit| read_edit(is_for_accepted, edit)),
            );
        }
        notes
    }

    /// Adds `comments`, `rewrites` and `undo` to an entry of a draft.
    fn store(&self, stored: &mut Value) {
        let run = |(run, verdict): &(Range<usize>, Option<bool>)| {
            Value::Array(vec![run.start.into(), run.end.into(), (*verdict).into()])
        };
        for (key, list) in [
            ("comments", self.comments.stored()),
            (
                "rewrites",
                self.rewrites
                    .iter()
                    .map(|(at, text)| Value::Array(vec![(*at).into(), text.as_str().into()]))
                    .collect(),
            ),
            ("undo", self.history.iter().map(|step| step.iter().map(run).collect::<Value>()).collect()),
        ] {
            if list.get(0).is_some() {
                stored[key] = list;
            }
        }
    }

    /// What does not suit the diff is passed over.
    fn restore(diff: &CodeDiffSpec, stored: &Value) -> Self {
        fn items(list: &Value) -> impl Iterator<Item = &Value> {
            list.as_array().into_iter().flatten()
        }
        let (mut notes, count) = (Self::default(), diff.hunks().count());
        let position = |value: &Value| usize::try_from(value.as_u64()?).ok().filter(|at| *at <= count);
        let rewrite =
            |pair: &Value| Some(Edit::Rewrite(position(&pair[0])?, Some(pair[1].as_str()?.to_owned())));
        let comments =
            Comments::from_stored(&stored["comments"]).map(|(anchor, text)| Edit::Comment(anchor, text));
        comments
            .chain(items(&stored["rewrites"]).filter_map(rewrite))
            .for_each(|edit| notes.apply(diff, edit));
        let run = |run: &Value| {
            Some((position(&run[0])?..position(&run[1])?, run[2].as_bool()))
                .filter(|(run, _)| !run.is_empty())
        };
        notes.history = items(&stored["undo"]).map(|step| items(step).filter_map(run).collect()).collect();
        notes
    }
}

/// What a form does with the notes of a diff. Only a diff hands one out, so a program that reads no diffs has none
/// of this code.
pub(crate) trait DiffReview {
    fn hunk_ids(&self) -> Vec<&str>;
    /// Takes an `Edit::Comment`, an `Edit::Rewrite` or an `Edit::Undo`.
    fn edit_notes(&self, notes: &mut ReviewNotes, verdicts: &mut Input, edit: Edit);
    fn record_decision(&self, notes: &mut ReviewNotes, before: &Input, after: &[Option<bool>]);
    fn write_meta(&self, notes: &ReviewNotes, accepted: &Input, meta: &mut Value);
    fn read_meta(&self, accepted: &Input, meta: &Object) -> ReviewNotes;
    fn write_draft(&self, notes: &ReviewNotes, stored: &mut Value);
    fn read_draft(&self, stored: &Value) -> ReviewNotes;
}

impl DiffReview for CodeDiffSpec {
    fn hunk_ids(&self) -> Vec<&str> {
        self.hunks().map(|hunk| hunk.id.as_str()).collect()
    }

    fn edit_notes(&self, notes: &mut ReviewNotes, verdicts: &mut Input, edit: Edit) {
        if edit != Edit::Undo {
            notes.apply(self, edit);
        } else if let Some(earlier) = notes.undo(self, verdicts) {
            *verdicts = earlier;
        }
    }

    fn record_decision(&self, notes: &mut ReviewNotes, before: &Input, after: &[Option<bool>]) {
        notes.record(before, after);
    }

    fn write_meta(&self, notes: &ReviewNotes, accepted: &Input, meta: &mut Value) {
        notes.write_meta(self, accepted, meta);
    }

    fn read_meta(&self, accepted: &Input, meta: &Object) -> ReviewNotes {
        ReviewNotes::read_meta(self, accepted, meta)
    }

    fn write_draft(&self, notes: &ReviewNotes, stored: &mut Value) {
        notes.store(stored);
    }

    fn read_draft(&self, stored: &Value) -> ReviewNotes {
        ReviewNotes::restore(self, stored)
    }
}
