//! A unified diff becomes one review, and the reply is a patch of the accepted hunks.
//!
//! What is accepted goes back byte for byte. Text between files, such as a commit message, is not shown
//! and so is not sent back: `patch` might find a further change in it.

mod cautions;
mod edited;
mod file;
mod head;
mod legible;
mod reader;

use std::sync::Arc;

use askpanel_core::json::{self, Log, object};
use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_core::strings::{Message, Text};
use askpanel_core::{Answer, AskSet, Capabilities, Ending, Mode, Report, Vocabulary};
use serde_json::Value;

use self::cautions::cautions;
use self::file::{File, Item, RawHunk};
pub use self::head::name as name_in_patch;
use crate::build::{self, AskAndAnswer, NewAsk};
use crate::format::{Converted, Format, Original, Reading, Syntax};

pub(crate) const FORMAT: Format = Format {
    capabilities: Capabilities::QUESTIONS,
    is_approval: true,
    syntax: Syntax::Text {
        noun: "a unified diff",
        looks_like: reader::is_patch,
        convert,
        convert_object: None,
    },
};

#[derive(Debug)]
pub(crate) struct Patch {
    source: Vec<u8>,
    files: Vec<File>,
}

fn id(position: usize) -> String {
    format!("h{}", position + 1)
}

fn convert(bytes: &[u8], Reading { vocabulary, log, .. }: Reading) -> Converted {
    let files = reader::files(bytes, &log).map_err(|reason| Report::error("", reason))?;
    let patch = Patch { source: bytes.to_vec(), files };
    Ok((patch.to_set(Vec::new(), &[], vocabulary, log)?, Some(Arc::new(patch))))
}

impl Original for Patch {
    fn to_value(&self) -> Option<Value> {
        str::from_utf8(&self.source).ok().map(Value::from)
    }

    fn reply(&self, given: &[AskAndAnswer], _: Option<Ending>) -> Value {
        String::from_utf8_lossy(&self.accepted(given[0].answer)).into()
    }
}

impl Patch {
    /// Each file's path before the change.
    pub(crate) fn old_paths(&self) -> Vec<&str> {
        self.files.iter().map(|file| file.former_path.as_ref().unwrap_or(&file.path).as_str()).collect()
    }

    /// `sources` has the whole text of each file before the change, as far as that is known.
    pub(crate) fn to_set(
        &self,
        sources: Vec<Option<String>>,
        left_out: &[Message],
        vocabulary: &Vocabulary,
        log: Log,
    ) -> Result<AskSet, Report> {
        let mut ids = (0..).map(id);
        let mut hunk = |item: &Item| {
            let [before, after] = item.texts.clone();
            object(vec![
                ("id", ids.next().into()),
                ("header", item.header.as_str().into()),
                ("before", before.into()),
                ("after", after.into()),
            ])
        };
        let file = |file: &File| {
            let note = Some(file.note.as_str()).filter(|note| !note.is_empty());
            object(vec![
                ("path", file.path.as_str().into()),
                ("note", note.into()),
                ("hunks", file.items.iter().map(&mut hunk).collect()),
            ])
        };
        let spec = vec![("files", self.files.iter().map(file).collect())];
        // The browser opens over the terminal, so the review says them too.
        let mut cautions = cautions(&self.files);
        let help = |cautions: &[String]| {
            let paragraphs: Vec<String> =
                cautions.iter().map(|caution| format!("Warning: {caution}.")).collect();
            Value::from((!paragraphs.is_empty()).then(|| paragraphs.join("\n\n")))
        };
        let ask = NewAsk {
            id: "patch",
            kind: "code_diff",
            prompt: &Message::from(Text::PatchQuestion).to_string(),
            help: help(&cautions),
            spec,
            ..NewAsk::default()
        };
        let mut set = build::set(vec![ask.build()], None, Mode::All);
        let identity = set.clone();
        // What is left out may differ from run to run, and the draft must not.
        if !left_out.is_empty() {
            cautions.extend(left_out.iter().map(Message::to_string));
            set["asks"][0]["help"] = help(&cautions);
        }
        cautions.iter().for_each(|caution| log.warn("", caution));
        let spec = &mut set["asks"][0]["spec"];
        spec["editable"] = true.into();
        // A file that becomes a link goes back as the patch has it, with no hunk in which an edit could stand.
        let is_fixed =
            |file: &File| file.items.iter().any(|item| item.hunk.is_none() && !item.texts[1].is_empty());
        for (at, _) in self.files.iter().enumerate().filter(|(_, file)| is_fixed(file)) {
            spec["files"][at]["editable"] = false.into();
        }
        // Context is in both texts, so the set may be over the limit where the patch is not.
        let size = identity.to_string().len() + r#","editable":true"#.len();
        json::check_size(size)?;
        let mut room = (MAX_REQUEST_BYTES / 2).saturating_sub(size);
        for (file, source) in spec["files"].as_array_mut().into_iter().flatten().zip(sources) {
            let source = Value::from(source);
            if let Some(left) = room.checked_sub(source.to_string().len()).filter(|_| !source.is_null()) {
                (file["source"], room) = (source, left);
            }
        }
        let mut set = AskSet::read(set, vocabulary, log)?;
        set.set_draft_identity(identity);
        set.converted_asks().for_each(|mut ask| ask.require_patch());
        Ok(set)
    }

    /// A patch of the hunks that an answer accepts.
    pub(crate) fn accepted(&self, answer: Option<&Answer>) -> Vec<u8> {
        let mut is_accepted = vec![false; self.files.iter().map(|file| file.items.len()).sum()];
        let ids = answer.and_then(|answer| answer.value()["accepted"].as_array());
        for id in ids.into_iter().flatten() {
            let position = || id.as_str()?.strip_prefix('h')?.parse::<usize>().ok()?.checked_sub(1);
            position().and_then(|at| is_accepted.get_mut(at)).into_iter().for_each(|slot| *slot = true);
        }

        let mut reply = Vec::new();
        let edits = answer.map_or(&Value::Null, |answer| &answer.as_value()["meta"]["edits"]);
        let mut verdicts = is_accepted.into_iter().enumerate();
        for file in &self.files {
            let mut head = file.head.iter();
            // How far the lines have moved from where the patch says.
            let mut shift = 0;
            for (item, (position, is_accepted)) in file.items.iter().zip(&mut verdicts) {
                let (hunk, growth) = match (&item.hunk, edits[id(position)].as_str()) {
                    (Some(raw), Some(text)) if is_accepted => {
                        edited::hunk(&self.source, item, raw, text, shift)
                    }
                    (Some(raw), None) if is_accepted => (self.shifted(raw, shift), raw.growth),
                    _ => (Vec::new(), 0),
                };
                shift += growth - item.hunk.as_ref().map_or(0, |raw| raw.growth);
                // With no hunk, a head is of use only if it is a change itself.
                if is_accepted && !(hunk.is_empty() && item.hunk.is_some() && file.note.is_empty()) {
                    head.by_ref().for_each(|bytes| reply.extend(&self.source[bytes.clone()]));
                    reply.extend(hunk);
                }
            }
        }
        // A patch that was pasted has often lost its last line feed, and git would call it corrupt.
        if reply.last().is_some_and(|last| *last != b'\n') {
            reply.push(b'\n');
        }
        reply
    }

    fn shifted(&self, RawHunk { bytes, new_start: (start, digits), .. }: &RawHunk, shift: i64) -> Vec<u8> {
        let moved = (start + shift).max(0).to_string();
        let number = if shift == 0 { &self.source[digits.clone()] } else { moved.as_bytes() };
        [&self.source[bytes.start..digits.start], number, &self.source[digits.end..bytes.end]].concat()
    }
}
