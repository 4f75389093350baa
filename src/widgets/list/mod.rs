mod row;
mod rows;

use askpanel_core::Ask;
use askpanel_core::form::{Entry, Input, Row};
use askpanel_core::kinds::ListSpec;
use askpanel_core::strings::{Message, Text};
use askpanel_ui::browser::focus;
use askpanel_ui::{Button, LongList, RequestText, live_text};
use icondata_lu::LuPlus;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use self::rows::Rows;
use super::widget::{Interaction, Widget, widget_of_type};
use crate::parts::Part;
use crate::state::{Field, FocusRequest};

/// An `ask_list`.
pub const LIST: Part = Part { css: &[include_str!("list.css")], adds: widget_of_type!(List(ListSpec)) };

/// Where answering goes on: the innermost field with a fault, or else the first control.
const STARTS: [&str; 3] = [
    ":scope [data-status=invalid]:not([hidden], :has([data-status=invalid])) :is(input, textarea, button)",
    "input, textarea",
    "[data-action=add-row]",
];

impl Widget for ListSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <List rows=Rows::follow(field, self.clone()) /> }.into_any()
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        let is_plain = self.items.asks().len() == 1 && !self.is_group();
        let cell = |(ask, entry): (&Ask, &Entry)| {
            let name = ask.own_prompt().map_or_else(|| ask.prompt.clone(), |own| field.say(own));
            let value = field.widget_for(ask).show_value(field, &entry.input);
            view! { <div><RequestText class="ap-muted" text=(!is_plain).then_some(name) />{value}</div> }
                .into_any()
        };
        let row = |row: &Row| {
            let entered =
                row.form().shown_entries().filter(|(_, entry)| entry.has_input() && entry.mark.is_none());
            view! { <div class="ap-list-value">{entered.map(cell).collect_view()}</div> }.into_any()
        };
        match input.list() {
            [] => view! { <span class="ap-value">{field.say(Text::NoRows)}</span> }.into_any(),
            rows => {
                view! { <div class="ap-list-values">{rows.iter().map(row).collect_view()}</div> }.into_any()
            }
        }
    }

    fn interaction(&self) -> Interaction {
        Interaction::Direct
    }

    /// The field says for itself what is wrong with it.
    fn reword(&self, _field: Field, fault: Message) -> Message {
        if fault.text == Text::FieldFault { Text::FieldsUnfinished.into() } else { fault }
    }
}

#[component]
fn List(rows: Rows) -> impl IntoView {
    let field = rows.field;
    field.on_focus_request(move |request| {
        let find = |selector| focus::element_of(field.control())?.query_selector(selector).ok()?;
        request == FocusRequest::Start
            && focus::now(STARTS.into_iter().find_map(find).map(JsCast::unchecked_into))
    });
    let (is_group, min, max) = rows.spec.with_value(|spec| (spec.is_group(), spec.min, spec.max));
    if is_group {
        return view! { <div class="ap-list ap-list-group"><LongList keys=rows.keys item=move |key| row::cells(rows, key) /></div> }.into_any();
    }
    let none = (min == 0).then(|| {
        let is_none = move || field.with_input(|input| *input == Input::List(Vec::new()));
        let toggle = move || field.set_input(if is_none() { Input::Empty } else { Input::List(Vec::new()) });
        view! { <Button label=field.say(Text::NoRows) pressed=is_none on_press=toggle attr:hidden=move || { rows.count.get() > 0 } /> }
    });
    let bound = move || match rows.count.get() {
        count if count >= max => Some(field.say(Text::RowsAtMost.with("max", max))),
        count => (count < min && min > 1).then(|| field.say(Text::RowsAtLeast.with("min", min))),
    };
    view! {
        <div class="ap-list" data-long=move || { rows.count.get() > rows::MOST_LAID_OUT }>
            <LongList keys=rows.keys item=move |key| row::row_or_undo(rows, key) />
        </div>
        <div class="ap-row ap-list-end">
            <Button icon=LuPlus action="add-row" label=field.say(Text::AddRow) disabled=move || { rows.count.get() >= max } on_press=move || rows.add() />
            {none}
            <span class="ap-hint" id=field.id("hint")>{live_text(bound)}</span>
        </div>
        <span class="ap-unseen" role="status">{live_text(move || rows.announcement.get())}</span>
    }
    .into_any()
}
