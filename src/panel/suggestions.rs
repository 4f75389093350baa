//! One button for all of the agent's guesses.

use askpanel_core::form::Input;
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, When, live_text, use_locale};
use icondata_lu::LuSparkles;
use leptos::prelude::*;

use crate::state::{Field, Round, use_round};

/// What taking a guess did to an ask.
struct Taken {
    field: Field,
    before: Input,
    after: Input,
}

fn guesses(round: Round) -> Vec<(usize, Input)> {
    let set = round.ask_set();
    let guess = |position: usize| {
        let (field, ask) = (round.field_at(position), &set.asks()[position]);
        let guess = field.suggestion().filter(|_| !ask.kind.needs_explicit_answer())?;
        Some((position, field.widget_for(ask).as_entered(field, guess)?))
    };
    (0..round.ask_count()).filter_map(guess).collect()
}

/// It shows where there is more to take than one ask's own button would.
#[component]
pub(super) fn Suggestions() -> impl IntoView {
    let round = use_round();
    let guesses = Memo::new(move |_| guesses(round));
    let is_of_use = move || matches!(guesses.read()[..], [_, _, ..] | [(_, Input::Cells(_))]);
    view! { <When holds=is_of_use><Offer guesses /></When> }.into_any()
}

#[component]
fn Offer(guesses: Memo<Vec<(usize, Input)>>) -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    // For each guess, how many answers it would add.
    let gaps = Memo::new(move |_| {
        round.with_form(|form| {
            guesses.read().iter().map(|(position, guess)| form.gaps_for(*position, guess)).collect::<Vec<_>>()
        })
    });
    let count = move || gaps.read().iter().sum::<usize>();
    let (taken, taken_count) = (StoredValue::new(Vec::new()), RwSignal::new(0));
    let take = move || {
        // Those in branches that this opens were not counted, and wait for another press.
        let (open, count) =
            (guesses.get().into_iter().zip(gaps.get()).filter(|(_, gaps)| *gaps > 0), count());
        let mut inputs = Vec::new();
        for ((position, guess), _) in open {
            let (field, before) =
                (round.field_at(position), round.field_at(position).entry_untracked().input);
            inputs.push((field, before.filled_from(&guess)));
            taken.write_value().push(Taken { field, after: before.filled_from(&guess), before });
        }
        round.set_inputs(inputs);
        *taken_count.write() += count;
    };
    let undo = move || {
        let revert =
            |Taken { field, before, after }| (field, field.entry_untracked().input.reverted(&before, &after));
        round.set_inputs(std::mem::take(&mut *taken.write_value()).into_iter().map(revert).collect());
        taken_count.set(0);
    };
    view! {
        <div class="ap-suggestions">
            <Button
                icon=LuSparkles
                action="suggestions"
                ignores_double_click=true
                label=move || locale.say(Text::UseSuggestions.with("count", count()))
                disabled=move || count() == 0
                on_press=take
            />
            <span class="ap-unseen" role="status">
                {live_text(move || (taken_count.get() > 0).then(|| locale.say(Text::SuggestionsUsed.with("count", taken_count.get()))))}
            </span>
            <Button emphasis=Emphasis::Quiet label=locale.say(Text::Undo) disabled=move || taken_count.get() == 0 on_press=undo />
        </div>
    }
    .into_any()
}
