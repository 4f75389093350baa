//! One choice for each of many rows: a table where there is room, and else a stack.

mod head;
mod keys;
mod row;

use askpanel_core::form::Input;
use askpanel_core::kinds::MatrixSpec;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, observe, timer};
use askpanel_ui::{BoxedList, Legend, LongList, RequestText, effect, live_text};
use leptos::html::Div;
use leptos::prelude::*;

use self::head::Head;
use self::row::{Matrix, Row};
use super::hint::Hint;
use super::widget::{Interaction, Widget, widget_of_type};
use crate::parts::Part;
use crate::state::Field;

const LEAST_LABEL_PX: usize = 180;
const LEAST_COLUMN_PX: usize = 68;

/// An `ask_matrix`.
pub const MATRIX: Part = Part {
    css: &[super::choice::CSS, include_str!("matrix.css")],
    adds: widget_of_type!(Matrix(MatrixSpec)),
};

impl Widget for MatrixSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <Table matrix=Matrix::new(field, self) /> }.into_any()
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        let (matrix, input) = (Matrix::new(field, self), input.clone());
        let item = move |row: usize| {
            let picked = match input.row(row).unwrap_or_default() {
                [] => matrix.column_label(None),
                picks => picks.iter().map(|at| matrix.column_label(Some(*at))).collect::<Vec<_>>().join(", "),
            };
            view! { <li><RequestText text=matrix.row_label(row) />" "<RequestText class="ap-value" text=picked /></li> }.into_any()
        };
        view! { <ul class="ap-matrix-summary"><LongList keys=Vec::from_iter(0..self.rows.len()) item /></ul> }
            .into_any()
    }

    fn interaction(&self) -> Interaction {
        Interaction::Review
    }
}

#[component]
fn Table(matrix: Matrix) -> impl IntoView {
    let (field, table) = (matrix.field, NodeRef::<Div>::new());
    let (rows, columns) = (matrix.spec.read_value().rows.len(), matrix.columns().len());
    field.on_focus_request(move |request| keys::take_focus(matrix, request));

    // A container query cannot count the columns.
    let is_stacked = RwSignal::new(false);
    let measure = move || {
        let width = focus::element_of(table).map_or(0, |table| table.client_width() as usize);
        if width > 0 {
            is_stacked.set(width < LEAST_LABEL_PX + columns * LEAST_COLUMN_PX);
        }
    };
    effect(move || {
        measure();
        observe::size(&table.get_untracked()?.into(), move || timer::after(0, measure))
    });
    let progress = move || field.say(Text::Progress.with("done", matrix.answered_rows()).with("total", rows));
    view! {
        <div
            class="ap-matrix"
            data-stacked=move || is_stacked.get()
            style=("--ap-columns", columns.to_string())
            node_ref=table
            on:keydown=move |event| keys::press(matrix, &event)
        >
            <Head matrix />
            <BoxedList keys=Vec::from_iter(0..rows) item=move |row| view! { <Row matrix row /> }.into_any() />
        </div>
        <div class="ap-row">
            <Hint field><span>{live_text(progress)}</span></Hint>
            <Legend keys=vec![("1–9", Text::Choose), ("↑", Text::Previous), ("↓", Text::Next), ("⌫", Text::Clear)] />
        </div>
    }
    .into_any()
}
