//! A unified diff becomes one review, and the reply is a patch of the accepted hunks.
//!
//! What is accepted goes back byte for byte. Text between files, such as a commit message, is not shown
//! and so is not sent back: `patch` might find a further change in it.

mod cautions;
mod file;
mod head;
mod legible;
mod reader;

use self::cautions::cautions;
use self::file::{File, Item, RawHunk};
pub(super) use self::reader::is_patch;
use super::build::{self, NewAsk};
use crate::json::{self, Log, object};
use crate::{Answer, AskSet, Mode, Report};

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    source: Vec<u8>,
    files: Vec<File>,
}

fn id(position: usize) -> String {
    format!("h{}", position + 1)
}

impl Patch {
    pub(super) fn read(bytes: &[u8], log: &Log) -> Result<Self, Report> {
        json::check_size(bytes.len())?;
        let files = reader::files(bytes, log).map_err(|reason| Report::error("", reason))?;
        Ok(Self { source: bytes.to_vec(), files })
    }

    pub(super) fn source(&self) -> &[u8] {
        &self.source
    }

    pub(super) fn to_set(&self, log: Log) -> Result<AskSet, Report> {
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
        let cautions = cautions(&self.files);
        cautions.iter().for_each(|caution| log.warn("", caution));
        let help: Vec<String> = cautions.iter().map(|caution| format!("Warning: {caution}.")).collect();
        let ask = NewAsk {
            id: "patch",
            kind: "code_diff",
            prompt: "Which of these changes do you accept?",
            help: (!help.is_empty()).then(|| help.join("\n\n")).into(),
            spec,
            ..NewAsk::default()
        };
        let set = build::set(vec![ask.build()], None, Mode::All);
        // Context is in both texts, so the set may be over the limit where the patch is not.
        json::check_size(set.to_string().len())?;
        AskSet::read(set, log)
    }

    pub(crate) fn reply(&self, answers: &[Answer]) -> Vec<u8> {
        let mut is_accepted = vec![false; self.files.iter().map(|file| file.items.len()).sum()];
        let ids = answers.first().and_then(|answer| answer.value()["accepted"].as_array());
        for id in ids.into_iter().flatten() {
            let position = || id.as_str()?.strip_prefix('h')?.parse::<usize>().ok()?.checked_sub(1);
            position().and_then(|at| is_accepted.get_mut(at)).into_iter().for_each(|slot| *slot = true);
        }

        let mut reply = Vec::new();
        let mut verdicts = is_accepted.into_iter();
        for file in &self.files {
            let mut head = file.head.iter();
            let mut growth_left_out = 0;
            for (item, is_accepted) in file.items.iter().zip(&mut verdicts) {
                if !is_accepted {
                    growth_left_out += item.hunk.as_ref().map_or(0, |hunk| hunk.growth);
                    continue;
                }
                head.by_ref().for_each(|bytes| reply.extend(&self.source[bytes.clone()]));
                let Some(RawHunk { bytes, new_start: (start, digits), .. }) = &item.hunk else { continue };
                reply.extend(&self.source[bytes.start..digits.start]);
                match growth_left_out {
                    0 => reply.extend(&self.source[digits.clone()]),
                    growth => reply.extend((start - growth).max(0).to_string().bytes()),
                }
                reply.extend(&self.source[digits.end..bytes.end]);
            }
        }
        // A patch that was pasted has often lost its last line feed, and git would call it corrupt.
        if reply.last().is_some_and(|last| *last != b'\n') {
            reply.push(b'\n');
        }
        reply
    }
}
