//! Icons, from Lucide.

use icondata_lu as lucide;
use leptos::prelude::*;

use super::inert::inert_copy;
use super::request_text::RequestText;

/// The icons that a request can name.
static NAMED: &[(&str, icondata_core::Icon)] = &[
    ("bell", lucide::LuBell),
    ("bolt", lucide::LuZap),
    ("bug", lucide::LuBug),
    ("calendar", lucide::LuCalendar),
    ("check", lucide::LuCheck),
    ("clock", lucide::LuClock),
    ("cloud", lucide::LuCloud),
    ("code", lucide::LuCode),
    ("database", lucide::LuDatabase),
    ("file", lucide::LuFile),
    ("flag", lucide::LuFlag),
    ("globe", lucide::LuGlobe),
    ("heart", lucide::LuHeart),
    ("info", lucide::LuInfo),
    ("leaf", lucide::LuLeaf),
    ("lock", lucide::LuLock),
    ("mail", lucide::LuMail),
    ("rocket", lucide::LuRocket),
    ("shield", lucide::LuShield),
    ("sparkles", lucide::LuSparkles),
    ("star", lucide::LuStar),
    ("terminal", lucide::LuTerminal),
    ("user", lucide::LuUser),
    ("warning", lucide::LuTriangleAlert),
    ("x", lucide::LuX),
];

/// An icon that decorates a text, and so is hidden from screen readers.
#[component]
pub fn Icon(
    /// One of `icondata_lu`.
    icon: icondata_core::Icon,
) -> impl IntoView {
    // The only markup that the panel sets, and it is a constant of the icon package.
    inert_copy(
        icon.data,
        view! { <svg class="ap-icon" viewBox="0 0 24 24" aria-hidden="true" inner_html=icon.data></svg> },
    )
}

/// The icon of that name. Any other name, such as an emoji, shows as text.
#[component]
pub fn NamedIcon(name: String) -> impl IntoView {
    let content = match NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
        Some(&(_, icon)) => view! { <Icon icon /> }.into_any(),
        None => view! { <RequestText class="ap-icon-text" text=name /> }.into_any(),
    };
    view! { <span class="ap-option-icon" aria-hidden="true">{content}</span> }.into_any()
}
