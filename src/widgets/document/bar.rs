//! The bar above a document.

use askpanel_core::review::Anchor;
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, LongList, Menu, MenuItem};
use icondata_lu::{LuDiff, LuPencil, LuTableOfContents};
use leptos::prelude::*;

use super::state::{DocumentState, with_spec};
use crate::widgets::comments::CommentMenu;

#[component]
pub(super) fn Bar(reading: DocumentState) -> impl IntoView {
    let field = reading.field;
    let (is_editable, has_previous) = with_spec(field, |spec| (spec.editable, spec.previous.is_some()));
    let toggle = move |icon, label: Text, is_on: RwSignal<bool>, turn_off: fn(DocumentState)| {
        let label = move || field.say(label.with("count", reading.earlier.read().iter().flatten().count()));
        view! { <Button emphasis=Emphasis::Quiet icon label pressed=is_on on_press=move || if is_on.get() { turn_off(reading) } else { is_on.set(true) } /> }.into_any()
    };
    view! {
        <div class="ap-bar">
            <div class="ap-tools">
                <Outline reading />
                {has_previous.then(|| toggle(LuDiff, Text::ShowChanges, reading.shows_changes, |reading| reading.shows_changes.set(false)))}
                {is_editable.then(|| toggle(LuPencil, Text::EditSource, reading.is_editing, DocumentState::stop_editing))}
                <CommentMenu commenting=reading.commenting place=|anchor: Anchor| anchor.line_range() go_to=move |anchor| reading.go_to_comment(anchor) />
            </div>
        </div>
    }
    .into_any()
}

/// The headings, and then the way to the verdict.
#[component]
fn Outline(reading: DocumentState) -> impl IntoView {
    let (field, is_open) = (reading.field, RwSignal::new(false));
    let headings = move || {
        let blocks = reading.all_blocks();
        let keys: Vec<usize> = (0..blocks.len()).filter(|at| blocks[*at].level.is_some()).collect();
        let item = move |at: usize| {
            let title = untrack(|| reading.with_text(|text| blocks[at].title(text).to_owned()));
            let jump = move || {
                is_open.set(false);
                reading.go_to_heading(at);
            };
            view! { <MenuItem depth=blocks[at].level.unwrap_or(1) - 1 on_press=jump><span dir="auto">{title}</span></MenuItem> }.into_any()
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
