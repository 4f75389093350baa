use icondata_lu::{LuCircleAlert, LuCircleCheck, LuInfo, LuTriangleAlert};
use leptos::prelude::*;

use super::{block, icon, tag};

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
        let title = tag("strong", "ap-notice-title").text(&self.title);
        tag("div", "ap-notice")
            .with("data-tone", tone)
            .with("role", role)
            .with("tabindex", "-1")
            .holding(vec![icon(symbol), title, block("ap-notice-body", self.body)])
    }
}
