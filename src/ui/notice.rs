use icondata_lu::{LuCircleAlert, LuCircleCheck, LuInfo, LuTriangleAlert};
use leptos::prelude::*;

use super::{block, icon};

#[derive(Clone, Copy)]
pub(crate) enum Tone {
    Success,
    Info,
    Warning,
    Danger,
}

/// Tells the person how things stand. It can take focus, so that it is read out and scrolled to.
pub(crate) struct Notice {
    pub(crate) tone: Tone,
    pub(crate) title: String,
    pub(crate) body: Vec<AnyView>,
}

impl Notice {
    pub(crate) fn view(self) -> AnyView {
        let (tone, role, symbol) = match self.tone {
            Tone::Success => ("success", "status", LuCircleCheck),
            Tone::Info => ("info", "status", LuInfo),
            Tone::Warning => ("warning", "alert", LuTriangleAlert),
            Tone::Danger => ("danger", "alert", LuCircleAlert),
        };
        view! {
            <div class="ap-notice" data-tone=tone role=role tabindex="-1">
                {icon(symbol)}
                <strong class="ap-notice-title">{self.title}</strong>
                {block("ap-notice-body", self.body)}
            </div>
        }
        .into_any()
    }
}
