//! The state of a review that is no part of its answer, and what can be done to it.
//!
//! A hunk is named by its position among all of the ask's. Views come and go with scrolling, so
//! whatever must outlast that is kept here.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use askpanel_core::internal::{Edit, Input};
use askpanel_core::kinds::{CodeDiffSpec, DiffFile, Hunk, Kind};
use leptos::prelude::*;

use crate::browser::{focus, lexers};
use crate::panel::Field;
use crate::ui::Heights;

pub(super) const ROW_PX: f64 = 20.0;
const HEAD_PX: f64 = 42.0;
/// Up to this height, the whole review is in the document, for find-in-page and for printing.
const WHOLE_UP_TO_PX: f64 = 10_000.0;
const MOST_UNDOS: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Review {
    pub(super) field: Field,
    outline: StoredValue<Rc<Outline>, LocalStorage>,
    pub(super) total: usize,
    pub(super) is_large: bool,
    /// The hunk that keys act on.
    pub(super) current: RwSignal<usize>,
    pub(super) wraps: RwSignal<bool>,
    pub(super) has_room: RwSignal<bool>,
    pub(super) prefers_sides: RwSignal<bool>,
    pub(super) has_colors: RwSignal<bool>,
    pub(super) can_undo: RwSignal<bool>,
    toggled: RwSignal<Vec<Toggle>>,
}

pub(super) struct Outline {
    /// The position of each file's first hunk, and then the total.
    pub(super) starts: Vec<usize>,
    pub(super) file_heights: Heights,
    pub(super) hunk_heights: Heights,
    /// The verdicts before each decision, and the hunk where it was made.
    history: RefCell<Vec<(Input, usize)>>,
}

/// Something that the person has opened or closed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Toggle {
    FoldedFile(usize),
    OpenRemark(usize),
    /// In a hunk, from a line.
    Unfolded(usize, usize),
}

impl Review {
    pub(super) fn new(field: Field, spec: &CodeDiffSpec) -> Self {
        let hunk_heights: Heights = estimated_heights(spec);
        let mut starts = vec![0];
        spec.files.iter().for_each(|file| starts.push(starts[starts.len() - 1] + file.hunks.len()));
        let height = |hunks: &[Cell<f64>]| HEAD_PX + hunks.iter().map(Cell::get).sum::<f64>();
        let file_heights: Heights =
            starts.windows(2).map(|ends| Cell::new(height(&hunk_heights[ends[0]..ends[1]]))).collect();
        let review = Self {
            field,
            total: hunk_heights.len(),
            is_large: height(&file_heights) > WHOLE_UP_TO_PX,
            outline: StoredValue::new_local(Rc::new(Outline {
                starts,
                file_heights,
                hunk_heights,
                history: RefCell::default(),
            })),
            current: RwSignal::new(0),
            wraps: RwSignal::new(true),
            has_room: RwSignal::new(false),
            prefers_sides: RwSignal::new(true),
            has_colors: lexers::load_colors(),
            can_undo: RwSignal::new(false),
            toggled: RwSignal::new(Vec::new()),
        };
        review.current.set(review.undecided_from(0).unwrap_or(0));
        review
    }

    pub(super) fn outline(self) -> Rc<Outline> {
        self.outline.get_value()
    }

    pub(super) fn hunks_of(self, file: usize) -> Range<usize> {
        let outline = self.outline();
        outline.starts[file]..outline.starts[file + 1]
    }

    pub(super) fn with_file<T>(self, file: usize, read: impl FnOnce(&DiffFile) -> T) -> T {
        let set = self.field.round.set();
        let Kind::CodeDiff(spec) = &set.asks()[self.field.index].kind else {
            unreachable!("a review is of a diff")
        };
        read(&spec.files[file])
    }

    pub(super) fn file_of(self, hunk: usize) -> usize {
        self.outline().starts.partition_point(|start| *start <= hunk) - 1
    }

    pub(super) fn with_hunk<T>(self, hunk: usize, read: impl FnOnce(&DiffFile, &Hunk) -> T) -> T {
        let file = self.file_of(hunk);
        let at = hunk - self.hunks_of(file).start;
        self.with_file(file, |file| read(file, &file.hunks[at]))
    }

    /// The current hunk keeps its focus wherever the person scrolls, and Tab finds its neighbours.
    pub(super) fn is_pinned(self, hunks: Range<usize>) -> bool {
        (hunks.start.saturating_sub(1)..hunks.end + 1).contains(&self.current.get())
    }

    pub(super) fn is_on(self, toggle: Toggle) -> bool {
        self.toggled.with(|toggled| toggled.contains(&toggle))
    }

    pub(super) fn turn(self, toggle: Toggle, is_on: bool) {
        self.toggled.update(|toggled| {
            toggled.retain(|other| *other != toggle);
            toggled.extend(is_on.then_some(toggle));
        });
    }

    /// Without wrapping, a long line would push the second column out of sight.
    pub(super) fn is_split(self) -> bool {
        self.has_room.get() && self.prefers_sides.get() && self.wraps.get()
    }

    pub(super) fn verdict(self, hunk: usize) -> Option<bool> {
        self.field.input(|input| input.verdict(hunk))
    }

    /// The verdict that all of these hunks share.
    pub(super) fn shared_verdict(self, mut hunks: Range<usize>) -> Option<bool> {
        self.field.input(|input| {
            input.verdict(hunks.start).filter(|verdict| hunks.all(|at| input.verdict(at) == Some(*verdict)))
        })
    }

    pub(super) fn decided(self, hunks: Range<usize>) -> usize {
        self.field.input(|input| hunks.filter(|at| input.verdict(*at).is_some()).count())
    }

    /// Makes a decision that can be undone.
    pub(super) fn decide(self, edit: Edit) {
        let verdicts = || untrack(|| self.field.input(Input::clone));
        let before = verdicts();
        self.field.edit(edit);
        if verdicts() != before {
            let outline = self.outline();
            let mut history = outline.history.borrow_mut();
            if history.len() == MOST_UNDOS {
                history.remove(0);
            }
            history.push((before, self.current.get_untracked()));
            self.can_undo.set(true);
        }
    }

    pub(super) fn undo(self) {
        let outline = self.outline();
        let Some((verdicts, hunk)) = outline.history.borrow_mut().pop() else { return };
        self.can_undo.set(!outline.history.borrow().is_empty());
        self.field.set(verdicts);
        self.go_to(hunk);
    }

    /// The first undecided hunk from this one on, going round.
    pub(super) fn undecided_from(self, start: usize) -> Option<usize> {
        untrack(|| {
            self.field
                .input(|input| (start..self.total).chain(0..start).find(|at| input.verdict(*at).is_none()))
        })
    }

    pub(super) fn hunk_id(self, hunk: usize) -> String {
        self.field.id(&format!("hunk{hunk}"))
    }

    pub(super) fn go_to(self, hunk: usize) {
        self.turn(Toggle::FoldedFile(self.file_of(hunk)), false);
        self.current.set(hunk);
        self.focus(hunk, focus::jump_after_render);
    }

    pub(super) fn resume(self) {
        self.go_to(self.undecided_from(0).unwrap_or_else(|| self.current.get_untracked()));
    }

    pub(super) fn focus(self, hunk: usize, how: fn(web_sys::Element, String)) {
        if let Some(root) = self.field.round.element() {
            how(root, format!("#{}", self.hunk_id(hunk)));
        }
    }
}

/// Without comparing the texts, which would be too slow for every hunk of a large review. So is counting all
/// of its lines: past the first hunks, they are taken to be as long as those so far.
fn estimated_heights(spec: &CodeDiffSpec) -> Heights {
    const COUNTED_BYTES: usize = 64_000;
    let (mut bytes, mut lines) = (0, 0);
    let mut rows = |text: &str| {
        let count = if bytes < COUNTED_BYTES {
            let count = text.matches('\n').count();
            (bytes, lines) = (bytes + text.len(), lines + count);
            count
        } else {
            text.len() / (bytes / lines.max(1))
        };
        count.max(text.len() / 100).max(1)
    };
    let height = |hunk: &Hunk| {
        let [before, after] = hunk.sides().map(&mut rows);
        Cell::new(HEAD_PX + ROW_PX * (before.max(after) + before.min(after) / 4) as f64)
    };
    spec.hunks().map(height).collect()
}
