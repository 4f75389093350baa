//! The state of a document that is no part of its answer, and what can be done to it.

use std::sync::Arc;

use askpanel_core::kinds::{DocumentSpec, Kind};
use askpanel_core::review::Anchor;
use askpanel_markdown::{Block, blocks, earlier_versions, lines_of_quote};
use askpanel_ui::browser::{focus, scroll, selection, timer};
use leptos::html::{Div, Textarea};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::state::Field;
use crate::widgets::comments::Commenting;

#[derive(Clone, Copy)]
pub(super) struct DocumentState {
    pub(super) field: Field,
    pub(super) commenting: Commenting,
    /// The source, if the person has changed it.
    pub(super) edited: Memo<Option<Arc<str>>>,
    blocks: Memo<Arc<[Block]>>,
    /// For each block that has changed since the previous version, what stood there.
    pub(super) earlier: Memo<Vec<Option<String>>>,
    /// The block that keys act on.
    pub(super) current: RwSignal<usize>,
    pub(super) is_editing: RwSignal<bool>,
    /// Where the source was last changed.
    pub(super) edited_line: StoredValue<Option<usize>>,
    pub(super) shows_changes: RwSignal<bool>,
    pub(super) list: NodeRef<Div>,
    pub(super) overall: NodeRef<Textarea>,
}

pub(super) fn with_spec<T>(field: Field, read: impl FnOnce(&DocumentSpec) -> T) -> T {
    field.with_ask(|ask| {
        let Kind::Document(spec) = &ask.kind else { unreachable!("a reading is of a document") };
        read(spec)
    })
}

impl DocumentState {
    pub(super) fn new(field: Field) -> Self {
        let edited = Memo::new(move |_| field.with_input(|input| input.document()?.edited.clone()));
        let blocks: Memo<Arc<[Block]>> = Memo::new(move |_| {
            with_spec(field, |spec| blocks(edited.read().as_deref().unwrap_or(&spec.markdown)).into())
        });
        let compare = move |spec: &DocumentSpec| {
            Some(earlier_versions(
                spec.previous.as_ref()?,
                edited.get().as_deref().unwrap_or(&spec.markdown),
                &blocks.get(),
            ))
        };
        let earlier = Memo::new(move |_| with_spec(field, compare).unwrap_or_default());
        Self {
            field,
            commenting: Commenting::new(field),
            edited,
            blocks,
            earlier,
            current: RwSignal::new(0),
            is_editing: RwSignal::new(false),
            edited_line: StoredValue::new(None),
            shows_changes: RwSignal::new(true),
            list: NodeRef::new(),
            overall: NodeRef::new(),
        }
    }

    pub(super) fn with_text<T>(self, read: impl FnOnce(&str) -> T) -> T {
        let edited = self.edited.get();
        with_spec(self.field, |spec| read(edited.as_deref().unwrap_or(&spec.markdown)))
    }

    pub(super) fn all_blocks(self) -> Arc<[Block]> {
        self.blocks.get_untracked()
    }

    /// The block under which a comment stands. One on the whole has none.
    pub(super) fn block_of(self, anchor: &Anchor) -> Option<usize> {
        let after = self.all_blocks().partition_point(|block| block.lines[0] <= anchor.lines[1]);
        (!anchor.quote.is_empty()).then_some(after.saturating_sub(1))
    }

    pub(super) fn go_to(self, block: usize) {
        self.go_with(block, focus::reveal);
    }

    /// A heading belongs at the top of the screen.
    pub(super) fn go_to_heading(self, block: usize) {
        self.go_with(block, Element::scroll_into_view);
    }

    fn go_with(self, block: usize, show: fn(&Element)) {
        let block = block.min(self.all_blocks().len().saturating_sub(1));
        self.is_editing.set(false);
        self.current.set(block);
        timer::after_render(move || {
            let Some(list) = focus::element_of(self.list) else { return };
            if let Ok(Some(element)) = list.query_selector(&format!("[data-block='{block}']")) {
                focus::in_place(element.unchecked_ref());
                show(&element);
                scroll::hold_still(element, list.into());
            }
        });
    }

    pub(super) fn stop_editing(self) {
        let block_at = |line| self.all_blocks().partition_point(|block| block.lines[1] < line);
        self.go_to(self.edited_line.write_value().take().map_or(self.current.get_untracked(), block_at));
    }

    pub(super) fn go_to_comment(self, anchor: Anchor) {
        let Some(block) = self.block_of(&anchor) else { return focus::after_render(self.overall) };
        self.is_editing.set(false);
        self.current.set(block);
        self.commenting.write_at(anchor);
    }

    /// The words that are selected in the text.
    pub(super) fn selected(self) -> Option<Anchor> {
        let selected = selection::within(&focus::element_of(self.list)?.into())?;
        let (quote, ends) = (selected.text.clone(), &selected.ends);
        let position = |end: &Element| {
            end.closest("[data-block]").ok()??.get_attribute("data-block")?.parse::<usize>().ok()
        };
        let holder = ends[0].closest(".ap-block-text").ok()??;
        let (before, shown) = (selected.text_before(&holder)?, holder.text_content()?);
        let (blocks, first) = (self.all_blocks(), position(&ends[0])?);
        let span = [blocks.get(first)?, blocks.get(position(&ends[1]).unwrap_or(first).max(first))?];
        Some(Anchor {
            lines: self.with_text(|text| lines_of_quote(text, span, &quote, [&before, &shown])),
            quote,
            ..Anchor::default()
        })
    }

    /// Opens a comment on those words, or else on the current block.
    pub(super) fn comment(self, selected: Option<Anchor>) {
        let on_block = || {
            self.with_text(|text| {
                Some(Anchor::of_block(self.all_blocks().get(self.current.get_untracked())?, text))
            })
        };
        selected.or_else(on_block).into_iter().for_each(|anchor| self.go_to_comment(anchor));
    }
}
