//! The state of a review that is no part of its answer, and what can be done to it.
//!
//! Views come and go with scrolling, so whatever must outlast that is kept here.

use std::collections::VecDeque;
use std::ops::Range;

use askpanel_core::internal::{Edit, Input};
use askpanel_core::kinds::{CodeDiffSpec, DiffFile, Hunk, Kind};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::HtmlElement;

use super::outline::Outline;
use crate::browser::{focus, timer};
use crate::state::Field;
use crate::ui::Lexers;

/// Up to this height, the whole review is in the document, for find-in-page and for printing.
const WHOLE_UP_TO_PX: f64 = 10_000.0;
const MOST_UNDOS: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Review {
    pub(super) field: Field,
    pub(super) outline: Outline,
    pub(super) is_large: bool,
    /// The hunk that keys act on.
    pub(super) current: RwSignal<usize>,
    pub(super) wraps: RwSignal<bool>,
    /// Whether two columns would fit.
    pub(super) has_room: RwSignal<bool>,
    pub(super) prefers_sides: RwSignal<bool>,
    pub(super) has_colors: Signal<bool>,
    pub(super) bar: NodeRef<Div>,
    pub(super) files: NodeRef<Div>,
    /// The verdicts before each decision, and the hunk where it was made.
    history: RwSignal<VecDeque<(Input, usize)>>,
    toggled: RwSignal<Vec<Toggle>>,
    mounted: StoredValue<Vec<MountedHunk>>,
}

/// Something that the person has opened or closed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Toggle {
    FoldedFile(usize),
    OpenRemark(usize),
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
            wraps: RwSignal::new(true),
            has_room: RwSignal::new(false),
            prefers_sides: RwSignal::new(true),
            has_colors: (expect_context::<Lexers>().load_colors)(),
            bar: NodeRef::new(),
            files: NodeRef::new(),
            history: RwSignal::default(),
            toggled: RwSignal::default(),
            mounted: StoredValue::default(),
        };
        review.current.set(untrack(|| review.undecided_from(0)).unwrap_or(0));
        review
    }

    /// A diff may be megabytes, so it is read where it is.
    pub(super) fn with_file<T>(self, file: usize, read: impl FnOnce(&DiffFile) -> T) -> T {
        self.field.with_ask(|ask| {
            let Kind::CodeDiff(spec) = &ask.kind else { unreachable!("a review is of a diff") };
            read(&spec.files[file])
        })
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

    /// Makes a decision that can be undone.
    pub(super) fn decide(self, edit: Edit) {
        let before = self.field.with_input(Input::clone);
        self.field.edit(edit);
        if self.field.with_input(|after| *after != before) {
            let mut history = self.history.write();
            history.truncate(MOST_UNDOS - 1);
            history.push_front((before, self.current.get_untracked()));
        }
    }

    pub(super) fn can_undo(self) -> bool {
        !self.history.read().is_empty()
    }

    pub(super) fn undo(self) {
        let Some((verdicts, hunk)) = self.history.write().pop_front() else { return };
        self.field.set_input(verdicts);
        self.go_to(hunk);
    }

    pub(super) fn go_to(self, hunk: usize) {
        self.turn(Toggle::FoldedFile(self.outline.locate(hunk).0), false);
        self.current.set(hunk);
        self.focus(hunk, focus::jump_to);
    }

    /// Goes to the first undecided hunk.
    pub(super) fn resume(self) {
        self.go_to(self.undecided_from(0).unwrap_or_else(|| self.current.get_untracked()));
    }

    /// Waits for the next render, which may be what brings the hunk into the document.
    pub(super) fn focus(self, hunk: usize, how: fn(&HtmlElement)) {
        timer::after_render(move || {
            let mounted = self.mounted().into_iter().find(|mounted| mounted.position == hunk);
            if let Some(element) = mounted.and_then(|mounted| focus::element_of(mounted.element)) {
                how(&element);
            }
        });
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
