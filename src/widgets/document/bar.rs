//! The bar above a document.

use askpanel_core::review::Anchor;
use askpanel_core::strings::Text;
use askpanel_markdown::{Document, Kind, Revised};
use askpanel_ui::{Button, Emphasis, LongList, Menu, MenuItem, When};
use icondata_lu::{LuChevronsDown, LuDiff, LuPencil, LuTableOfContents, LuUndo2, LuUserPen};
use leptos::prelude::*;

use super::state::{Marks, Reading, with_spec};
use crate::widgets::comments::CommentMenu;

#[component]
pub(super) fn Bar(reading: Reading) -> impl IntoView {
    let field = reading.field;
    let (is_editable, has_previous) = with_spec(field, |spec| (spec.editable, spec.previous.is_some()));
    let changes =
        Memo::new(move |_| reading.revision.get().map_or(0, |revision| revision.document().changes().len()));
    let edits = Memo::new(move |_| reading.own_edits.read().len());
    let toggle = move |icon, label: Text, count: Memo<usize>, marks: Marks| {
        let (label, pressed) =
            (move || field.say(label.with("count", count.get())), move || reading.marks.get() == marks);
        view! { <Button emphasis=Emphasis::Quiet action="marks" icon label pressed on_press=move || reading.toggle_marks(marks) /> }.into_any()
    };
    let edit =
        move || if reading.is_editing.get() { reading.stop_editing() } else { reading.start_editing() };
    view! {
        <div class="ap-bar" node_ref=reading.bar>
            <div class="ap-tools">
                <Outline reading />
                {is_editable.then(|| view! { <Button emphasis=Emphasis::Quiet action="edit" icon=LuPencil label=field.say(Text::EditSource) pressed=reading.is_editing on_press=edit /> })}
                <CommentMenu commenting=reading.commenting place=|anchor: Anchor| anchor.line_range() go_to=move |anchor| reading.go_to_comment(anchor) />
            </div>
            <div class="ap-tools">
                {has_previous.then(|| toggle(LuDiff, Text::ShowChanges, changes, Marks::Revision))}
                <When holds={move || edits.get() > 0}>{toggle(LuUserPen, Text::YourEdits, edits, Marks::OwnEdits)}</When>
                <When holds={move || changes.get() + edits.get() > 0}>
                    <Button emphasis=Emphasis::IconOnly icon=LuChevronsDown label=field.say(Text::NextChange) on_press=move || reading.go_to_next_change() />
                </When>
            </div>
            <When holds=move || !reading.reverted.read().is_empty()>
                <div class="ap-row">
                    <span class="ap-muted" role="status">{field.say(Text::EditReverted)}</span>
                    <Button emphasis=Emphasis::Quiet icon=LuUndo2 label=field.say(Text::Undo) on_press=move || reading.undo_revert() />
                </div>
            </When>
        </div>
    }
    .into_any()
}

/// A heading, and whether anything has changed from there to the next.
struct Entry {
    block: usize,
    level: usize,
    has_change: bool,
}

fn entries(document: &Document) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for (position, block) in document.blocks.iter().enumerate() {
        if let Kind::Heading(level) = block.node.kind {
            entries.push(Entry { block: position, level: level.into(), has_change: false });
        }
        entries
            .last_mut()
            .into_iter()
            .for_each(|entry| entry.has_change |= block.node.revised != Revised::Kept);
    }
    entries
}

/// The headings, and then the way to the verdict.
#[component]
fn Outline(reading: Reading) -> impl IntoView {
    let (field, is_open) = (reading.field, RwSignal::new(false));
    let headings = move || {
        let rendering = reading.shown.get_untracked();
        let entries = entries(rendering.document());
        let keys = Vec::from_iter(0..entries.len());
        let item = move |at: usize| {
            let Entry { block, level, has_change } = entries[at];
            let (title, revised) =
                (rendering.document().blocks[block].node.plain_text(), rendering.revised_word(block));
            let jump = move || {
                is_open.set(false);
                reading.is_editing.set(false);
                reading.jump_to(block);
            };
            view! {
                <MenuItem depth=level - 1 on_press=jump>
                    <span dir="auto" data-revised=revised>{title}</span>
                    {has_change.then(|| view! { <span class="ap-section-changed">{field.say(Text::SectionChanged)}</span> })}
                </MenuItem>
            }
            .into_any()
        };
        view! { <LongList keys item /> }
    };
    let finish = move || {
        is_open.set(false);
        field.focus();
    };
    view! {
        <Menu is_open icon=LuTableOfContents action="outline" label=field.say(Text::Outline)>
            {headings()}
            <MenuItem on_press=finish><span class="ap-muted">{field.say(Text::VerdictNeeded)}</span></MenuItem>
        </Menu>
    }
    .into_any()
}
