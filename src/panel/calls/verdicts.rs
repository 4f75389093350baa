//! The buttons that decide a call, and the box for words that go with a decision.

use askpanel_core::call::{Verdict, VerdictKind};
use askpanel_core::form::Input;
use askpanel_core::strings::Text;
use askpanel_ui::browser::focus;
use askpanel_ui::{Button, Emphasis, TextArea, live_text};
use leptos::prelude::*;

use super::ShownCall;
use crate::panel::ask::Errors;
use crate::panel::footer::Submit;
use crate::state::{Field, Round};

impl ShownCall {
    fn input_for(self, verdict: &Verdict) -> Input {
        self.verdict().with_ask(|ask| ask.input_for(&verdict.value)).unwrap_or_default()
    }

    /// These two are tracked.
    fn is_decided(self) -> bool {
        self.verdict().with_input(|input| !input.is_blank())
    }

    fn has_note(self) -> bool {
        self.note().is_some_and(|note| note.with_input(|input| !input.is_blank()))
    }

    pub(super) fn name_of(self, verdict: &Verdict, is_made: bool) -> String {
        verdict
            .name
            .clone()
            .unwrap_or_else(|| self.verdict().say(verdict.kind.to_texts()[usize::from(is_made)]))
    }
}

/// For a lone call each sends, and the yes that grants least comes last. Among several, each only chooses.
#[component]
pub(super) fn Verdicts(call: ShownCall) -> impl IntoView {
    let (round, field, first) = (call.round, call.verdict(), NodeRef::new());
    field.on_focus_request(move |_| focus::now(focus::element_of(first)));
    let button = move |(at, verdict): (usize, Verdict)| {
        let (label, input) = (call.name_of(&verdict, false), StoredValue::new(call.input_for(&verdict)));
        let node_ref = if at == 0 { first } else { NodeRef::new() };
        if !call.is_lone() {
            let is_chosen = move || field.with_input(|chosen| *chosen == *input.read_value());
            let toggle = move || field.set_input(if is_chosen() { Input::Empty } else { input.get_value() });
            return view! { <Button label node_ref pressed=is_chosen on_press=toggle /> }.into_any();
        }
        // Words that the reply has no place for must not vanish.
        let disabled = move || round.phase().is_sending() || (!verdict.takes_note && call.has_note());
        let send = move || {
            if !untrack(disabled) {
                field.set_input(input.get_value());
                round.submit();
            }
        };
        let emphasis = if at == 0 && verdict.kind.approves() { Emphasis::Primary } else { Emphasis::Normal };
        view! { <Button emphasis label node_ref disabled ignores_double_click=true on_press=send /> }
            .into_any()
    };
    let mut buttons =
        Vec::from_iter(call.with(|call| call.verdicts.clone()).into_iter().enumerate().map(button));
    call.is_lone().then(|| buttons.reverse());
    buttons
}

#[component]
pub(super) fn Note(call: ShownCall, field: Field) -> impl IntoView {
    let node_ref = NodeRef::new();
    field.type_into(node_ref);
    let is_in_the_way =
        move || call.is_lone() && call.has_note() && field.with_ask(|ask| ask.is_conditional());
    view! {
        <div hidden=move || !call.is_lone() && field.is_hidden()>
            <TextArea
                node_ref
                value=move || field.with_input(|input| input.text().to_owned())
                on_input=move |text| field.set_input(Input::Text(text))
                attr:rows="1"
                attr:aria-label=field.prompt()
                attr:placeholder=field.prompt()
                attr:aria-describedby=field.id("error")
            />
            <div class="ap-hint" role="status">{live_text(move || is_in_the_way().then(|| field.say(Text::ReasonNeedsDeny)))}</div>
            <Errors field />
        </div>
    }
}

/// The footer of several calls: how many are decided, a way to decide the rest at once, and Submit.
#[component]
pub(super) fn Rest(round: Round) -> impl IntoView {
    let (locale, total) = (round.locale(), round.ask_set().calls().len());
    let done = Memo::new(move |_| ShownCall::all(round).filter(|call| call.is_decided()).count());
    let button = move |kind: VerdictKind, label: Text| {
        let open = move || {
            // Words beside an undecided call may be the reason for a denial, such as one from before a restart.
            let is_held = |call: &ShownCall| kind == VerdictKind::Allow && call.has_note();
            let open = ShownCall::all(round).filter(|call| !call.is_decided() && !is_held(call));
            let choice = |call: ShownCall| {
                let verdict =
                    call.with(|call| call.verdicts.iter().find(|verdict| verdict.kind == kind).cloned())?;
                Some((call.verdict(), call.input_for(&verdict)))
            };
            Vec::from_iter(open.filter_map(choice))
        };
        view! { <Button emphasis=Emphasis::Quiet label=locale.say(label) disabled=move || open().is_empty() on_press=move || round.set_inputs(open()) /> }
    };
    view! {
        <span class="ap-decided">{live_text(move || locale.say(Text::HunksDecided.with("done", done.get()).with("total", total)))}</span>
        {button(VerdictKind::Deny, Text::DenyRest)}
        {button(VerdictKind::Allow, Text::AllowRest)}
        <Submit />
    }
}
