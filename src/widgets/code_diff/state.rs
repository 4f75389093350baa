//! The state of a review that is no part of its answer, and what can be done to it.
//!
//! Views come and go with scrolling, so whatever must outlast that is kept here.

use std::collections::HashMap;
use std::ops::Range;

use askpanel_core::form::Edit;
use askpanel_core::kinds::{CodeDiffSpec, DiffFile, Hunk, Kind};
use askpanel_diff::is_generated;
use askpanel_ui::{Lexers, WHOLE_UP_TO_PX};
use leptos::html::Div;
use leptos::prelude::*;

use super::earlier::{Threads, threads_by_hunk};
use super::outline::Outline;
use super::pick::Pick;
use super::whole_file::Sources;
use crate::state::Field;
use crate::widgets::comments::Commenting;

#[derive(Clone, Copy)]
pub(super) struct Review {
    pub(super) field: Field,
    pub(super) outline: Outline,
    pub(super) is_large: bool,
    /// The hunk that keys act on.
    pub(super) current: RwSignal<usize>,
    /// Whether the person went to it on purpose, so that a key may change its verdict.
    pub(super) may_change: StoredValue<bool>,
    /// Whether a key has just found nothing left to decide.
    pub(super) is_past_end: RwSignal<bool>,
    /// Whether some of the current hunk is on screen.
    pub(super) is_in_sight: StoredValue<bool>,
    pub(super) pick: RwSignal<Option<Pick>>,
    /// Whether the lines were picked with `c`, so that any letter starts the comment.
    pub(super) awaits_comment: RwSignal<bool>,
    pub(super) commenting: Commenting,
    pub(super) threads: StoredValue<Threads>,
    /// Whether the hunks that were accepted before show their lines too.
    pub(super) shows_everything: RwSignal<bool>,
    /// By hunk, the person's version that "Undo my changes" has taken away.
    pub(super) undone_edits: RwSignal<HashMap<usize, String>>,
    pub(super) sources: Sources,
    pub(super) is_editable: bool,
    pub(super) shows_search: RwSignal<bool>,
    pub(super) shows_files: RwSignal<bool>,
    pub(super) shows_keys: RwSignal<bool>,
    pub(super) wraps: RwSignal<bool>,
    /// Whether two columns would fit.
    pub(super) has_room: RwSignal<bool>,
    pub(super) prefers_sides: RwSignal<bool>,
    pub(super) has_colors: Signal<bool>,
    pub(super) bar: NodeRef<Div>,
    pub(super) files: NodeRef<Div>,
    toggled: RwSignal<Vec<Toggle>>,
    mounted: StoredValue<Vec<MountedHunk>>,
}

/// Something that the person has opened or closed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Toggle {
    FoldedFile(usize),
    OpenRemark(usize),
    OpenEditor(usize),
    /// A hunk that was accepted before, and shows its lines all the same.
    TakenOut(usize),
    /// In a hunk, from a line.
    Unfolded(usize, usize),
}

/// A hunk that is in the document.
#[derive(Clone, Copy)]
pub(super) struct MountedHunk {
    pub(super) position: usize,
    pub(super) element: NodeRef<Div>,
    pub(super) file_head: NodeRef<Div>,
}

impl Review {
    pub(super) fn new(field: Field, spec: &CodeDiffSpec) -> Self {
        let outline = Outline::new(spec);
        let review = Self {
            field,
            outline,
            is_large: outline.height() > WHOLE_UP_TO_PX,
            current: RwSignal::new(0),
            may_change: StoredValue::new(false),
            is_past_end: RwSignal::new(false),
            is_in_sight: StoredValue::new(false),
            pick: RwSignal::new(None),
            awaits_comment: RwSignal::new(false),
            commenting: Commenting::new(field),
            threads: StoredValue::new(threads_by_hunk(spec)),
            shows_everything: RwSignal::new(false),
            undone_edits: RwSignal::default(),
            sources: Sources::default(),
            is_editable: spec.editable,
            shows_search: RwSignal::new(false),
            shows_files: RwSignal::new(false),
            shows_keys: RwSignal::new(false),
            wraps: RwSignal::new(true),
            has_room: RwSignal::new(false),
            prefers_sides: RwSignal::new(true),
            has_colors: (expect_context::<Lexers>().load_colors)(),
            bar: NodeRef::new(),
            files: NodeRef::new(),
            toggled: RwSignal::default(),
            mounted: StoredValue::default(),
        };
        untrack(|| review.start());
        review
    }

    /// Folds what need not be read, and finds where to begin.
    fn start(self) {
        let has_undecided = self.undecided_from(0).is_some();
        let is_folded = |file: &usize| {
            self.is_generated(*file)
                || (has_undecided && self.is_done_with(*file))
                || self.outline.hunks_of(*file).all(|hunk| self.is_put_away(hunk))
        };
        let (folded, open): (Vec<_>, Vec<_>) = (0..self.outline.file_count()).partition(is_folded);
        let first = open
            .into_iter()
            .flat_map(|file| self.outline.hunks_of(file))
            .find(|hunk| self.verdict(*hunk).is_none() && !self.is_put_away(*hunk));
        self.current
            .set(first.or(self.undecided_from(0)).or(self.next_undo().map(|hunks| hunks.start)).unwrap_or(0));
        folded.iter().for_each(|file| self.outline.note_folded(*file));
        self.toggled.set(folded.into_iter().map(Toggle::FoldedFile).collect());
    }

    /// The only file of a review is there to be read, whatever it is.
    pub(super) fn is_generated(self, file: usize) -> bool {
        self.outline.file_count() > 1
            && self.with_file(file, |file| {
                let whole_text = file
                    .source
                    .as_ref()
                    .or(Some(&file.hunks[0]).filter(|hunk| hunk.before.is_empty()).map(|hunk| &hunk.after));
                is_generated(&file.path, whole_text.map_or("", String::as_str))
            })
    }

    /// Whether all of a file is decided, and nothing that the person wrote would be folded away with it.
    fn is_done_with(self, file: usize) -> bool {
        let hunks = self.outline.hunks_of(file);
        self.decided(hunks.clone()) == hunks.len() && !hunks.clone().any(|hunk| self.has_words(hunk))
    }

    /// Whether the person has written something at a hunk, or is about to.
    pub(super) fn has_words(self, hunk: usize) -> bool {
        self.is_on(Toggle::OpenRemark(hunk))
            || self
                .field
                .with_entry(|entry| !entry.remark(hunk).is_empty() || entry.review.rewrite(hunk).is_some())
            || self.commenting.anchors.read().binary_search_by_key(&hunk, |anchor| anchor.hunk).is_ok()
    }

    /// A diff may be megabytes, so it is read where it is.
    pub(super) fn with_spec<T>(self, read: impl FnOnce(&CodeDiffSpec) -> T) -> T {
        self.field.with_ask(|ask| {
            let Kind::CodeDiff(spec) = &ask.kind else { unreachable!("a review is of a diff") };
            read(spec)
        })
    }

    pub(super) fn with_file<T>(self, file: usize, read: impl FnOnce(&DiffFile) -> T) -> T {
        self.with_spec(|spec| read(&spec.files[file]))
    }

    pub(super) fn with_hunk<T>(self, hunk: usize, read: impl FnOnce(&DiffFile, &Hunk) -> T) -> T {
        let (file, in_file) = self.outline.locate(hunk);
        self.with_file(file, |file| read(file, &file.hunks[in_file]))
    }

    /// The current hunk keeps its focus wherever the person scrolls, and Tab finds its neighbours.
    pub(super) fn is_pinned(self, hunks: Range<usize>) -> bool {
        (hunks.start.saturating_sub(1)..hunks.end + 1).contains(&self.current.get())
    }

    pub(super) fn is_on(self, toggle: Toggle) -> bool {
        self.toggled.read().contains(&toggle)
    }

    pub(super) fn turn(self, toggle: Toggle, is_on: bool) {
        let mut toggled = self.toggled.write();
        toggled.retain(|other| *other != toggle);
        toggled.extend(is_on.then_some(toggle));
    }

    /// Without wrapping, a long line would push the second column out of sight.
    pub(super) fn is_split(self) -> bool {
        self.has_room.get() && self.prefers_sides.get() && self.wraps.get()
    }

    pub(super) fn verdict(self, hunk: usize) -> Option<bool> {
        self.field.with_input(|input| input.verdict(hunk))
    }

    /// The verdict that all of these hunks share.
    pub(super) fn shared_verdict(self, mut hunks: Range<usize>) -> Option<bool> {
        self.field.with_input(|input| {
            input.verdict(hunks.start).filter(|verdict| hunks.all(|at| input.verdict(at) == Some(*verdict)))
        })
    }

    pub(super) fn decided(self, hunks: Range<usize>) -> usize {
        self.field.with_input(|input| hunks.filter(|at| input.verdict(*at).is_some()).count())
    }

    /// The first undecided hunk from this one on, going round.
    pub(super) fn undecided_from(self, start: usize) -> Option<usize> {
        let mut hunks = (start..self.outline.hunk_count()).chain(0..start);
        self.field.with_input(|input| hunks.find(|at| input.verdict(*at).is_none()))
    }

    /// The same among those that have something new to read.
    pub(super) fn unread_from(self, start: usize) -> Option<usize> {
        let mut hunks = (start..self.outline.hunk_count()).chain(0..start);
        hunks.find(|at| self.verdict(*at).is_none() && !self.is_put_away(*at))
    }

    /// Makes a decision that can be undone.
    pub(super) fn decide(self, edit: Edit) {
        self.may_change.set_value(false);
        self.field.edit(edit);
    }

    /// Folds the current file if it is done with and another is not, and returns whether it did.
    pub(super) fn fold_if_done(self) -> bool {
        let file = self.outline.locate(self.current.get_untracked()).0;
        let folds = self.is_done_with(file) && self.unread_from(0).is_some();
        if folds {
            self.turn(Toggle::FoldedFile(file), true);
        }
        folds
    }

    pub(super) fn next_undo(self) -> Option<Range<usize>> {
        self.field
            .with_entry(|entry| entry.review.next_undo())
            .filter(|hunks| hunks.start < self.outline.hunk_count())
    }

    /// A hunk that leaves nothing has no text to edit.
    pub(super) fn can_edit(self, hunk: usize) -> bool {
        self.is_editable && self.with_hunk(hunk, |file, hunk| file.editable && !hunk.after.is_empty())
    }

    /// A hunk counts as mounted for as long as its view lives.
    pub(super) fn mount(self, hunk: MountedHunk) {
        let mut mounted = self.mounted.write_value();
        mounted.retain(|other| !other.element.is_disposed());
        mounted.push(hunk);
    }

    pub(super) fn mounted(self) -> Vec<MountedHunk> {
        let mut mounted = self.mounted.try_get_value().unwrap_or_default();
        mounted.retain(|hunk| !hunk.element.is_disposed());
        mounted
    }
}
