//! Deny, Always allow and Allow, and the box for a reason.

use askpanel_core::form::Input;
use askpanel_core::permission::{Covered, Grant};
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, TextArea, live_text, use_locale};
use leptos::prelude::*;

use super::PermissionFlow;
use crate::panel::ask::Errors;

impl PermissionFlow {
    /// No agent takes words with an Allow, and they must not vanish. It is tracked.
    fn has_reason(self) -> bool {
        self.reason.with_input(|input| !input.is_blank())
    }
}

#[component]
pub(super) fn Reason(flow: PermissionFlow) -> impl IntoView {
    let (field, node_ref) = (flow.reason, NodeRef::new());
    field.type_into(node_ref);
    view! {
        <div>
            <TextArea
                node_ref
                value=move || field.with_input(|input| input.text().to_owned())
                on_input=move |text| field.set_input(Input::Text(text))
                attr:rows="1"
                attr:aria-label=field.say(Text::DenyReason)
                attr:placeholder=field.say(Text::DenyReason)
            />
            <div class="ap-hint" role="status">{live_text(move || flow.has_reason().then(|| field.say(Text::ReasonNeedsDeny)))}</div>
            <Errors field />
        </div>
    }
}

#[component]
pub(super) fn Verdicts(flow: PermissionFlow) -> impl IntoView {
    let round = flow.round;
    let button = move |label: Text, emphasis, action| {
        let (allows, is_always) = (label != Text::Deny, label == Text::AlwaysAllow);
        // The grants were made for the call as it came.
        let disabled = move || {
            round.phase().is_sending() || (allows && flow.has_reason()) || (is_always && flow.is_corrected())
        };
        let send = move || {
            if !untrack(disabled) {
                flow.always.iter().for_each(|always| always.set_input(Input::Flag(is_always)));
                flow.verdict.set_input(Input::Flag(allows));
                round.submit();
            }
        };
        let described_by = flow.always.filter(|_| is_always).map(|always| always.id("help"));
        let label = flow.verdict.say(label);
        view! { <Button emphasis action label disabled ignores_double_click=true on_press=send attr:aria-describedby=described_by /> }.into_any()
    };
    view! {
        {button(Text::Deny, Emphasis::Normal, "deny")}
        {flow.always.map(|_| button(Text::AlwaysAllow, Emphasis::Normal, "always-allow"))}
        {button(Text::Allow, Emphasis::Primary, "allow")}
    }
}

/// Exactly what "Always allow" has the agent keep.
#[component]
pub(super) fn Grants(flow: PermissionFlow) -> impl IntoView {
    let (always, locale) = (flow.always?, use_locale());
    let grant = |grant: &Grant| {
        let covers = grant.covers.describe(|message| locale.say(message));
        let class = matches!(grant.covers, Covered::Rule(_)).then_some("ap-permission-rule");
        view! { <li><bdi class=class>{covers}</bdi>" · "{locale.say(grant.scope.to_text())}</li> }
    };
    let grants = flow.permission.read_value().grants.iter().map(grant).collect_view();
    Some(view! {
        <div class="ap-permission-grants" id=always.id("help")>{locale.say(Text::GrantsIntro)}<ul>{grants}</ul></div>
    })
}
