//! What the browser takes for a colour. A word like "tael" or "brand" is safe, but no colour.

use super::prerender::in_browser;

fn supports(property: &str, value: &str) -> bool {
    in_browser(|| web_sys::css::supports_with_value(property, value).unwrap_or(false)).unwrap_or(false)
}

/// Whether the browser takes a text for a colour.
pub fn is_color(text: &str) -> bool {
    // As a gradient's stop, words like "inherit" do not pass.
    supports("color", text) && supports("background", &format!("linear-gradient({text}, red, red) 0 0"))
}

/// Whether lighter and darker shades can be derived from it.
pub fn has_shades(color: &str) -> bool {
    supports("color", &format!("rgb(from {color} r g b)"))
}
