//! The text of a document. A long one is built only near the viewport.

use std::collections::HashMap;
use std::ops::Range;

use askpanel_core::review::{Anchor, Thread};
use askpanel_markdown::{Document, NumberedText, Quote};
use askpanel_ui::browser::selection;
use askpanel_ui::{Rendering, WHOLE_UP_TO_PX, WindowedList};
use leptos::prelude::*;

use super::block::Block;
use super::edits::OwnEdit;
use super::selection::ButtonPlace;
use super::state::{Marks, Reading, with_spec};

const LINE_PX: f64 = 23.0;
const GAP_PX: f64 = 12.0;
const BYTES_IN_A_LINE: usize = 90;

/// A comment, where it shows.
#[derive(Clone, PartialEq)]
pub(super) struct Placed {
    pub(super) anchor: Anchor,
    pub(super) bytes: Range<usize>,
    /// The one that its box stands under.
    pub(super) block: usize,
}

/// What the blocks of one rendering share.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub(super) reading: Reading,
    pub(super) rendering: StoredValue<Rendering>,
    pub(super) comments: Memo<Vec<Placed>>,
    /// By block.
    pub(super) threads: StoredValue<HashMap<usize, Vec<Thread>>>,
    pub(super) edits: StoredValue<HashMap<usize, Vec<OwnEdit>>>,
    /// Set while words are selected.
    pub(super) button_place: RwSignal<Option<ButtonPlace>>,
}

fn last_block(document: &Document, bytes: &Range<usize>) -> usize {
    document.block_at(bytes.end.saturating_sub(1))
}

/// Their lines are those of the text as it came, which the person may have edited since.
fn threads_by_block(reading: Reading, document: &Document) -> HashMap<usize, Vec<Thread>> {
    let mut threads = HashMap::<usize, Vec<Thread>>::new();
    with_spec(reading.field, |spec| {
        let original = (!spec.threads.is_empty() && reading.edited.read_untracked().is_some())
            .then(|| NumberedText::new(&spec.markdown));
        let follow = original.as_ref().map(|original| original.follow(&document.source));
        for (thread, lines) in spec.threads.iter().filter_map(|thread| Some((thread, thread.lines?))) {
            let quote = Quote {
                lines,
                words: thread.quote.clone().unwrap_or_default(),
                occurrence: thread.occurrence.unwrap_or(0),
            };
            let bytes =
                document.bytes_of(&follow.as_ref().map_or_else(|| quote.clone(), |follow| follow(&quote)));
            threads.entry(last_block(document, &bytes)).or_default().push(thread.clone());
        }
    });
    threads
}

impl Sheet {
    fn new(reading: Reading, rendering: Rendering) -> Self {
        let (document, mut edits) = (rendering.document(), HashMap::<usize, Vec<OwnEdit>>::new());
        if reading.marks.get_untracked() == Marks::OwnEdits {
            for edit in reading.own_edits.get_untracked() {
                edits.entry(edit.block_in(document)).or_default().push(edit);
            }
        }
        let threads = StoredValue::new(threads_by_block(reading, document));
        let rendering = StoredValue::new(rendering);
        let comments = Memo::new(move |_| {
            let rendering = rendering.read_value();
            let place = |anchor: &Anchor| {
                let bytes = rendering.document().bytes_of(&anchor.to_quote()?);
                Some(Placed {
                    anchor: anchor.clone(),
                    block: last_block(rendering.document(), &bytes),
                    bytes,
                })
            };
            reading.commenting.anchors.read().iter().filter_map(place).collect()
        });
        Self {
            reading,
            rendering,
            comments,
            threads,
            edits: StoredValue::new(edits),
            button_place: RwSignal::new(None),
        }
    }

    fn section(self, blocks: Range<usize>) -> AnyView {
        let has_words = |mut blocks: Range<usize>| {
            self.comments.read_untracked().iter().any(|comment| blocks.contains(&comment.block))
                || blocks.any(|block| self.threads.read_value().contains_key(&block))
        };
        let block = |position| view! { <Block sheet=self position /> }.into_any();
        self.rendering.get_value().nested(blocks, &block, &has_words).into_any()
    }
}

fn estimated_height(document: &Document, section: &Range<usize>) -> f64 {
    let blocks = &document.blocks[section.clone()];
    let bytes = blocks[0].node.range.start..blocks[blocks.len() - 1].node.range.end;
    let lines = document
        .source
        .line_at(bytes.end.saturating_sub(1))
        .saturating_sub(document.source.line_at(bytes.start));
    // A picture may be megabytes in one line.
    LINE_PX * (1 + lines.max(bytes.len().min(20_000) / BYTES_IN_A_LINE)).max(blocks.len()) as f64 + GAP_PX
}

#[component]
pub(super) fn DocumentText(reading: Reading, rendering: Rendering) -> impl IntoView {
    let (document, sheet) = (rendering.document(), Sheet::new(reading, rendering.clone()));
    let sections = document.sections();
    let heights = Vec::from_iter(sections.iter().map(|section| estimated_height(document, section)));
    let (count, is_windowed) = (sections.len(), heights.iter().sum::<f64>() > WHOLE_UP_TO_PX);
    if reading.current.get_untracked() >= document.blocks.len() {
        reading.current.set(0);
    }
    selection::on_change(move || {
        let beside = reading.beside_selection();
        sheet.button_place.set(beside.map(|(_, place)| place));
        beside.into_iter().for_each(|(block, _)| reading.current.set(block));
    });
    let sections = StoredValue::new(sections);
    let is_pinned = move |range: Range<usize>| {
        let sections = sections.read_value();
        (sections[range.start].start..sections[range.end - 1].end).contains(&reading.current.get())
    };
    view! {
        <div
            class="ap-markdown ap-page-text"
            dir="auto"
            node_ref=reading.text
            on:click=move |event| _ = reading.follow_link(&event_target(&event))
        >
            <WindowedList
                range=0..count
                heights=StoredValue::new(heights)
                is_windowed
                is_pinned
                item=move |section: usize| sheet.section(sections.read_value()[section].clone())
            />
        </div>
    }
    .into_any()
}
