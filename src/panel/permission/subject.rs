//! What a permission is for, in full.

use askpanel_core::form::Input;
use askpanel_core::kinds::Hunk;
use askpanel_core::permission::{Covered, Grant};
use askpanel_core::strings::Text;
use askpanel_diff::reveal;
use askpanel_ui::browser::{focus, observe};
use askpanel_ui::{Button, Emphasis, Keyed, LongList, RequestText, TextArea, When, use_locale};
use icondata_lu::{LuChevronsDown, LuPencil};
use leptos::prelude::*;

use super::PermissionFlow;
use crate::panel::ask::Errors;
use crate::parts::AskSlot;
use crate::state::Field;
use crate::widgets::code_diff::ReadOnlyLines;

/// With more lines than this, the buttons are too far to scroll to.
const LONG_LINES: usize = 100;

/// The question, the agent's own words, and the folder.
#[component]
pub(super) fn Context(flow: PermissionFlow) -> impl IntoView {
    let (permission, verdict) = (flow.permission.get_value(), flow.verdict);
    // A path reads from left to right in every language.
    let folder = permission.folder.as_deref().map(|folder| format!("\u{2066}{}\u{2069}", reveal(folder)));
    let folder = folder.map(|folder| verdict.say(Text::InFolder.with("folder", folder)));
    let to_end = (permission.line_count() > LONG_LINES).then(|| view! { <GoToEnd last=flow.reason /> });
    view! {
        <div>
            <div class="ap-prompt" part="prompt" id=verdict.id("prompt") dir="auto">{verdict.prompt()}</div>
            <RequestText class="ap-help" text=permission.description.as_deref().map(reveal) />
            <RequestText class="ap-help ap-permission-folder" text=folder />
        </div>
        {to_end}
    }
}

#[component]
fn GoToEnd(last: Field) -> impl IntoView {
    let (landmarks, observer) = (last.round().landmarks(), StoredValue::new_local(None));
    let go = move || {
        last.focus();
        // Lines that are still being mounted would push the end away again.
        let follow = move || {
            let footer = focus::element_of(landmarks.footer)?;
            footer.parent_element()?.query_selector(".ap-permission textarea:focus").ok()??;
            focus::reveal(&footer);
            Some(())
        };
        observer.set_value(
            focus::element_of(landmarks.form).and_then(|form| observe::size(&form, move || _ = follow())),
        );
    };
    view! { <div><Button icon=LuChevronsDown label=last.say(Text::GoToEnd) on_press=go /></div> }
}

#[component]
pub(super) fn Code(language: &'static str, text: String) -> impl IntoView {
    // To a shell, a carriage return before a line feed is no part of the line's end.
    let text = text.replace('\r', &reveal("\r"));
    let hunk = Hunk::new(String::new(), None, text.clone(), text);
    view! { <div class="ap-permission-code"><ReadOnlyLines path=language.to_owned() hunk /></div> }.into_any()
}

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

#[component]
pub(super) fn Files(flow: PermissionFlow) -> impl IntoView {
    let item = move |at: usize| {
        let file = flow.permission.read_value().files[at].clone();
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
    view! { <LongList keys=Vec::from_iter(0..flow.permission.read_value().files.len()) item /> }
}

/// Exactly what "Always allow" has the agent keep.
#[component]
pub(super) fn Grants(flow: PermissionFlow) -> impl IntoView {
    let (always, locale) = (flow.always?, use_locale());
    let grant = |grant: &Grant| {
        let covers = grant.covers.describe(|message| locale.say(message));
        let class = matches!(grant.covers, Covered::Rule(_)).then_some("ap-permission-rule");
        view! { <li><bdi class=class>{covers}</bdi>" · "{locale.say(grant.scope.to_text())}</li> }
    };
    let grants = flow.permission.read_value().grants.iter().map(grant).collect_view();
    Some(view! {
        <div class="ap-permission-grants" id=always.id("help")>{locale.say(Text::GrantsIntro)}<ul>{grants}</ul></div>
    })
}
