use askpanel_core::form::{Edit, Mark};
use askpanel_core::kinds::Kind;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, timer};
use askpanel_ui::{Button, Emphasis, TextArea, once};
use leptos::html::Textarea;
use leptos::prelude::*;

use crate::state::Field;

/// The note, once there is one, and a row of Skip, Later and "Add note", as far as the dialect can carry them.
pub(super) fn actions(field: Field) -> Vec<AnyView> {
    let (carries, is_required) = (field.ask_set().capabilities(), field.with_ask(|ask| ask.required));
    // Rows have little room, and what is typed can be erased.
    if field.is_in_row()
        && (is_required
            || field.with_ask(|ask| matches!(ask.kind, Kind::Text(_) | Kind::Number(_) | Kind::Date(_))))
    {
        return Vec::new();
    }
    let can_skip = if is_required { carries.skipping_required } else { carries.optional_asks };
    let has_own_controls = field.round().sending_controls().is_some();
    let toggle = move |label: Text, mark: Mark| {
        view! {
            <Button
                emphasis=Emphasis::Quiet
                action="mark"
                label=field.say(label)
                pressed=move || field.with_entry(|entry| entry.mark == Some(mark))
                on_press=move || field.edit(Edit::Toggle(mark))
            />
        }
        .into_any()
    };
    let (mut views, mut buttons) = (Vec::new(), Vec::new());
    buttons.extend(can_skip.then(|| toggle(Text::Skip, Mark::Skip)));
    buttons.extend((carries.deferring && !is_required).then(|| toggle(Text::Later, Mark::Later)));
    let is_opened = RwSignal::new(false);
    // Another tab may write a note too. The box stays when its text is deleted.
    let has_note = move || is_opened.get() || field.with_entry(|entry| !entry.note.is_empty());
    views.push(once(has_note, move || {
        let node_ref = NodeRef::new();
        if is_opened.get() {
            timer::after_render(move || _ = focus::now(focus::element_of(node_ref)));
        }
        view! { <Note field node_ref /> }.into_any()
    }));
    buttons.extend(carries.notes.then(|| {
        let (label, open) = (field.say(Text::AddNote), move || is_opened.set(true));
        view! { <Button emphasis=Emphasis::Quiet action="note" label on_press=open /> }.into_any()
    }));
    views.extend((!has_own_controls).then(|| view! { <div class="ap-actions">{buttons}</div> }.into_any()));
    views
}

#[component]
pub(in crate::panel) fn Note(field: Field, node_ref: NodeRef<Textarea>) -> impl IntoView {
    view! {
        <div class="ap-note">
            <TextArea
                node_ref
                value=move || field.with_entry(|entry| entry.note.clone())
                on_input=move |note| field.edit(Edit::Note(note))
                attr:aria-label=field.say(Text::Note)
                attr:placeholder=field.say(Text::NotePlaceholder)
            />
        </div>
    }
}
