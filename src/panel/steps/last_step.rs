//! The last step: what would be sent, with a way back to each ask.

use askpanel_core::form::{Entry, Mark, Outcome};
use askpanel_core::strings::Text;
use askpanel_ui::{LongList, RequestText, use_locale};
use leptos::prelude::*;

use super::navigation::Steps;
use crate::panel::ask::word_fault;
use crate::panel::flow::AskLink;
use crate::state::Field;

#[component]
pub(super) fn ReviewStep(steps: Steps) -> impl IntoView {
    let row = move |position| {
        let field = steps.round.field_at(position);
        view! {
            <div class="ap-summary-row">
                <dt><AskLink field /></dt>
                // The notice below may skip asks while this shows.
                {move || view! { <Entered field entry=field.with_entry(Entry::clone) /> }.into_any()}
            </div>
        }
        .into_any()
    };
    view! {
        <div class="ap-step-review">
            <div class="ap-prompt" tabindex="-1" node_ref=steps.landing>{use_locale().say(Text::Review)}</div>
            <dl class="ap-summary"><LongList keys=move || steps.round.shown_positions() item=row /></dl>
        </div>
    }
    .into_any()
}

#[component]
fn Entered(field: Field, entry: Entry) -> impl IntoView {
    let words = |class: &'static str, text: String| view! { <span class=class>{text}</span> }.into_any();
    let value = match entry.outcome {
        Outcome::Answered(_) if field.with_ask(|ask| ask.is_secret()) => {
            words("ap-muted", field.say(Text::SecretHidden))
        }
        Outcome::Answered(_) => field.with_ask(|ask| field.widget_for(ask).show_value(field, &entry.input)),
        Outcome::Invalid(fault) => words("ap-error", word_fault(field, fault)),
        Outcome::Marked(Mark::Later) => words("ap-muted", field.say(Text::Deferred)),
        Outcome::Marked(Mark::Skip) => words("ap-muted", field.say(Text::Declined)),
        Outcome::Marked(Mark::Remove) => words("ap-muted", field.say(Text::ArgumentRemoved)),
        Outcome::Open if field.with_ask(|ask| ask.is_tool_argument()) => {
            words("ap-muted", field.say(Text::Unchanged))
        }
        Outcome::Open => words("ap-muted", field.say(Text::NotAnswered)),
    };
    view! { <dd>{value}<RequestText class="ap-summary-note" text=entry.note.trim().to_owned() /></dd> }
        .into_any()
}
