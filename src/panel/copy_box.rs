//! The answers as JSON, to copy or download.

use askpanel_core::internal::Text;
use icondata_lu::{LuCopy, LuDownload};
use leptos::prelude::*;
use web_sys::HtmlTextAreaElement;

use super::{Phase, Round};
use crate::browser::{clipboard, download};
use crate::ui::{Button, Emphasis, block, status, tag};

/// `first` goes before the box's own buttons.
pub(super) fn copy_box(round: Round, first: Option<Button>) -> AnyView {
    let locale = round.locale;
    let result = RwSignal::new(String::new());
    let has_secret = round.set().asks().iter().any(|ask| ask.kind.is_secret());
    // Once they are sent the JSON is rarely wanted, and a secret shows only if nothing else works.
    let is_folded = has_secret || round.phase() == Phase::Sent;
    let json_box = tag("textarea", "ap-input ap-json")
        .with_flag("hidden", is_folded)
        .with_flag("readonly", true)
        .with("dir", "ltr")
        .with("aria-label", &locale.say(Text::AnswersJson));
    let text_area: HtmlTextAreaElement = json_box.element();
    text_area.set_value(&round.outgoing_json());
    let copy = move || {
        let (json, text_area) = (round.outgoing_json(), text_area.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let is_copied = clipboard::copy(&json).await;
            result.try_set(locale.say(if is_copied { Text::Copied } else { Text::CopyByHand }));
            if !is_copied {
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
    buttons.push(status("", move || result.get()));
    vec![block("ap-buttons", buttons), json_box.view()].into_any()
}
