//! One file's part of a patch.

use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct File {
    pub(super) path: String,
    pub(super) former_path: Option<String>,
    pub(super) note: String,
    /// The bytes before its hunks. They go back if any of its items is accepted.
    pub(super) head: Vec<Range<usize>>,
    pub(super) items: Vec<Item>,
    pub(super) flaws: Vec<Flaw>,
}

/// One thing to decide.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub(super) header: String,
    pub(super) texts: [String; 2],
    /// `None` for a change that is all in the file's head.
    pub(super) hunk: Option<RawHunk>,
}

#[derive(Clone, Debug)]
pub(super) struct RawHunk {
    pub(super) bytes: Range<usize>,
    /// The first line's number in the new file, and where its digits are.
    pub(super) new_start: (i64, Range<usize>),
    /// How many lines it adds, less those it removes.
    pub(super) growth: i64,
}

/// Something about one file's part of a diff.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flaw {
    NoContext,
    NoPrefixes,
    NoBinaryContent,
    NoDeletedContent,
    DirtySubmodule,
}
