use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::MatrixSpec;
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, Icon, RequestText, once};
use icondata_lu::{LuSparkles, LuX};
use leptos::prelude::*;

use crate::state::Field;
use crate::widgets::choice::label_or_id;

/// The position of an option. `None` is "none of these", without which a row of check boxes could not say so.
pub(super) type Column = Option<usize>;

/// What the parts of a matrix share.
#[derive(Clone, Copy)]
pub(super) struct Matrix {
    pub(super) field: Field,
    pub(super) spec: StoredValue<MatrixSpec>,
    guess: StoredValue<Input>,
}

impl Matrix {
    pub(super) fn new(field: Field, spec: &MatrixSpec) -> Self {
        let guess = StoredValue::new(field.suggestion().unwrap_or_default());
        Self { field, spec: StoredValue::new(spec.clone()), guess }
    }

    pub(super) fn answered_rows(self) -> usize {
        self.field.with_input(|input| input.rows().iter().flatten().count())
    }

    pub(super) fn columns(self) -> Vec<Column> {
        let spec = self.spec.read_value();
        (0..spec.options.len()).map(Some).chain(spec.multiple.then_some(None)).collect()
    }

    pub(super) fn column_label(self, column: Column) -> String {
        let options = &self.spec.read_value().options;
        column.map_or_else(
            || self.field.say(Text::NoneOfThese),
            |at| label_or_id(&options[at].label, &options[at].id),
        )
    }

    pub(super) fn row_label(self, row: usize) -> String {
        let row = &self.spec.read_value().rows[row];
        label_or_id(&row.label, &row.id)
    }
}

fn is_picked(picks: Option<&[usize]>, column: Column) -> bool {
    picks.is_some_and(|picks| column.map_or(picks.is_empty(), |option| picks.contains(&option)))
}

#[component]
pub(super) fn Row(matrix: Matrix, row: usize) -> impl IntoView {
    let (field, spec) = (matrix.field, matrix.spec.read_value());
    let (name, is_multiple) = (field.id(&format!("row{row}")), spec.multiple);
    // An edit wakes one memo for each row, and the cells of the one that it changed.
    let picks = Memo::new(move |_| field.with_input(|input| input.row(row).map(<[usize]>::to_vec)));
    let cell = |column: Column| {
        let guess = is_picked(matrix.guess.read_value().row(row), column).then(|| {
            view! { <span class="ap-cell-guess" role="img" aria-label=field.say(Text::Suggested)><Icon icon=LuSparkles /></span> }
                .into_any()
        });
        view! {
            <label class="ap-option ap-cell">
                <input
                    type=if is_multiple { "checkbox" } else { "radio" }
                    name=name.clone()
                    autocomplete="off"
                    prop:checked=move || is_picked(picks.read().as_deref(), column)
                    on:click=move |_| field.edit(Edit::PickIn(row, column))
                />
                <span class="ap-label" dir="auto">{matrix.column_label(column)}</span>
                {guess}
            </label>
        }
        .into_any()
    };
    let clear = move || {
        super::keys::go_to(matrix, row, 0);
        field.edit(Edit::ClearRow(row));
    };
    // It is no stop for Tab, which would then take two presses a row. Delete does the same.
    let clear_button = move || {
        view! { <Button emphasis=Emphasis::IconOnly icon=LuX label=field.say(Text::Clear) on_press=clear attr:tabindex="-1" /> }
            .into_any()
    };
    let description = spec.rows[row].description.clone().filter(|text| !text.is_empty());
    let description =
        description.map(|text| view! { <span class="ap-description" dir="auto">{field.prose(text)}</span> });
    view! {
        <div
            class="ap-matrix-row"
            role=if is_multiple { "group" } else { "radiogroup" }
            aria-label=matrix.row_label(row)
            data-row=row
            data-answered=move || picks.read().is_some()
        >
            <div class="ap-option-text"><RequestText class="ap-label" text=matrix.row_label(row) />{description}{once(move || picks.read().is_some(), clear_button)}</div>
            {matrix.columns().into_iter().map(cell).collect_view()}
        </div>
    }
    .into_any()
}
