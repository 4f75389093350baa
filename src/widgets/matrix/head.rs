//! The heads of the columns, each with a way to fill the rows that are left.

use askpanel_core::form::{Edit, Input};
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, NamedIcon, RequestText};
use icondata_lu::LuUndo2;
use leptos::prelude::*;

use super::row::{Column, Matrix};
use crate::widgets::choice::Swatch;

#[component]
pub(super) fn Head(matrix: Matrix) -> impl IntoView {
    let (field, rows) = (matrix.field, matrix.spec.read_value().rows.len());
    let is_full = Memo::new(move |_| matrix.answered_rows() == rows);
    // The input before and after the last fill.
    let last_fill = RwSignal::new(None);
    let undo = move || {
        if let Some((before, after)) = last_fill.write().take() {
            field.set_input(field.with_input(|input| input.reverted(&before, &after)));
        }
    };
    let column = move |column: Column| {
        let fill = move || {
            if !is_full.get() {
                let before = field.with_input(Input::clone);
                field.edit(Edit::PickInRest(column));
                last_fill.set(Some((before, field.with_input(Input::clone))));
            }
        };
        let (label, option) =
            (matrix.column_label(column), column.map(|at| matrix.spec.read_value().options[at].clone()));
        let (icon, color, description) =
            option.map(|option| (option.icon, option.color, option.description)).unwrap_or_default();
        view! {
            <div class="ap-column">
                <span class="ap-column-name">
                    {icon.map(|name| view! { <NamedIcon name /> })}
                    {color.map(|color| view! { <Swatch color /> })}
                    <RequestText class="ap-label" text=label.clone() />
                </span>
                <RequestText class="ap-description" text=description />
                <Button
                    emphasis=Emphasis::Quiet
                    label=field.say(Text::FillRest)
                    disabled=is_full
                    on_press=fill
                    attr:aria-label=field.say(Text::FillRestWith.with("label", label))
                />
            </div>
        }
        .into_any()
    };
    view! {
        <div class="ap-matrix-head">
            <Button
                emphasis=Emphasis::IconOnly
                action="undo"
                icon=LuUndo2
                label=field.say(Text::Undo)
                disabled=move || last_fill.read().is_none()
                on_press=undo
            />
            {matrix.columns().into_iter().map(column).collect_view()}
        </div>
    }
    .into_any()
}
