use askpanel_core::SafeColor;
use askpanel_core::internal::{Input, Text};
use askpanel_core::kinds::ColorSpec;
use icondata_lu::{LuCheck, LuPipette};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::choice::{Choice, swatch};
use super::hint;
use crate::panel::Field;
use crate::ui::{Shape, block, icon, live_text, maybe, numbered, span, tag, text_box, watch};

pub(super) fn widget(field: Field, spec: &ColorSpec) -> AnyView {
    let palette = spec.palette.clone();
    let count = palette.len();
    let tile = move |position: usize| {
        let color = &palette[position];
        Choice::at(field, position)
            .named(color.as_str().to_owned())
            .view("ap-color", vec![swatch(color), icon(LuCheck)])
    };
    let tiles = block("ap-palette", vec![numbered(count, tile)]);
    let palette = spec.palette.clone();
    let text = move || field.input(|input| color_text(&palette, input).to_owned());
    let below =
        if spec.allow_custom { custom(field, text) } else { hint(field, vec![live_text("ap-code", text)]) };
    vec![maybe((count > 0).then_some(tiles)), below].into_any()
}

fn color_text<'a>(palette: &'a [SafeColor], input: &'a Input) -> &'a str {
    input.picks().first().map_or(input.text(), |&position| palette[position].as_str())
}

fn custom(field: Field, text: impl Fn() -> String + Clone + 'static) -> AnyView {
    let on_input = move |text: String| {
        // "tael" is within the safe grammar, and only the browser knows that it is no colour.
        let is_color = text.trim().is_empty() || is_color(&text);
        field.set(if is_color { Input::Text(text) } else { Input::Unreadable(text) });
    };
    let input = field
        .describe(text_box(Shape::Line, text.clone(), on_input))
        .with("aria-label", &field.say(Text::ColorCustom))
        .with("placeholder", &field.say(Text::ColorCustom))
        .with("spellcheck", "false");
    let current = text.clone();
    let preview = watch(
        move || format!(" {}", current()),
        |text| match SafeColor::parse(text).filter(|color| is_color(color.as_str())) {
            Some(color) => swatch(&color),
            None => icon(LuPipette),
        },
    );
    let is_hex = |text: &String| text.len() == 7 && text.starts_with('#') && is_color(text);
    let picker = tag("input", "")
        .with("type", "color")
        .with("aria-label", &field.say(Text::ColorPicker))
        .following(move |picker| {
            let hex = Some(text()).filter(is_hex);
            picker.unchecked_ref::<HtmlInputElement>().set_value(hex.as_deref().unwrap_or("#808080"));
        })
        .on("input", move |event: &Event| field.set(Input::Text(event_target_value(event))));
    block(
        "ap-box ap-custom-color",
        vec![tag("label", "ap-picker").holding(vec![picker.view(), preview]), input.view()],
    )
}

pub(super) fn is_color(text: &str) -> bool {
    // As a gradient's stop, words like "inherit" do not pass.
    let gradient = format!("linear-gradient({text}, red, red) 0 0");
    let supports =
        |property, value: &str| web_sys::css::supports_with_value(property, value).unwrap_or(false);
    supports("color", text) && supports("background", &gradient)
}

pub(super) fn shown_value(spec: &ColorSpec, input: &Input) -> AnyView {
    let text = color_text(&spec.palette, input);
    let pill = vec![maybe(SafeColor::parse(text).as_ref().map(swatch)), span("ap-code", text.to_owned())];
    block("ap-pills", vec![block("ap-pill", pill)])
}
