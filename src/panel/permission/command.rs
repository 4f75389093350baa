use askpanel_core::form::Input;
use askpanel_core::strings::Text;
use askpanel_ui::browser::focus;
use askpanel_ui::{Button, Emphasis, Keyed, TextArea, When};
use icondata_lu::LuPencil;
use leptos::prelude::*;

use crate::panel::ask::Errors;
use crate::panel::subject::Code;
use crate::parts::AskSlot;
use crate::state::Field;

/// The command as it would run now. `field` is there if it can be corrected.
#[component]
pub(super) fn Command(proposed: String, field: Option<Field>) -> impl IntoView {
    let Some(field) = field else { return view! { <Code language="sh" text=proposed /> }.into_any() };
    let text = Memo::new(move |_| field.with_input(|input| input.text().to_owned()));
    let (is_opened, editor) = (RwSignal::new(false), NodeRef::new());
    let open = move || {
        is_opened.set(true);
        focus::after_render(editor);
    };
    field.type_into(editor);
    // The editor comes first, so that it stays where it is while the text below it grows.
    view! {
        <When holds=move || is_opened.get() || *text.read() != proposed>
            <div class="ap-monospaced">
                <TextArea
                    node_ref=editor
                    dir="ltr"
                    value=text
                    on_input=move |text| {
                        is_opened.set(true);
                        field.set_input(Input::Text(text));
                    }
                    attr:aria-label=field.say(Text::EditSource)
                    attr:aria-describedby=field.id("error")
                    attr:spellcheck="false"
                    attr:autocapitalize="off"
                />
            </div>
            <Errors field />
            {field.slot(AskSlot::BelowControl)}
        </When>
        <div class="ap-permission-command">
            <Keyed key=move || text.get() view=|text| view! { <Code language="sh" text /> }.into_any() />
            <Button emphasis=Emphasis::IconOnly icon=LuPencil label=field.say(Text::EditSource) on_press=open />
        </div>
    }
    .into_any()
}
