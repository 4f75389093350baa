use askpanel_core::strings::Message;
use leptos::prelude::*;

use crate::state::Field;

/// The line under a control that says what is expected. A screen reader reads it after the prompt.
#[component]
pub(super) fn Hint(
    field: Field,
    /// They give way to an error, which repeats them.
    #[prop(optional_no_strip)]
    bounds: Option<Message>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="ap-hint" id=field.id("hint")>
            {bounds.map(|bounds| view! { <span class="ap-bounds">{field.say(bounds)}</span> })}
            {children.map(|children| children())}
        </div>
    }
    .into_any()
}
