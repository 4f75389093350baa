//! What goes with a value that a field starts from.

use askpanel_core::form::{Edit, Input, Mark, Outcome};
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis};
use icondata_lu::{LuCheck, LuUndo2};
use leptos::prelude::*;

use crate::parts::{Addition, AskSlot, Part};
use crate::state::Field;

/// The buttons under a proposed text or a tool's argument: keep it, undo the changes, leave it out.
pub const PROPOSALS: Part = Part { css: &[], adds: &[Addition::InAsk(AskSlot::BelowControl, proposal)] };

fn proposal(field: Field) -> Option<AnyView> {
    let has_one = field.with_ask(|ask| ask.proposed().is_some() || ask.is_tool_argument());
    has_one.then(|| view! { <Proposal field /> }.into_any())
}

#[component]
fn Proposal(field: Field) -> impl IntoView {
    let (proposed, stands) = field.with_ask(|ask| (ask.proposed().cloned(), ask.is_tool_argument()));
    let proposed = StoredValue::new(proposed.unwrap_or_default());
    let is_edited = Memo::new(move |_| field.with_input(|input| *input != *proposed.read_value()));
    let is_kept =
        move || field.with_entry(|entry| entry.mark.is_none() && entry.input == *proposed.read_value());
    let keep = (!stands).then(|| {
        let toggle = move || field.set_input(if is_kept() { Input::Empty } else { proposed.get_value() });
        view! {
            <Button icon=LuCheck label=field.say(Text::ProposalKeep) pressed=is_kept on_press=toggle attr:hidden=move || is_edited.get() />
        }
    });
    // The same button brings the changes back, so that a slip of the hand loses nothing.
    let set_aside = RwSignal::new(Input::Empty);
    let is_set_aside = move || !is_edited.get() && *set_aside.read() != Input::Empty;
    let swap = move || {
        let (edited, back) = (field.entry_untracked().input, is_set_aside());
        field.set_input(if back { set_aside.get() } else { Input::Empty });
        set_aside.set(if back { Input::Empty } else { edited });
    };
    let is_removed = move || field.with_entry(|entry| entry.outcome == Outcome::Marked(Mark::Remove));
    let remove = field.with_ask(|ask| ask.is_removable()).then(|| {
        let toggle = move || match is_removed() && field.entry_untracked().mark.is_none() {
            // It was erased.
            true => field.set_input(Input::Empty),
            false => field.edit(Edit::Toggle(Mark::Remove)),
        };
        view! { <Button emphasis=Emphasis::Quiet label=field.say(Text::ArgumentRemove) pressed=is_removed on_press=toggle /> }
    });
    let state = move || match is_edited.get() {
        _ if is_removed() => Some(field.say(Text::ArgumentRemoved)),
        true => Some(field.say(Text::Edited)),
        false => (!stands && !is_kept()).then(|| field.say(Text::ProposalHint)),
    };
    view! {
        <div class="ap-row ap-proposal">
            <span class="ap-hint">{state}</span>
            <Button
                emphasis=Emphasis::Quiet
                icon=LuUndo2
                label=field.say(Text::ProposalRestore)
                pressed=is_set_aside
                on_press=swap
                attr:hidden=move || !is_edited.get() && !is_set_aside()
            />
            {keep}
            {remove}
        </div>
    }
    .into_any()
}
