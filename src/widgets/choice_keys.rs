//! Moving among an ask's radio buttons and check boxes from anywhere in it.

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::browser::query::all;
use crate::panel::Field;

fn choices(field: Field) -> Vec<HtmlInputElement> {
    let selector = format!("#{} .ap-control :is([type=radio], [type=checkbox])", field.id("ask"));
    field.round.element().iter().flat_map(|root| all(root, &selector)).map(JsCast::unchecked_into).collect()
}

/// Goes to the next or the previous choice, and picks it if it is a radio button. Returns whether there is one.
pub(crate) fn step(field: Field, goes_down: bool) -> bool {
    let choices = choices(field);
    let find = |selector| choices.iter().position(|choice| choice.matches(selector).unwrap_or(false));
    let count = choices.len().max(1);
    let at = match find(":focus, .ap-typed:focus-within input").or_else(|| find("[type=radio]:checked")) {
        Some(at) => at + if goes_down { 1 } else { count - 1 },
        None if goes_down => 0,
        None => count - 1,
    };
    let Some(choice) = choices.get(at % count) else { return false };
    let _ = choice.focus();
    if choice.type_() == "radio" {
        choice.click();
    }
    true
}

/// Picks or toggles the choice at a position. Returns whether there is one.
pub(crate) fn pick(field: Field, position: usize) -> bool {
    let choices = choices(field);
    let Some(choice) = choices.get(position) else { return false };
    let _ = choice.focus();
    choice.click();
    true
}
