use askpanel_core::form::{Edit, Mark};
use askpanel_core::strings::Text;
use askpanel_ui::browser::focus;
use askpanel_ui::{Button, Emphasis, TextArea};
use leptos::html::Textarea;
use leptos::prelude::*;

use crate::state::Field;

/// Skip, Later and the note, as far as the request's dialect can carry them.
#[component]
pub(super) fn Actions(field: Field) -> impl IntoView {
    let (carries, is_required) = (field.round().capabilities(), field.with_ask(|ask| ask.required));
    let can_skip = if is_required { carries.skipping_required } else { carries.optional_asks };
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
    let (is_opened, note_box) = (RwSignal::new(false), NodeRef::new());
    // Another tab may write a note too. The box stays when its text is deleted.
    let shows_note = Memo::new(move |did_show| {
        did_show == Some(&true) || is_opened.get() || field.with_entry(|entry| !entry.note.is_empty())
    });
    let open_note = move || {
        is_opened.set(true);
        focus::after_render(note_box);
    };
    let add_note = carries.notes.then(|| {
        view! { <Button emphasis=Emphasis::Quiet action="note" label=field.say(Text::AddNote) on_press=open_note /> }
    });
    view! {
        {move || shows_note.get().then(|| view! { <Note field node_ref=note_box /> })}
        <div class="ap-actions">
            {can_skip.then(|| toggle(Text::Skip, Mark::Skip))}
            {(carries.deferring && !is_required).then(|| toggle(Text::Later, Mark::Later))}
            {add_note}
        </div>
    }
    .into_any()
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
    .into_any()
}
