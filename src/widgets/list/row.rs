//! One row: its fields, and the buttons that move and remove it.

use askpanel_core::Span;
use askpanel_core::form::spans;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, keys, timer};
use askpanel_ui::{Button, Emphasis, live_text, once};
use icondata_lu::{LuChevronDown, LuChevronUp, LuUndo2, LuX};
use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::rows::Rows;
use crate::panel::ask::AskGroup;
use crate::state::Field;

pub(super) fn row_or_undo(rows: Rows, key: usize) -> AnyView {
    match rows.signals_of(key) {
        Some(signals) => view! { <ListRow rows key place=signals.place.into() /> }.into_any(),
        None => view! { <Removed rows key /> }.into_any(),
    }
}

/// The fields of a row.
pub(super) fn cells(rows: Rows, key: usize) -> AnyView {
    let Some(signals) = rows.signals_of(key) else { return ().into_any() };
    let items = rows.spec.read_value().items.clone();
    let fields = rows.field.fields_of_row(key, &items, signals);
    rows.takes_focus(key).then(|| {
        fields[0].control().on_load({
            let first = fields[0];
            move |_| first.focus()
        })
    });
    let cell = |(field, span): (Field, Span)| {
        let group = move || view! { <AskGroup field span /> }.into_any();
        // Each kind of a union has fields of its own, and most are never shown.
        if items.asks()[field.position()].is_conditional() {
            once(move || !field.is_hidden(), group)
        } else {
            group()
        }
    };
    view! { <div class="ap-list-cells">{fields.into_iter().zip(spans(&items)).map(cell).collect_view()}</div> }.into_any()
}

#[component]
fn ListRow(rows: Rows, key: usize, place: RwSignal<usize>) -> impl IntoView {
    let (field, node_ref) = (rows.field, NodeRef::<Div>::new());
    let is_plain =
        rows.spec.with_value(|spec| matches!(spec.items.asks(), [only] if only.kind.items().is_none()));
    let name = move || rows.name(place.get());
    let shift = move |steps: isize| {
        let focused = focus::element_of(node_ref).and_then(|row| row.query_selector(":focus").ok()?);
        rows.shift(key, steps);
        // An element that is moved loses focus.
        timer::after_render(move || _ = focus::now(focused.map(JsCast::unchecked_into)));
    };
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            _ if event.default_prevented() || keys::has_command(&event) || keys::is_composing(&event) => {
                return;
            }
            "ArrowUp" if event.alt_key() => shift(-1),
            "ArrowDown" if event.alt_key() => shift(1),
            "Enter" if is_plain && keys::is_on(&event, "input.ap-input") && rows.add_after(key) => {}
            _ => return,
        }
        event.prevent_default();
    };
    let button = move |text: Text, icon, action, press: Callback<()>| {
        let label = move || field.say(text.with("label", name()).with("name", name()));
        view! { <Button emphasis=Emphasis::IconOnly icon action label=String::new() ignores_double_click={action == "remove-row"} on_press=press attr:title=label attr:aria-label=label /> }.into_any()
    };
    let head = view! {
        <div class="ap-list-head">
            {(!is_plain).then(|| view! { <span aria-hidden="true">{live_text(name)}</span> })}
            {button(Text::RankUp, LuChevronUp, "row-up", Callback::new(move |()| shift(-1)))}
            {button(Text::RankDown, LuChevronDown, "row-down", Callback::new(move |()| shift(1)))}
            {button(Text::FileRemove, LuX, "remove-row", Callback::new(move |()| rows.remove(key)))}
        </div>
    }
    .into_any();
    let parts = if is_plain { [cells(rows, key), head] } else { [head, cells(rows, key)] };
    view! { <div class="ap-list-row" role="group" aria-label=name data-plain=is_plain node_ref=node_ref on:keydown=on_key>{parts}</div> }
}

/// It stands where the row was.
#[component]
fn Removed(rows: Rows, key: usize) -> impl IntoView {
    let (field, node_ref) = (rows.field, NodeRef::new());
    rows.takes_focus(key).then(|| focus::after_render(node_ref));
    let number = rows.last_removed_place().unwrap_or_default() + 1;
    view! {
        <div class="ap-list-removed">
            <span id=field.id("removed")>{field.say(Text::RowRemoved.with("number", number))}</span>
            <Button emphasis=Emphasis::Quiet icon=LuUndo2 label=field.say(Text::Undo) ignores_double_click=true node_ref on_press=move || rows.undo() attr:aria-describedby=field.id("removed") />
        </div>
    }
}
