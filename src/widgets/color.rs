use askpanel_core::SafeColor;
use askpanel_core::internal::{Input, Text};
use askpanel_core::kinds::ColorSpec;
use icondata_lu::{LuCheck, LuPipette};
use leptos::prelude::*;

use super::choice::{Choice, swatch};
use super::hint;
use crate::panel::Field;
use crate::ui::{Shape, TextBox, block, icon, list, live, live_text, part, span};

pub(super) fn widget(field: Field, spec: &ColorSpec) -> AnyView {
    let palette = spec.palette.clone();
    let count = palette.len();
    let tile = move |position: usize| {
        let color = &palette[position];
        Choice::at(field, position)
            .named(color.as_str().to_owned())
            .view("ap-color", vec![swatch(color), icon(LuCheck)])
    };
    let tiles = block("ap-palette", vec![list(move || (0..count).collect(), tile)]);
    let palette = spec.palette.clone();
    let text = move || field.input(|input| color_text(&palette, input).to_owned());
    let below =
        if spec.allow_custom { custom(field, text) } else { hint(field, vec![live_text("ap-code", text)]) };
    vec![(count > 0).then_some(tiles).into_any(), below].into_any()
}

fn color_text<'a>(palette: &'a [SafeColor], input: &'a Input) -> &'a str {
    input.picks().first().map_or(input.text(), |&position| palette[position].as_str())
}

fn custom(field: Field, text: impl Fn() -> String + Clone + Send + Sync + 'static) -> AnyView {
    let on_input = move |text: String| {
        // "tael" is within the safe grammar, and only the browser knows that it is no colour.
        let is_color = text.trim().is_empty() || is_color(&text);
        field.set(if is_color { Input::Text(text) } else { Input::Unreadable(text) });
    };
    let text_box = field
        .describe(TextBox::new(Shape::Line, text.clone(), on_input))
        .with("aria-label", &field.say(Text::ColorCustom))
        .with("placeholder", &field.say(Text::ColorCustom))
        .with("spellcheck", "false");
    let current = text.clone();
    let preview = part(move || match SafeColor::parse(&current()).filter(|color| is_color(color.as_str())) {
        Some(color) => swatch(&color),
        None => icon(LuPipette),
    });
    let is_hex = |text: &String| text.len() == 7 && text.starts_with('#') && is_color(text);
    let picker = view! {
        <label class="ap-picker">
            <input
                type="color"
                aria-label=field.say(Text::ColorPicker)
                prop:value=live(move || Some(text()).filter(is_hex).unwrap_or_else(|| "#808080".to_owned()))
                on:input=move |event| field.set(Input::Text(event_target_value(&event)))
            />
            {preview}
        </label>
    };
    block("ap-box ap-custom-color", vec![picker.into_any(), text_box.view()])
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
    let pill = vec![SafeColor::parse(text).as_ref().map(swatch).into_any(), span("ap-code", text.to_owned())];
    block("ap-pills", vec![block("ap-pill", pill)])
}
