//! Quick mode for a lone ask: its choices send themselves, and everything else is behind one control.

use std::sync::Arc;

use askpanel_core::Mode;
use askpanel_core::form::{Edit, Mark};
use askpanel_core::strings::Text;
use askpanel_ui::browser::focus;
use askpanel_ui::{Button, Emphasis, When, effect};
use icondata_lu::LuEllipsis;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::ask::{Errors, Note, question};
use super::flow::Flow;
use crate::parts::{Addition, Part};
use crate::state::{Field, Round};
use crate::widgets::quick;

/// The mode `quick`.
pub const QUICK: Part =
    Part { css: &[include_str!("quick.css")], adds: &[Addition::Flow(Mode::Quick, flow)] };

fn flow(round: Round) -> Option<Arc<dyn Flow>> {
    round.sends_on_click().then(|| Arc::new(QuickFlow(round.field_at(0))) as _)
}

struct QuickFlow(Field);

impl Flow for QuickFlow {
    fn asks(&self) -> AnyView {
        view! { <QuickAsk field=self.0 /> }.into_any()
    }

    fn buttons(&self) -> Option<AnyView> {
        None
    }

    /// Its controls are buttons, which have their own keys.
    fn press(&self, _: &KeyboardEvent) -> bool {
        false
    }

    fn go_to_ask(&self, _: Field) {
        focus::after_render(self.0.round().landmarks().form);
    }
}

#[component]
fn QuickAsk(field: Field) -> impl IntoView {
    // A note that will be sent stays in view, also one that comes with earlier answers.
    let has_note = Memo::new(move |_| field.with_entry(|entry| !entry.note.is_empty()));
    let is_open = RwSignal::new(has_note.get_untracked());
    effect(move || {
        if has_note.get() {
            is_open.set(true);
        }
    });
    let has_notes = field.round().capabilities().notes;
    view! {
        <div
            class="ap-ask ap-quick"
            part="ask"
            role="group"
            aria-labelledby=field.id("prompt")
            aria-describedby=field.described_by()
            data-ask-id=field.with_ask(|ask| ask.id.clone())
        >
            {question(field)}
            <div class="ap-control">{field.with_ask(|ask| quick::control(field, ask))}</div>
            <Errors field />
            <Button
                emphasis=Emphasis::IconOnly
                action="more"
                icon=LuEllipsis
                label=field.say(if has_notes { Text::MoreWays } else { Text::Details })
                expanded=is_open
                node_ref=field.round().landmarks().decline
                on_press=move || is_open.set(has_note.get() || !is_open.get())
            />
            <When holds=move || is_open.get()><OtherWays field /></When>
        </div>
    }
}

/// With no Submit, Skip and Later send too.
#[component]
fn OtherWays(field: Field) -> impl IntoView {
    let (round, is_required) = (field.round(), field.with_ask(|ask| ask.required));
    let carries = round.capabilities();
    let disabled = move || round.phase().is_streaming();
    let put_off = move || {
        if field.with_entry(|entry| entry.mark != Some(Mark::Later)) {
            field.edit(Edit::Toggle(Mark::Later));
        }
        round.submit();
    };
    let later = (carries.deferring && !is_required)
        .then(|| view! { <Button emphasis=Emphasis::Quiet label=field.say(Text::Later) disabled on_press=put_off /> });
    let refusal = field.say(if carries.skipping_required { Text::Skip } else { Text::Decline });
    view! {
        {carries.notes.then(|| view! { <Note field node_ref=NodeRef::new() /> })}
        <div class="ap-actions">
            <Button emphasis=Emphasis::Quiet label=refusal disabled on_press=move || round.decline_all() />
            {later}
        </div>
    }
}
