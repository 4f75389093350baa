//! What a call or a permission is for, in full.

use std::sync::Arc;

use askpanel_core::kinds::Hunk;
use askpanel_core::permission::Permission;
use askpanel_core::strings::Text;
use askpanel_diff::reveal;
use askpanel_ui::browser::{focus, observe};
use askpanel_ui::{Button, LongList, RequestText};
use icondata_lu::LuChevronsDown;
use leptos::prelude::*;

use crate::state::Field;
use crate::widgets::code_diff::ReadOnlyLines;

/// With more lines than this, the buttons are too far to scroll to.
const LONG_LINES: usize = 100;

/// The question, the agent's own words, and the folder.
#[component]
pub(super) fn Context(subject: Arc<Permission>, verdict: Field) -> impl IntoView {
    let description =
        subject.description.as_deref().map(|text| Vec::from_iter(text.lines().map(reveal)).join("\n"));
    let folder =
        subject.folder.as_deref().map(|folder| verdict.say(Text::InFolder.with("folder", reveal(folder))));
    let is_long = subject.line_count() > LONG_LINES && verdict.ask_set().calls().len() == 1;
    view! {
        <div>
            <div class="ap-prompt" part="prompt" id=verdict.id("prompt") dir="auto">{verdict.prompt()}</div>
            <RequestText class="ap-help" text=description />
            <RequestText class="ap-help ap-permission-folder" text=folder />
        </div>
        {is_long.then(|| view! { <GoToEnd verdict /> })}
    }
}

#[component]
fn GoToEnd(verdict: Field) -> impl IntoView {
    let (landmarks, observer) = (verdict.round().landmarks(), StoredValue::new_local(None));
    let go = move || {
        let (form, footer) = focus::element_of(landmarks.form).zip(focus::element_of(landmarks.footer))?;
        footer.set_tab_index(-1);
        focus::now(Some(footer.clone()));
        // Lines that are still being mounted would push the end away again.
        observer.set_value(observe::size(&form, move || {
            _ = focus::is_within(&footer).then(|| focus::reveal(&footer))
        }));
        Some(())
    };
    view! { <div><Button icon=LuChevronsDown label=verdict.say(Text::GoToEnd) on_press=move || _ = go() /></div> }
}

#[component]
pub(super) fn Code(language: &'static str, text: String) -> impl IntoView {
    // To a shell, a carriage return before a line feed is no part of the line's end.
    let text = text.replace('\r', &reveal("\r"));
    let hunk = Hunk::new(String::new(), None, text.clone(), text);
    view! { <div class="ap-permission-code"><ReadOnlyLines path=language.to_owned() hunk /></div> }.into_any()
}

/// The files that it changes, and the arguments that cannot be corrected.
#[component]
pub(super) fn Effects(subject: Arc<Permission>) -> impl IntoView {
    let (keys, input) = (Vec::from_iter(0..subject.files.len()), subject.fixed_input.clone());
    let item = move |at: usize| {
        let file = subject.files[at].clone();
        let (path, keys) = (file.path.clone(), Vec::from_iter(0..file.hunks.len()));
        let item = move |at: usize| {
            view! { <ReadOnlyLines path=path.clone() hunk=file.hunks[at].clone() /> }.into_any()
        };
        view! {
            <div class="ap-permission-code">
                <div class="ap-permission-path">
                    <span class="ap-code" dir="ltr">{reveal(&file.path)}</span>
                    <RequestText class="ap-muted" text=file.note.as_deref().map(reveal) />
                </div>
                <LongList keys item />
            </div>
        }
        .into_any()
    };
    view! {
        <LongList keys item />
        {input.map(|text| view! { <Code language="json" text /> })}
    }
}
