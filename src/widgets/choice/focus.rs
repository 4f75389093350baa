//! Moving among an ask's radio buttons and check boxes.

use askpanel_ui::browser::focus;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::state::{Field, FocusRequest};

pub(super) const INPUTS: &str = "[type=radio], [type=checkbox]";

/// The focus hook of a widget that is made of choices.
pub(in crate::widgets) fn focus_choice(field: Field, request: FocusRequest) -> bool {
    let choices = inputs(field, INPUTS);
    let count = choices.len().max(1);
    let position = match request {
        FocusRequest::Start => return focus::now(choices.into_iter().next().map(Into::into)),
        FocusRequest::Typing => return false,
        FocusRequest::NextChoice => current(&choices).map_or(0, |current| (current + 1) % count),
        FocusRequest::PreviousChoice => (current(&choices).unwrap_or(0) + count - 1) % count,
        FocusRequest::Choice(position) => position,
    };
    let Some(choice) = choices.get(position) else { return false };
    let _ = choice.focus();
    // An arrow key only passes over a check box.
    if choice.type_() == "radio" || matches!(request, FocusRequest::Choice(_)) {
        choice.click();
    }
    true
}

/// As they stand in the document, which a filter decides, and which spares thousands of options a `NodeRef`.
pub(super) fn inputs(field: Field, selector: &str) -> Vec<HtmlInputElement> {
    let control = focus::element_of(field.control());
    let Some(Ok(inputs)) = control.map(|control| control.query_selector_all(selector)) else {
        return Vec::new();
    };
    (0..inputs.length()).filter_map(|at| Some(inputs.item(at)?.unchecked_into())).collect()
}

/// The choice that has focus, or whose text field has. Else the checked radio button.
fn current(choices: &[HtmlInputElement]) -> Option<usize> {
    let find = |state| choices.iter().position(|choice| choice.matches(state).unwrap_or(false));
    find(":focus, .ap-typed:focus-within input").or_else(|| find("[type=radio]:checked"))
}
