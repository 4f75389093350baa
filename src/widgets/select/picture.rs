use askpanel_core::kinds::SelectSpec;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, timer};
use askpanel_ui::{Button, Emphasis};
use icondata_lu::LuMaximize2;
use leptos::prelude::*;

use super::option::{OptionRow, label};
use crate::state::Field;

/// An option with a picture. The larger view opens in place, as a dialog may be off screen in a tall frame.
#[component]
pub(super) fn PicturedRow(field: Field, spec: StoredValue<SelectSpec>, position: usize) -> impl IntoView {
    let name = label(field, &spec.read_value().options[position]);
    let (is_large, node_ref) = (RwSignal::new(false), NodeRef::<leptos::html::Div>::new());
    let toggle = move || {
        is_large.set(!is_large.get());
        timer::after_render(move || {
            focus::element_of(node_ref).iter().for_each(|option| focus::reveal(option))
        });
    };
    view! {
        <div class="ap-pictured" data-large=move || is_large.get() node_ref=node_ref>
            <OptionRow field spec position />
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuMaximize2
                label=field.say(Text::Enlarge.with("label", name))
                pressed=is_large
                on_press=toggle
            />
        </div>
    }
    .into_any()
}
