use askpanel_core::strings::Text;
use askpanel_ui::{Button, Icon};
use icondata_lu::LuSparkles;
use leptos::prelude::*;

use crate::state::Field;

/// The agent's guess, if it has one. It is no answer until the person takes it. A matrix marks its own.
pub(super) fn suggestion(field: Field) -> Option<AnyView> {
    let (value, guess) = field.with_ask(|ask| {
        let widget = field.widget_for(ask);
        let guess = widget.as_entered(field, field.suggestion().filter(|guess| guess.rows().is_empty())?)?;
        Some((widget.show_value(field, &guess), StoredValue::new(guess)))
    })?;
    // One press must not replace many rows.
    let is_taken = move || {
        field.with_entry(|entry| {
            (entry.mark.is_none() && entry.input == *guess.read_value())
                || (!entry.input.list().is_empty() && entry.has_input())
        })
    };
    let suggestion = view! {
        <div class="ap-suggestion">
            <Icon icon=LuSparkles />
            <div class="ap-suggested" id=field.id("guess")>
                <span class="ap-muted">{field.say(Text::Suggested)}</span>
                {value}
            </div>
            <Button
                label=field.say(Text::UseSuggestion)
                disabled=is_taken
                on_press=move || _ = (!is_taken()).then(|| field.set_input(guess.get_value()))
                attr:aria-describedby=field.id("guess")
            />
        </div>
    };
    Some(suggestion.into_any())
}
