//! Words, and the marks and links among them.

use std::ops::Range;

use askpanel_core::conversion::is_web_address;
use askpanel_core::strings::Text;
use askpanel_diff::reveal;
use askpanel_markdown::{Kind, Node, Targets};
use icondata_lu::{LuEyeOff, LuImage, LuSquare, LuSquareCheck};
use leptos::html::custom;
use leptos::prelude::*;

use super::picture::Picture;
use super::{Painter, Rendering, element, marked};
use crate::{Button, Emphasis, Icon, SYNTAX_CLASSES, use_locale};

/// A longer address of a file is cut, as it is more likely the bytes of one.
const MOST_PATH_CHARACTERS: usize = 200;

impl Painter<'_> {
    pub(super) fn all(self, nodes: &[Node]) -> Vec<AnyView> {
        let runs = nodes.chunk_by(|one, next| one.revised == next.revised);
        runs.flat_map(|run| marked(run[0].revised, run.iter().flat_map(|node| self.one(node)).collect()))
            .collect()
    }

    fn one(self, node: &Node) -> Vec<AnyView> {
        let inner = || self.all(&node.children);
        vec![match &node.kind {
            Kind::Text(text) => return self.text(node, text, &[]),
            Kind::Link(address) => return self.link(node, address),
            Kind::Strong => element("strong", inner()),
            Kind::Emphasis => element("em", inner()),
            Kind::Struck => element("s", inner()),
            Kind::CodeSpan => element("code", inner()),
            Kind::Html => view! { <span class="ap-md-html">{inner()}</span> }.into_any(),
            Kind::Key => element("kbd", inner()),
            Kind::Subscript => element("sub", inner()),
            Kind::Superscript => element("sup", inner()),
            Kind::Break => view! { <br /> }.into_any(),
            Kind::Math { is_display } => {
                view! { <span class="ap-math" dir="ltr" data-display=*is_display>{inner()}</span> }.into_any()
            }
            Kind::Image(address) => self.image(node, address),
            Kind::Checkbox(is_done) => {
                let (icon, name) =
                    if *is_done { (LuSquareCheck, Text::TaskDone) } else { (LuSquare, Text::TaskOpen) };
                view! { <span class="ap-task" role="img" aria-label=use_locale().say(name)><Icon icon /></span> }.into_any()
            }
            Kind::FootnoteReference(label) => {
                let number = self
                    .rendering
                    .0
                    .targets
                    .footnote_number(label)
                    .map_or_else(|| label.clone(), |number| number.to_string());
                let text = vec![format!("[{number}]").into_any()];
                element(
                    "sup",
                    if self.is_in_link {
                        text
                    } else {
                        self.rendering.link_within(&Targets::footnote(label), None, text)
                    },
                )
            }
            Kind::Comment if !self.is_in_link => view! { <HiddenComment text=inner() /> }.into_any(),
            _ => return inner(),
        }]
    }

    /// A text in runs, each of one syntax colour, and highlighted or not. `colors` has one for each byte, or none.
    pub(super) fn text(self, node: &Node, text: &str, colors: &[u8]) -> Vec<AnyView> {
        let has_place = self.rendering.0.is_page && !node.range.is_empty();
        let is_as_written = text.len() == node.range.len();
        let place_of = |at: usize| node.range.start + if is_as_written { at } else { 0 };
        let near = |highlight: &&Range<usize>| {
            has_place && highlight.start < node.range.end && node.range.start < highlight.end
        };
        let highlights = Vec::from_iter(self.highlights.iter().filter(near));
        let look_at = |at: usize| {
            (
                colors.get(at).copied().unwrap_or(0),
                highlights.iter().any(|highlight| highlight.contains(&place_of(at))),
            )
        };
        let (mut views, mut start) = (Vec::new(), 0);
        while start < text.len() {
            let look @ (color, is_highlighted) = look_at(start);
            let differs = |at: &usize| text.is_char_boundary(*at) && look_at(*at) != look;
            let is_even = colors.is_empty() && highlights.is_empty();
            let end = (start + 1..text.len()).take_while(|_| !is_even).find(differs).unwrap_or(text.len());
            let (run, class) = (
                text[start..end].to_owned(),
                SYNTAX_CLASSES.get(usize::from(color)).copied().filter(|_| color > 0),
            );
            views.push(match has_place || class.is_some() {
                false => run.into_any(),
                true => custom(if is_highlighted { "mark" } else { "span" })
                    .attr("class", class)
                    .attr("data-at", has_place.then(|| place_of(start)))
                    .attr("data-end", (has_place && !is_as_written).then_some(node.range.end))
                    .child(run)
                    .into_any(),
            });
            start = end;
        }
        views
    }

    /// In a question, a link or a picture that leads nowhere may well be a part of a command.
    fn as_written(self, node: &Node) -> AnyView {
        self.rendering.document().source.text()[node.range.clone()].to_owned().into_any()
    }

    fn link(self, node: &Node, address: &str) -> Vec<AnyView> {
        let mut label = Self { is_in_link: true, ..self }.all(&node.children);
        let words = node.plain_text();
        // One with no label could not be seen, and would still take focus.
        let has_label = !words.trim().is_empty()
            || node.children.iter().any(|child| matches!(child.kind, Kind::Image(_)));
        match address.strip_prefix('#') {
            _ if self.is_in_link || address.is_empty() => label,
            Some(name) => self.rendering.link_within(name, None, label),
            None if is_web_address(address) && has_label => vec![web_link(address, label)],
            None if !self.rendering.0.is_page => vec![self.as_written(node)],
            None if [words.as_str(), &format!("./{words}"), &format!("mailto:{words}")]
                .contains(&address) =>
            {
                label
            }
            // A panel cannot open a file, so it says which is meant.
            None => {
                label.push(path(address));
                label
            }
        }
    }

    /// A picture that the request has not brought is named, and not fetched.
    fn image(self, node: &Node, address: &str) -> AnyView {
        let alt = node.plain_text();
        if let Some(image) = self.rendering.image(address) {
            return view! { <Picture image alt is_in_link=self.is_in_link /> }.into_any();
        }
        if !self.rendering.0.is_page {
            return self.as_written(node);
        }
        let mut name = Self { is_in_link: true, ..self }.all(&node.children);
        if alt.trim().is_empty() || !(self.is_in_link || is_web_address(address)) {
            name.push(path(address));
        }
        let name = view! { <span class="ap-no-picture"><Icon icon=LuImage />{name}</span> }.into_any();
        if is_web_address(address) && !self.is_in_link { web_link(address, vec![name]) } else { name }
    }
}

impl Rendering {
    /// A link to a place in the document, or just its label where there is no such place to go to.
    pub(super) fn link_within(&self, name: &str, title: Option<Text>, label: Vec<AnyView>) -> Vec<AnyView> {
        let Some(block) = self.0.targets.block(name).filter(|_| self.0.is_page) else { return label };
        // With no `href`, as the page keeps its request after the `#`.
        let title = title.map(|title| use_locale().say(title));
        vec![view! { <a role="link" tabindex="0" title=title data-to=block>{label}</a> }.into_any()]
    }
}

fn web_link(address: &str, label: Vec<AnyView>) -> AnyView {
    view! { <a href=address.to_owned() title=address.to_owned() target="_blank" rel="noopener noreferrer">{label}</a> }.into_any()
}

fn path(address: &str) -> AnyView {
    let shown = reveal(&String::from_iter(address.chars().take(MOST_PATH_CHARACTERS)));
    view! { <code class="ap-path">{shown}</code> }.into_any()
}

/// GitHub shows nothing of a comment. But an agent reads it, so whoever approves the text must be able to.
#[component]
fn HiddenComment(text: Vec<AnyView>) -> impl IntoView {
    let is_shown = RwSignal::new(false);
    view! {
        <span class="ap-md-comment">
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuEyeOff
                label=use_locale().say(Text::HiddenComment)
                expanded=is_shown
                on_press=move || is_shown.set(!is_shown.get())
            />
            <span>{text}</span>
        </span>
    }
}
