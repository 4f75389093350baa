//! A button that opens a list below it.

use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Element;

use super::button::{Button, Emphasis, Label};
use crate::When;
use crate::browser::{focus, keys, timer};

const STOPS: &str = "input, button";

#[component]
pub fn Menu(
    is_open: RwSignal<bool>,
    icon: icondata_core::Icon,
    action: &'static str,
    #[prop(into)] label: Label,
    #[prop(optional)] emphasis: Emphasis,
    children: ChildrenFn,
) -> impl IntoView {
    let (menu, list, opener) = (NodeRef::<Div>::new(), NodeRef::<Div>::new(), NodeRef::new());
    let is_touched = StoredValue::new(false);
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            _ if !is_open.get() || keys::is_composing(&event) => return,
            "Escape" => {
                is_open.set(false);
                focus::after_render(opener);
            }
            "ArrowDown" => step(menu, 1),
            "ArrowUp" => step(menu, -1),
            "Enter" if keys::is_on(&event, "input") => {
                stops(list).get(1).into_iter().for_each(|first| first.click())
            }
            // A letter is for its field, and never a shortcut of what is behind it.
            letter if letter.chars().count() == 1 && letter != " " && !keys::has_command(&event) => {
                event.stop_propagation();
                return stops(list)
                    .first()
                    .filter(|first| first.local_name() == "input")
                    .into_iter()
                    .for_each(focus::in_place);
            }
            _ => return,
        }
        event.prevent_default();
    };
    let on_leave = move |event: FocusEvent| {
        let Some(menu) = focus::element_of(menu) else { return };
        let stays_inside = menu.contains(event.related_target().as_ref().map(JsCast::unchecked_ref));
        // Safari gives a clicked button no focus, so focus leaves while the pointer is still down.
        if !stays_inside && !menu.matches(":hover").unwrap_or(false) {
            is_open.set(false);
        }
    };
    // A key may have opened it from anywhere. On a touch screen, a field with focus would bring up the keyboard.
    let take_focus = move || {
        let is_touched = is_touched.try_get_value() == Some(true);
        let field = stops(list)
            .into_iter()
            .next()
            .filter(|first| first.local_name() == "input" && (!is_touched || action == "search"));
        focus::now(field.or(focus::element_of(opener)));
    };
    let content = move || {
        timer::after_render(take_focus);
        view! { <div class="ap-jump-list" node_ref=list>{children()}</div> }
    };
    view! {
        <div node_ref=menu on:keydown=on_key on:focusout=on_leave on:pointerdown=move |event| is_touched.set_value(event.pointer_type() == "touch")>
            <Button icon action label emphasis expanded=is_open node_ref=opener on_press=move || is_open.set(!is_open.get()) />
            <When holds=move || is_open.get()>{content()}</When>
        </div>
    }
    .into_any()
}

/// A line of a menu.
#[component]
pub fn MenuItem(
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional)] depth: usize,
    children: Children,
) -> impl IntoView {
    view! {
        <button type="button" class="ap-button" style=("--ap-depth", depth.to_string()) on:click=move |_| on_press.run(())>
            {children()}
        </button>
    }
    .into_any()
}

fn stops(scope: NodeRef<Div>) -> Vec<web_sys::HtmlElement> {
    let Some(all) = focus::element_of(scope).and_then(|scope| scope.query_selector_all(STOPS).ok()) else {
        return Vec::new();
    };
    (0..all.length()).filter_map(|at| all.item(at)).map(JsCast::unchecked_into).collect()
}

fn step(menu: NodeRef<Div>, by: isize) {
    let stops = stops(menu);
    let from = stops.iter().position(|stop| focus::is_on(stop as &Element)).unwrap_or(0);
    focus::now(stops.get(from.saturating_add_signed(by)).cloned());
}
