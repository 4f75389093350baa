use icondata_lu::{LuCircleAlert, LuCircleCheck, LuInfo, LuTriangleAlert};
use leptos::html::Div;
use leptos::prelude::*;

use super::icon::Icon;

/// What kind of news a notice has. It decides its colour, its icon and its role.
#[derive(Clone, Copy)]
pub enum Tone {
    /// Something has worked.
    Success,
    /// Nothing needs doing.
    Info,
    /// Something needs a look.
    Warning,
    /// Something has failed.
    Danger,
}

/// Tells the person how things stand. It can take focus, so that it is read out and scrolled to.
#[component]
pub fn Notice(
    tone: Tone,
    title: String,
    #[prop(optional)] node_ref: NodeRef<Div>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (tone, role, icon) = match tone {
        Tone::Success => ("success", "status", LuCircleCheck),
        Tone::Info => ("info", "status", LuInfo),
        Tone::Warning => ("warning", "alert", LuTriangleAlert),
        Tone::Danger => ("danger", "alert", LuCircleAlert),
    };
    view! {
        <div class="ap-notice" data-tone=tone role=role tabindex="-1" node_ref=node_ref>
            <Icon icon />
            <strong class="ap-notice-title">{title}</strong>
            <div class="ap-notice-body">{children.map(|children| children())}</div>
        </div>
    }
    .into_any()
}
