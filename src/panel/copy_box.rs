//! The answers as JSON, to copy or download.

use askpanel_core::internal::Text;
use icondata_lu::{LuCopy, LuDownload};
use leptos::html::Textarea;
use leptos::prelude::*;

use super::{Phase, Round};
use crate::browser::{clipboard, download};
use crate::ui::{Button, Emphasis, block, live};

/// `first` goes before the box's own buttons.
pub(super) fn copy_box(round: Round, first: Option<Button>) -> AnyView {
    let locale = round.locale;
    let text_area = NodeRef::<Textarea>::new();
    let result = RwSignal::new(String::new());
    let has_secret = round.set().asks().iter().any(|ask| ask.kind.is_secret());
    // Once they are sent the JSON is rarely wanted, and a secret shows only if nothing else works.
    let is_folded = has_secret || round.phase() == Phase::Sent;
    let copy = move || {
        let json = round.outgoing_json();
        wasm_bindgen_futures::spawn_local(async move {
            let is_copied = clipboard::copy(&json).await;
            result.try_set(locale.say(if is_copied { Text::Copied } else { Text::CopyByHand }));
            if let Some(text_area) = text_area.try_get_untracked().flatten().filter(|_| !is_copied) {
                text_area.set_hidden(false);
                let _ = text_area.focus();
                text_area.select();
            }
        });
    };
    let emphasis = if let Phase::Copy(_) = round.phase() { Emphasis::Primary } else { Emphasis::Normal };
    let copy = Button::new(emphasis, locale.say(Text::CopyJson), copy).icon(LuCopy);
    let save = move || drop(download::save("answers.json", &round.outgoing_json()));
    // A chat's sandbox blocks downloads without a word.
    let save = (!round.is_in_chat())
        .then(|| Button::new(Emphasis::Normal, locale.say(Text::Download), save).icon(LuDownload));
    let mut buttons: Vec<_> = [first, Some(copy), save].into_iter().flatten().map(Button::view).collect();
    buttons.push(view! { <span role="status">{live(move || result.get())}</span> }.into_any());
    view! {
        {block("ap-buttons", buttons)}
        <textarea
            class="ap-input ap-json"
            node_ref=text_area
            hidden=is_folded
            readonly
            dir="ltr"
            aria-label=locale.say(Text::AnswersJson)
            prop:value=round.outgoing_json()
        ></textarea>
    }
    .into_any()
}
