//! Digits answer a row and move on. Delete clears it. The up and down arrows move without answering.

use askpanel_core::form::Edit;
use askpanel_ui::browser::{focus, keys};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::row::Matrix;
use crate::state::FocusRequest;

pub(super) fn press(matrix: Matrix, event: &KeyboardEvent) {
    let target: Element = event_target(event);
    let row = target
        .closest("[data-row]")
        .ok()
        .flatten()
        .and_then(|row| row.get_attribute("data-row")?.parse().ok());
    let (Some(row), Some(key)): (Option<usize>, _) = (row, keys::shortcut(event)) else { return };
    let is_target = |column: &usize| cell(matrix, row, *column).is_some_and(|cell| *cell == target);
    let column = (0..matrix.columns().len()).find(is_target).unwrap_or(0);
    match key.as_str() {
        "ArrowDown" => go_to(matrix, row + 1, column),
        "ArrowUp" => go_to(matrix, row.saturating_sub(1), column),
        "Backspace" | "Delete" => matrix.field.edit(Edit::ClearRow(row)),
        // In steps, it goes on once every row is answered.
        "Enter" => match first_open_row(matrix) {
            Some(open) => go_to(matrix, open, column),
            None => return,
        },
        digit => match digit.parse::<usize>() {
            // A key that is held down would answer rows that nobody has read.
            Ok(_) if event.repeat() => {}
            Ok(number @ 1..) => answer(matrix, row, number - 1),
            _ => return,
        },
    }
    event.prevent_default();
}

pub(super) fn take_focus(matrix: Matrix, request: FocusRequest) -> bool {
    match (request, first_open_row(matrix)) {
        (FocusRequest::Typing, _) => return false,
        (FocusRequest::Choice(column), Some(row)) => answer(matrix, row, column),
        (_, row) => go_to(matrix, row.unwrap_or(0), 0),
    }
    true
}

fn first_open_row(matrix: Matrix) -> Option<usize> {
    matrix
        .field
        .with_input(|input| (0..matrix.spec.read_value().rows.len()).find(|row| input.row(*row).is_none()))
}

/// A row of check boxes keeps focus, as it may get more ticks.
fn answer(matrix: Matrix, row: usize, column: usize) {
    if let Some(cell) = cell(matrix, row, column) {
        cell.click();
        go_to(matrix, row, column);
        go_to(matrix, row + usize::from(!matrix.spec.read_value().multiple), column);
    }
}

pub(super) fn go_to(matrix: Matrix, row: usize, column: usize) {
    if let Some(cell) = cell(matrix, row, column) {
        focus::in_place(&cell);
        focus::reveal(&cell);
    }
}

/// Found in the document, which spares thousands of cells a `NodeRef`.
fn cell(matrix: Matrix, row: usize, column: usize) -> Option<HtmlElement> {
    let selector = format!("[data-row='{row}'] > label:nth-of-type({}) > input", column + 1);
    Some(focus::element_of(matrix.field.control())?.query_selector(&selector).ok()??.unchecked_into())
}
