//! A page that was opened with nothing: paste, drop, choose a file, or try an example.

use askpanel::panel::{Problems, Surface};
use askpanel_core::Report;
use askpanel_core::strings::Text;
use askpanel_engine::Engine;
use askpanel_ui::browser::files;
use askpanel_ui::{Button, Emphasis, Keyed, Locale, TextArea, use_locale};
use icondata_lu::{LuSparkles, LuUpload};
use leptos::ev;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::File;

use crate::opened::{Opened, use_engine};
use crate::request::{self, FoundRequest};
use crate::{file, pasted};

const EXAMPLE: &str = include_str!("example.json");

/// What the person has pasted or dropped, and what came of it.
#[derive(Clone, Copy)]
struct RequestInput {
    engine: StoredValue<Engine>,
    locale: Locale,
    text: RwSignal<String>,
    report: RwSignal<Option<Report>>,
    found: RwSignal<Option<FoundRequest>>,
}

impl RequestInput {
    fn open(self, text: String) {
        let Some(engine) = self.engine.try_get_value() else { return };
        match request::pasted(&engine, &text) {
            Ok(found) => {
                pasted::keep_opened(&text);
                self.found.try_set(Some(found));
            }
            Err(report) => _ = self.report.try_set(Some(report)),
        }
        self.set_text(text);
    }

    fn set_text(self, text: String) {
        pasted::keep_text(&text);
        self.text.try_set(text);
    }

    fn open_file(self, file: Option<File>) {
        let Some(file) = file else { return };
        spawn_local(async move {
            match file::read(file, self.locale).await {
                Ok(text) => self.open(text),
                Err(report) => _ = self.report.try_set(Some(report)),
            }
        });
    }
}

#[component]
pub fn Welcome() -> impl IntoView {
    let input = RequestInput {
        engine: StoredValue::new(use_engine()),
        locale: use_locale(),
        text: RwSignal::new(pasted::text()),
        report: RwSignal::default(),
        found: RwSignal::new(pasted::opened().and_then(|text| request::pasted(&use_engine(), &text).ok())),
    };
    let page = move |_| match input.found.get_untracked() {
        Some(found) => view! { <Opened found=Ok(found) /> }.into_any(),
        None => view! { <Invitation input /> }.into_any(),
    };
    view! { <Keyed key=move || input.found.read().is_some() view=page /> }
}

#[component]
fn Invitation(input: RequestInput) -> impl IntoView {
    take_pastes_and_drops(input);
    let locale = use_locale();
    let errors = move || input.report.get().map(|report| report.errors);
    let problems = |errors: Option<_>| errors.map(|problems| view! { <Problems problems /> }).into_any();
    view! {
        <Surface state=move || Some(if input.report.read().is_some() { "error" } else { "open" })>
            <h2 class="ap-title">{locale.say(Text::WelcomeTitle)}</h2>
            <div class="ap-welcome">
                <span class="ap-muted">{locale.say(Text::WelcomeDetail)}</span>
                <TextArea
                    dir="ltr"
                    value=input.text
                    on_input=move |text| input.set_text(text)
                    attr:spellcheck="false"
                    attr:aria-label=locale.say(Text::RequestJson)
                    attr:placeholder=r#"{ "specVersion": "0.1.0", "asks": [ … ] }"#
                />
                <Buttons input />
            </div>
            <Keyed key=errors view=problems />
        </Surface>
    }
}

#[component]
fn Buttons(input: RequestInput) -> impl IntoView {
    let (locale, chooser) = (use_locale(), NodeRef::<Input>::new());
    let choose = move || chooser.get().iter().for_each(|chooser| chooser.click());
    view! {
        <div class="ap-buttons">
            <Button emphasis=Emphasis::Primary label=locale.say(Text::Open) on_press=move || input.open(input.text.get()) />
            <Button icon=LuUpload label=locale.say(Text::ChooseFile) on_press=choose />
            <Button icon=LuSparkles label=locale.say(Text::TryExample) on_press=move || input.open(EXAMPLE.to_owned()) />
            <input
                type="file"
                hidden
                node_ref=chooser
                on:change:target=move |event| input.open_file(files::take_chosen(&event.target()).pop())
            />
        </div>
    }
    .into_any()
}

/// They count anywhere on the page.
fn take_pastes_and_drops(input: RequestInput) {
    let listeners = [
        window_event_listener(ev::dragover, |event| event.prevent_default()),
        window_event_listener(ev::drop, move |event| {
            let file = event.data_transfer().and_then(|data| data.files()?.get(0));
            if file.is_some() {
                event.prevent_default();
                input.open_file(file);
            }
        }),
        window_event_listener(ev::paste, move |event| {
            let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
            // Into text that is there already, a paste is an edit.
            if let Some(text) = text.filter(|_| input.text.read_untracked().trim().is_empty()) {
                event.prevent_default();
                input.open(text);
            }
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
}
