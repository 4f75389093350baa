//! The public API of 0.1.0, as users write it. If this stops compiling, so does a user's program.
//! Add to it when a release adds an item, and change nothing that is here.
//!
//! The views are compiled and never run, as that would take a browser.

#![allow(clippy::unwrap_used, clippy::type_complexity, reason = "these spell out what users write")]

use std::future::{Ready, ready};
use std::rc::Rc;

use askpanel::{Answer, AskPanel, AskPanelProps, AskSet, Status, Theme};
use leptos::prelude::*;

type Delivery = Ready<Result<(), String>>;
type Save = fn(Vec<Answer>) -> Delivery;

fn save(_: Vec<Answer>) -> Delivery {
    ready(Ok(()))
}

// These are the core's own types, and no copies.
const _: fn(Answer) -> askpanel_core::Answer = |answer| answer;
const _: fn(AskSet) -> askpanel_core::AskSet = |set| set;
const _: fn(Status) -> askpanel_core::Status = |status| status;
const _: fn(Theme) -> askpanel_core::Theme = |theme| theme;

// `set` tells the compiler which type to make.
const _: fn(AskSet, &str, serde_json::Value) -> AnyView = |set, text, json| {
    view! {
        <AskPanel set on_submit=save />
        <AskPanel set=text.parse().unwrap() on_submit=save />
        <AskPanel set=serde_json::from_value(json).unwrap() on_submit=save />
    }
    .into_any()
};

// Neither `on_submit` nor its future need be `Send` or `Clone`, and it tells the closure its types.
const _: fn(AskSet, Rc<str>, Box<dyn Fn(Status)>) -> AnyView = |set, reason, log| {
    let inferred = view! {
        <AskPanel
            set=set.clone()
            on_submit=move |answers| {
                log(answers[0].status());
                async { Err("offline".into()) }
            }
        />
    };
    let on_submit = move |_: Vec<Answer>| {
        let reason = reason.clone();
        async move { Err(reason.to_string()) }
    };
    view! { {inferred} <AskPanel set on_submit /> }.into_any()
};

/// The prop takes each of these values.
macro_rules! takes {
    ($prop:ident: $($value:expr),+ $(,)?) => {
        $(const _: fn(AskSet) -> AnyView = |set| {
            let $prop = $value;
            view! { <AskPanel set on_submit=save $prop=$prop /> }.into_any()
        };)+
    };
}

takes!(theme: Theme::Paper, Some(Theme::Paper), MaybeProp::<Theme>::default());
takes!(theme: RwSignal::new(Theme::Paper), RwSignal::new(Some(Theme::Paper)), signal(Theme::Paper).0);
takes!(theme: Signal::derive(|| Theme::Paper), Signal::derive(|| Some(Theme::Paper)));
takes!(theme: Memo::new(|_| Theme::Paper));
takes!(draft_key: "signup", String::from("signup"));
takes!(lang: "pt-BR", String::from("pt-BR"));
takes!(strings: &[("submit", "Send")], [("submit", "Send")].as_slice());

const _: fn(AskSet, Option<String>) -> AnyView = |set, lang| {
    view! { <AskPanel set on_submit=save strings=&[] nostrip:lang=lang.clone() nostrip:draft_key=lang /> }
        .into_any()
};

// Without `view!`, the component is a function of its props.
const _: fn(AskPanelProps<Save, Delivery>) -> AnyView = |props| AskPanel::<Save, Delivery>(props).into_any();

#[test]
fn the_props_have_a_builder_and_public_fields() {
    let text = r#"{
        "specVersion": "0.1.0",
        "asks": [{ "id": "ship", "type": "ask_confirm", "prompt": "Ship it?", "spec": {} }]
    }"#;
    let props: AskPanelProps<Save, Delivery> = AskPanelProps::builder()
        .set(text.parse().unwrap())
        .on_submit(save as Save)
        .theme(Theme::Paper)
        .draft_key("signup")
        .lang("de")
        .strings(&[("submit", "Send")])
        .build();
    let (set, _): (AskSet, Save) = (props.set, props.on_submit);
    let theme: MaybeProp<Theme> = props.theme;
    let names: [Option<String>; 2] = [props.draft_key, props.lang];
    let strings: &'static [(&'static str, &'static str)] = props.strings;

    assert_eq!(set.asks()[0].id, "ship");
    assert_eq!(theme.get_untracked(), Some(Theme::Paper));
    assert_eq!(names, [Some("signup".into()), Some("de".into())]);
    assert_eq!(strings, [("submit", "Send")]);
}
