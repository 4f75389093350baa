//! Splits a diff from git or `diff -u` into files and hunks.

use std::iter;

use askpanel_core::json::{Log, quote};

use super::file::{File, Flaw, Item, RawHunk};
use super::head::Head;
use super::legible::legible;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const GIT: &[u8] = b"diff --git ";
const MERGES: [&[u8]; 2] = [b"diff --cc ", b"diff --combined "];
const UNAPPLIABLE: [&[u8]; 5] = [b"Only in ", b"Binary files ", b"Submodule ", b"Symbolic links ", b"File "];
const COLORED: &[u8] = b"\x1b[1m";
const RECOUNT: &str = "correct the counts in its @@ line, or make the diff again";

/// Whether the bytes are a diff and no JSON. No line of JSON can start as these do.
pub(in crate::formats) fn is_patch(bytes: &[u8]) -> bool {
    let starts: [&[u8]; 5] = [b"diff -", b"+++ ", b"@@ -", b"Binary files ", COLORED];
    let mut lines = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).split(|byte| *byte == b'\n');
    !bytes.starts_with(b"{") && lines.any(|line| starts.iter().any(|start| line.starts_with(start)))
}

pub(super) fn files(bytes: &[u8], log: &Log) -> Result<Vec<File>, String> {
    let at = if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let mut reader = Reader { bytes, at, number: 1, log };
    let mut files: Vec<File> = Vec::new();
    let (mut follows_deletion, mut is_git) = (false, false);
    while reader.at < bytes.len() {
        if !reader.is_at_file() {
            reader.pass_over()?;
            continue;
        }
        // Git would read it as a part of the file above, which may have no hunks.
        if is_git && !reader.starts_with(GIT) {
            return Err(reader.fault("this file lacks its \"diff --git\" line; make the diff again"));
        }
        let (head, file) = reader.file()?;
        is_git = head.is_git;
        let is_same_file = |last: &&mut File| last.path == file.path;
        match files.last_mut().filter(is_same_file).filter(|_| follows_deletion && head.is_new) {
            Some(deletion) => join(deletion, file),
            None => files.push(file),
        }
        follows_deletion = head.is_deleted && !head.is_new;
    }
    match files[..] {
        [] if bytes.trim_ascii().is_empty() => {
            Err("the diff is empty, so there is nothing to review".to_owned())
        }
        [] => Err(
            "found no change to a file; expected a unified diff, as from `git diff --binary`, not in UTF-16"
                .to_owned(),
        ),
        _ => Ok(files),
    }
}

/// Git writes a file that becomes a link as a deletion and a creation. The second alone would not apply.
fn join(deletion: &mut File, creation: File) {
    let text = |file: &File, side: usize| file.items.iter().map(|item| item.texts[side].as_str()).collect();
    let texts = [text(deletion, 0), text(&creation, 1)];
    let note = if creation.note.is_empty() { &creation.items[0].header } else { &creation.note };
    let hunks =
        |file: &File| file.items.iter().filter_map(|item| Some(item.hunk.as_ref()?.bytes.clone())).collect();
    deletion.head =
        [deletion.head.clone(), hunks(deletion), creation.head.clone(), hunks(&creation)].concat();
    deletion.items = vec![Item { header: format!("replaced by a {note}"), texts, hunk: None }];
    deletion.note.clear();
    deletion.flaws.extend(creation.flaws);
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    number: usize,
    log: &'a Log,
}

impl<'a> Reader<'a> {
    /// The current line, with its line feed.
    fn line(&self) -> &'a [u8] {
        self.bytes[self.at..].split_inclusive(|byte| *byte == b'\n').next().unwrap_or_default()
    }

    fn starts_with(&self, start: &[u8]) -> bool {
        self.bytes[self.at..].starts_with(start)
    }

    fn advance(&mut self) -> &'a [u8] {
        let line = self.line();
        self.at += line.len();
        self.number += 1;
        line
    }

    fn fault(&self, what: &str) -> String {
        format!("line {}: {what}", self.number)
    }

    fn warn(&self, what: &str) {
        self.log.warn("", &self.fault(what));
    }

    fn is_at_file(&self) -> bool {
        let mut ahead = *self;
        self.starts_with(GIT) || (ahead.advance().starts_with(b"--- ") && ahead.starts_with(b"+++ "))
    }

    /// Passes a line that belongs to no file, unless it is a change that would be lost without a word.
    fn pass_over(&mut self) -> Result<(), String> {
        if self.starts_with(b"@@ -") {
            return Err(self.fault(&format!("this hunk follows no file; add its --- and +++ lines, or if the hunk above is longer than it says, {RECOUNT}")));
        } else if MERGES.iter().any(|start| self.starts_with(start)) {
            return Err(self.fault(
                "a merge's combined diff cannot be applied; compare with one parent, as in `git diff HEAD`",
            ));
        } else if self.starts_with(COLORED) {
            return Err(self.fault("the diff has terminal colours; make it with --no-color"));
        } else if UNAPPLIABLE.iter().any(|start| self.starts_with(start)) {
            self.warn(&format!(
                "left out, as the diff does not hold the change: {}",
                quote(&legible(self.line().trim_ascii_end()))
            ));
        }
        self.advance();
        Ok(())
    }

    fn file(&mut self) -> Result<(Head, File), String> {
        let (start, first_line) = (self.at, *self);
        let mut head = Head::default();
        while !head.is_named
            && (self.at == start || !self.starts_with(GIT))
            && head.take(without_end(self.line()))
        {
            self.advance();
        }
        let mut flaws = Vec::from_iter(head.lacks_prefixes().then_some(Flaw::NoPrefixes));
        if self.starts_with(b"Binary files ") {
            flaws.push(Flaw::NoBinaryContent);
            head.is_binary = true;
            self.advance();
        } else if self.starts_with(b"GIT binary patch") {
            head.is_binary = true;
            self.pass_binary()?;
        } else if head.is_deleted && head.had_content && !head.is_named {
            flaws.push(Flaw::NoDeletedContent);
        }
        let mut file = File {
            path: head.path().to_owned(),
            former_path: head.former_path(),
            note: head.note(),
            head: iter::once(start..self.at).collect(),
            items: Vec::new(),
            flaws,
        };
        while head.is_named && self.starts_with(b"@@ ") {
            let top = *self;
            let (item, flaw) = self.hunk().map_err(|fault| top.word_diff().unwrap_or(fault))?;
            file.items.push(item);
            file.flaws.extend(flaw);
        }
        // The view marks a missing line feed only where the other side has one.
        if head.is_new_text() && file.items.last().is_some_and(|item| !item.texts[1].ends_with('\n')) {
            file.note += ", no final newline";
        }
        if file.items.is_empty() {
            if head.is_named || file.note.is_empty() {
                return Err(first_line.fault("this file has no change; the diff may be cut short"));
            }
            file.items.push(Item {
                header: std::mem::take(&mut file.note),
                texts: Default::default(),
                hunk: None,
            });
        }
        Ok((head, file))
    }

    /// The new content and then the old, each ended by an empty line.
    fn pass_binary(&mut self) -> Result<(), String> {
        self.advance();
        while self.starts_with(b"literal ") || self.starts_with(b"delta ") {
            self.advance();
            while !without_end(self.line()).is_empty() {
                // Base 85 has no space, and every other line of a diff's head has one.
                if self.line().contains(&b' ') {
                    return Err(self.fault("binary data must end with an empty line; make the diff again"));
                }
                self.advance();
            }
            self.advance();
        }
        Ok(())
    }

    fn hunk(&mut self) -> Result<(Item, Option<Flaw>), String> {
        let (start, top) = (self.at, *self);
        let header = legible(without_end(self.advance()));
        let Some([(old_start, old_count, _), (new_start, new_count, digits)]) = ranges(&header) else {
            return Err(top.fault("expected a hunk's header, such as \"@@ -12,4 +12,6 @@\""));
        };
        let mut left = [old_count, new_count];
        let mut texts = [String::new(), String::new()];
        let (mut has_context, mut has_change) = (false, false);
        while left != [0, 0] {
            let (is_on, text) = match self.line() {
                [b' ', text @ ..] => ([true, true], text),
                [b'-', text @ ..] => ([true, false], text),
                [b'+', text @ ..] => ([false, true], text),
                // Mailers and editors strip the space of an empty line.
                text @ (b"\n" | b"\r\n") => ([true, true], text),
                _ => return Err(top.fault(&format!("this hunk has fewer lines than it says; {RECOUNT}"))),
            };
            self.advance();
            has_context |= is_on == [true, true];
            has_change |= is_on != [true, true];
            let lacks_newline = self.starts_with(b"\\ ");
            if lacks_newline {
                self.advance();
            }
            for side in (0..2).filter(|&side| is_on[side]) {
                left[side] = left[side].checked_sub(1).ok_or_else(|| top.overlong())?;
                texts[side] += &legible(text.strip_suffix(b"\n").unwrap_or(text));
                texts[side] += if lacks_newline { "" } else { "\n" };
            }
        }
        // "-- " starts a mail's signature.
        if matches!(self.line(), [b'+' | b'-' | b' ', ..])
            && !self.is_at_file()
            && without_end(self.line()) != b"-- "
        {
            return Err(top.overlong());
        }
        if !has_change {
            return Err(top.fault("this hunk adds and removes nothing; make the diff again"));
        }
        // A hunk that starts at the top may be a whole file, which has no context to give.
        let flaw = if !has_context && old_start > u32::from(old_count > 0) {
            Some(Flaw::NoContext)
        } else {
            let is_dirty = texts[1].starts_with("Subproject commit ") && texts[1].ends_with("-dirty\n");
            is_dirty.then_some(Flaw::DirtySubmodule)
        };
        let digits = start + digits.start..start + digits.end;
        let growth = i64::from(new_count) - i64::from(old_count);
        let hunk = RawHunk { bytes: start..self.at, new_start: (new_start.into(), digits), growth };
        Ok((Item { header, texts, hunk: Some(hunk) }, flaw))
    }

    /// A better fault for the unreadable hunk that starts here, if it has the marks of changed words.
    fn word_diff(&self) -> Option<String> {
        let rest = legible(&self.bytes[self.at..]);
        let hunk = rest.split("\n@@ ").next()?;
        let has_pair = |(open, close)| hunk.split_once(open).is_some_and(|(_, after)| after.contains(close));
        [("[-", "-]"), ("{+", "+}")]
            .into_iter()
            .any(has_pair)
            .then(|| self.fault("this hunk marks words and not lines; make the diff without --word-diff"))
    }

    fn overlong(&self) -> String {
        self.fault(&format!("this hunk has more lines than it says; {RECOUNT}"))
    }
}

fn without_end(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// For each side of `@@ -12,4 +12 @@`: its start, its count, and where the start's digits are.
fn ranges(header: &str) -> Option<[(u32, u32, std::ops::Range<usize>); 2]> {
    let (old, rest) = header.strip_prefix("@@ -")?.split_once(" +")?;
    let (new, _) = rest.split_once(" @@")?;
    let range = |range: &str, at: usize| {
        let (start, count) = range.split_once(',').unwrap_or((range, "1"));
        Some((start.parse().ok()?, count.parse().ok()?, at..at + start.len()))
    };
    Some([range(old, "@@ -".len())?, range(new, header.len() - rest.len())?])
}
