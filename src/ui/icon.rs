//! Icons, from Lucide.

use icondata_core::Icon;
use icondata_lu as lucide;
use leptos::prelude::*;

use super::{request_text, tag};

/// The icons that a request can name.
static NAMED: &[(&str, Icon)] = &[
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

pub(crate) fn icon(icon: Icon) -> AnyView {
    let svg = tag("svg", "ap-icon").with("viewBox", "0 0 24 24").with("aria-hidden", "true");
    // The only markup that the panel sets, and it is a constant of the icon package.
    svg.element::<web_sys::Element>().set_inner_html(icon.data);
    svg.view()
}

/// The icon of that name. Any other name, such as an emoji, shows as text.
pub(crate) fn named_icon(name: &str) -> AnyView {
    let known = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let content = known.map_or_else(|| request_text("ap-icon-text", Some(name)), |(_, known)| icon(known));
    tag("span", "ap-option-icon").with("aria-hidden", "true").holding(vec![content])
}
