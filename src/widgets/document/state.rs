//! The state of a document that is no part of its answer.

use std::sync::Arc;

use askpanel_core::kinds::{DocumentSpec, Kind};
use askpanel_markdown::Document;
use askpanel_ui::Rendering;
use askpanel_ui::browser::{prerender, timer};
use leptos::html::Div;
use leptos::prelude::*;

use super::edits::{OwnEdit, own_edits};
use crate::state::Field;
use crate::widgets::comments::Commenting;

/// A longer text takes several frames to parse and compare, so its first frame shows only its start.
const MOST_BYTES_AT_ONCE: usize = 200_000;
/// That start is many screens long.
const START_BYTES: usize = 20_000;

/// What the text is compared with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    None,
    /// The previous version, where there is one.
    Revision,
    /// The text as it came, where the person has edited it.
    OwnEdits,
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) field: Field,
    pub(super) commenting: Commenting,
    /// The source, if the person has changed it. It stands still while they type, so that nothing is parsed for a key.
    pub(super) edited: Memo<Option<Arc<str>>>,
    pub(super) own_edits: Memo<Vec<OwnEdit>>,
    /// The source as it was before each edit that has been reverted, with the latest last.
    pub(super) reverted: RwSignal<Vec<Arc<str>>>,
    /// The text compared with the previous version.
    pub(super) revision: Memo<Option<Rendering>>,
    pub(super) shown: Memo<Rendering>,
    /// Whether that is all of the text.
    pub(super) is_whole: RwSignal<bool>,
    pub(super) marks: RwSignal<Marks>,
    /// The block that keys act on.
    pub(super) current: RwSignal<usize>,
    pub(super) is_editing: RwSignal<bool>,
    /// The byte of the source at which the editor opens, and then the one at which it was last changed.
    pub(super) caret: StoredValue<usize>,
    pub(super) bar: NodeRef<Div>,
    pub(super) text: NodeRef<Div>,
}

pub(super) fn with_spec<T>(field: Field, read: impl FnOnce(&DocumentSpec) -> T) -> T {
    field.with_ask(|ask| {
        let Kind::Document(spec) = &ask.kind else { unreachable!("a reading is of a document") };
        read(spec)
    })
}

/// The source as it stands, keystroke by keystroke.
pub(super) fn with_source<T>(field: Field, read: impl FnOnce(&str) -> T) -> T {
    with_spec(field, |spec| field.with_input(|input| read(spec.text(input))))
}

fn first_screens(text: &str) -> &str {
    let end = (START_BYTES..text.len()).find(|at| text.is_char_boundary(*at));
    &text[..end.unwrap_or(text.len())]
}

impl Reading {
    pub(super) fn new(field: Field) -> Self {
        let size =
            with_spec(field, |spec| spec.markdown.len() + spec.previous.as_ref().map_or(0, String::len));
        let is_whole = RwSignal::new(size <= MOST_BYTES_AT_ONCE || prerender::is_active());
        if !is_whole.get_untracked() {
            timer::after_frame(move || {
                _ = is_whole.try_maybe_update(|is| (!std::mem::replace(is, true), ()))
            });
        }
        let is_editing = RwSignal::new(false);
        let edited = Memo::new(move |last: Option<&Option<Arc<str>>>| match last {
            Some(last) if is_editing.get() => last.clone(),
            _ => {
                is_editing.track();
                field.with_input(|input| input.document()?.edited.clone())
            }
        });
        let render = move |spec: &DocumentSpec, earlier: Option<&str>| {
            let edited = edited.get();
            let part: fn(&str) -> &str = if is_whole.get() { |text| text } else { first_screens };
            let (text, earlier) = (part(edited.as_deref().unwrap_or(&spec.markdown)), earlier.map(part));
            let document =
                earlier.map_or_else(|| Document::parse(text), |earlier| Document::revision(earlier, text));
            Rendering::of_page(document, spec.images.clone())
        };
        let revision =
            Memo::new(move |_| with_spec(field, |spec| Some(render(spec, Some(spec.previous.as_ref()?)))));
        let marks =
            RwSignal::new(if edited.read_untracked().is_some() { Marks::OwnEdits } else { Marks::Revision });
        let shown = Memo::new(move |_| {
            let compared = match marks.get() {
                Marks::None => None,
                Marks::Revision => revision.get(),
                Marks::OwnEdits => {
                    edited.get().map(|_| with_spec(field, |spec| render(spec, Some(&spec.markdown))))
                }
            };
            compared.unwrap_or_else(|| with_spec(field, |spec| render(spec, None)))
        });
        let own_edits = Memo::new(move |_| {
            edited
                .get()
                .map(|edited| with_spec(field, |spec| own_edits(&spec.markdown, &edited)))
                .unwrap_or_default()
        });
        Self {
            field,
            commenting: Commenting::new(field),
            edited,
            own_edits,
            reverted: RwSignal::default(),
            revision,
            shown,
            is_whole,
            marks,
            current: RwSignal::new(0),
            is_editing,
            caret: StoredValue::new(0),
            bar: NodeRef::new(),
            text: NodeRef::new(),
        }
    }

    /// The document as it shows now. It is not tracked.
    pub(super) fn with_document<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        read(self.shown.get_untracked().document())
    }

    /// The byte of the source at which a block starts.
    pub(super) fn start_of(self, block: usize) -> usize {
        self.with_document(|document| document.blocks.get(block).map_or(0, |block| block.node.range.start))
    }

    /// Marks the person's edits if there are any, and else what the agent has changed.
    pub(super) fn mark_latest_changes(self) {
        let marks = if self.edited.read_untracked().is_some() { Marks::OwnEdits } else { Marks::Revision };
        if marks != self.marks.get_untracked() {
            self.marks.set(marks);
        }
    }
}
