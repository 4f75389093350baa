//! A page that was opened with nothing: paste, drop, choose a file, or try an example.

use askpanel_core::Report;
use askpanel_core::internal::{Text, decode};
use gloo_events::{EventListener, EventListenerOptions};
use icondata_lu::{LuSparkles, LuUpload};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Event, FileList, HtmlInputElement};

use super::problems::problems;
use super::source::{self, Source};
use crate::browser::file;
use crate::panel::{Look, Surface};
use crate::ui::{Button, Emphasis, Shape, block, live, maybe, show, span, tag, text_box, watch};

const EXAMPLE: &str = include_str!("example.json");

#[derive(Clone, Copy)]
struct Inbox {
    look: Look,
    text: RwSignal<String>,
    result: RwSignal<Option<Result<Source, Report>>>,
}

pub(super) fn welcome(look: Look) -> AnyView {
    let inbox = Inbox { look, text: RwSignal::new(String::new()), result: RwSignal::new(None) };
    let is_open = move || inbox.result.with(|result| matches!(result, Some(Ok(_))));
    let round = move || maybe(inbox.result.get().map(|request| super::opened(request, look)));
    vec![show(is_open, round), show(move || !is_open(), move || inbox.view())].into_any()
}

impl Inbox {
    fn open(self, text: String) {
        self.result.try_set(Some(source::pasted(&text)));
        self.text.try_set(text);
    }

    fn open_first(self, files: Option<FileList>) {
        let Some(first) = files.and_then(|files| files.get(0)) else { return };
        wasm_bindgen_futures::spawn_local(async move {
            let unreadable = || Report::error("", self.look.locale.say(Text::FileUnreadable));
            let bytes = file::read(&first).await.ok_or_else(unreadable);
            match bytes.and_then(|bytes| decode(&bytes).map(String::from)) {
                Ok(text) => self.open(text),
                Err(report) => drop(self.result.try_set(Some(Err(report)))),
            }
        });
    }

    /// A paste or a drop counts anywhere on the page.
    fn listen(self) {
        let on = |name: &'static str, handle: fn(Self, &Event)| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&document(), name, options, move |event| handle(self, event))
        };
        StoredValue::new_local([
            on("dragover", |_, event| event.prevent_default()),
            on("drop", |inbox, event| {
                let files = event.unchecked_ref::<DragEvent>().data_transfer().and_then(|data| data.files());
                if files.as_ref().is_some_and(|files| files.length() > 0) {
                    event.prevent_default();
                    inbox.open_first(files);
                }
            }),
            on("paste", |inbox, event| {
                let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
                let text = data.and_then(|data| data.get_data("text/plain").ok());
                // Into text that is there already, a paste is an edit.
                if let Some(text) = text.filter(|_| inbox.text.get_untracked().trim().is_empty()) {
                    event.prevent_default();
                    inbox.open(text);
                }
            }),
        ]);
    }

    fn view(self) -> AnyView {
        self.listen();
        let state = live(move || Some(if self.report().is_some() { "error" } else { "open" }));
        Surface::plain(self.look, state, move || self.content())
    }

    fn report(self) -> Option<Report> {
        self.result.with(|result| result.as_ref()?.as_ref().err().cloned())
    }

    fn content(self) -> Vec<AnyView> {
        let locale = self.look.locale;
        let editor = text_box(Shape::Lines, move || self.text.get(), move |text| self.text.set(text))
            .with("aria-label", &locale.say(Text::RequestJson))
            .with("placeholder", r#"{ "specVersion": "0.1.0", "asks": [ … ] }"#)
            .with("spellcheck", "false")
            .with("dir", "ltr");
        let file_field = tag("input", "").with("type", "file").with_flag("hidden", true);
        let [chooser, clicked]: [HtmlInputElement; 2] = [file_field.element(), file_field.element()];
        let choose = move || clicked.click();
        let on_chosen = move |_: &Event| {
            self.open_first(chooser.files());
            // Else choosing the same file again, once it is mended, would be no change.
            chooser.set_value("");
        };
        let buttons = vec![
            Button::new(Emphasis::Primary, locale.say(Text::Open), move || {
                self.open(self.text.get_untracked())
            })
            .view(),
            Button::new(Emphasis::Normal, locale.say(Text::ChooseFile), choose).icon(LuUpload).view(),
            Button::new(Emphasis::Normal, locale.say(Text::TryExample), move || {
                self.open(EXAMPLE.to_owned())
            })
            .icon(LuSparkles)
            .view(),
            file_field.on("change", on_chosen).view(),
        ];
        vec![
            tag("h2", "ap-title").text(&locale.say(Text::WelcomeTitle)),
            block(
                "ap-welcome",
                vec![
                    span("ap-muted", locale.say(Text::WelcomeDetail)),
                    editor.view(),
                    block("ap-buttons", buttons),
                ],
            ),
            watch(
                move || self.report().unwrap_or_default().to_string(),
                move |_| problems(&self.report().unwrap_or_default(), locale),
            ),
        ]
    }
}
