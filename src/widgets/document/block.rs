//! The text of a document, block by block.

use std::ops::Range;

use askpanel_core::review::Anchor;
use askpanel_core::strings::Text;
use askpanel_markdown::{Block, blocks, earlier_versions};
use askpanel_ui::browser::{keys, selection};
use askpanel_ui::{Button, Changes, Markdown, WHOLE_UP_TO_PX, When, WindowedList};
use icondata_lu::LuMessageSquarePlus;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::state::DocumentState;
use crate::widgets::comments::CommentBoxes;

const LINE_PX: f64 = 24.0;
const BYTES_IN_A_LINE: usize = 90;

#[component]
pub(super) fn Blocks(reading: DocumentState) -> impl IntoView {
    let all = reading.all_blocks();
    let height = |block: &Block| {
        LINE_PX * (1 + (block.lines[1] - block.lines[0]).max(block.range.len() / BYTES_IN_A_LINE)) as f64
            + 8.0
    };
    let heights: Vec<f64> = all.iter().map(height).collect();
    let is_windowed = heights.iter().sum::<f64>() > WHOLE_UP_TO_PX;
    reading.current.update(|current| *current = all.len().saturating_sub(1).min(*current));

    let has_selection = RwSignal::new(false);
    selection::on_change(move || {
        let block = untrack(|| reading.block_of(&reading.selected()?));
        has_selection.set(block.is_some());
        block.into_iter().for_each(|block| reading.current.set(block));
    });
    let is_pinned = move |range: Range<usize>| range.contains(&reading.current.get());
    let on_key = move |event: &KeyboardEvent| press(reading, event);
    if reading.field.round().is_alone() {
        // Arrows scroll the page until a block has focus.
        keys::on_idle_page(move |event| {
            if event.key().len() == 1 {
                on_key(event)
            }
        });
    }
    view! {
        <div data-has-selection=move || has_selection.get() node_ref=reading.list on:keydown=move |event| on_key(&event)>
            <WindowedList
                range=0..all.len()
                heights=StoredValue::new(heights)
                is_windowed
                is_pinned
                item=move |position| view! { <OneBlock reading position /> }.into_any()
            />
        </div>
    }
    .into_any()
}

fn press(reading: DocumentState, event: &KeyboardEvent) {
    let (current, is_on_block) = (reading.current.get_untracked(), keys::is_on(event, ".ap-block, body"));
    match keys::shortcut(event).filter(|_| is_on_block).unwrap_or_default().to_lowercase().as_str() {
        // With Shift, they select.
        "arrowdown" | "arrowup" | "home" | "end" if event.shift_key() => return,
        "j" | "arrowdown" => reading.go_to(current + 1),
        "k" | "arrowup" => reading.go_to(current.saturating_sub(1)),
        "home" => reading.go_to(0),
        "end" => reading.go_to(usize::MAX),
        "c" | "enter" => reading.comment(reading.selected()),
        _ => return,
    }
    event.prevent_default();
}

#[component]
fn OneBlock(reading: DocumentState, position: usize) -> impl IntoView {
    let block = reading.all_blocks().get(position)?.clone();
    let (markdown, source) =
        untrack(|| reading.with_text(|text| (block.markdown(text), block.source(text).to_owned())));
    let earlier = reading.earlier.read_untracked().get(position).cloned().flatten();
    let (is_changed, is_verbatim) =
        (earlier.is_some(), source.starts_with(['|', ' ']) || source.contains("```"));
    // A new block reads best as it is rendered.
    let text = match earlier.filter(|earlier| !earlier.is_empty()) {
        None => view! { <Markdown text=markdown /> }.into_any(),
        Some(before) => view! {
            <When holds=move || reading.shows_changes.get() fallback=move || view! { <Markdown text=markdown.clone() /> }>
                <Changes before=before.clone() after=source.clone() />
            </When>
        }
        .into_any(),
    };
    let is_current = Memo::new(move |_| reading.current.get() == position);
    let anchors = Memo::new(move |_| {
        let is_here = |anchor: &&Anchor| reading.block_of(anchor) == Some(position);
        reading.commenting.anchors.read().iter().filter(is_here).cloned().collect::<Vec<_>>()
    });
    let view = view! {
        <div
            class="ap-block"
            tabindex=move || if is_current.get() { "0" } else { "-1" }
            data-block=position
            data-level=block.level
            data-item=block.is_item
            data-changed=is_changed
            data-verbatim=is_verbatim
            data-commented=move || !anchors.read().is_empty()
            on:focusin=move |_| reading.current.set(position)
        >
            <div class="ap-block-text">{text}</div>
            <When holds=move || is_current.get()><CommentButton reading /></When>
            <When holds=move || !anchors.read().is_empty()>
                <CommentBoxes commenting=reading.commenting anchors on_leave=move || reading.go_to(position) />
            </When>
        </div>
    };
    Some(view.into_any())
}

#[component]
fn CommentButton(reading: DocumentState) -> impl IntoView {
    // A tap ends the selection before it is a click.
    let selected = StoredValue::new(None);
    let comment = move || reading.comment(selected.write_value().take().or_else(|| reading.selected()));
    view! {
        <div class="ap-block-tool" on:pointerdown=move |_| selected.set_value(reading.selected()) on:mousedown=|event| event.prevent_default()>
            <Button icon=LuMessageSquarePlus action="comment" label=reading.field.say(Text::Comment) on_press=comment />
        </div>
    }
    .into_any()
}

/// Those blocks of a text that the person has changed.
#[component]
pub(super) fn EditedBlocks(before: String, after: String) -> impl IntoView {
    let blocks = blocks(&after);
    let changed =
        earlier_versions(&before, &after, &blocks).into_iter().zip(&blocks).filter_map(|(before, block)| {
            let (before, after) = (before?, block.source(&after).to_owned());
            Some(view! { <div class="ap-summary-note"><Changes before after /></div> })
        });
    changed.collect_view().into_any()
}
