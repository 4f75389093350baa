//! Lists, quotations, alerts, footnotes and `<details>`.

use std::ops::Range;

use askpanel_core::strings::Text;
use askpanel_markdown::{Alert, Branch, Container, ContainerKind, Kind, Revised, Targets};
use icondata_lu::{LuInfo, LuLightbulb, LuMessageSquareWarning, LuOctagonAlert, LuTriangleAlert};
use leptos::prelude::*;

use super::{Rendering, element};
use crate::{Icon, use_locale};

struct Nesting<'a> {
    rendering: &'a Rendering,
    block: &'a dyn Fn(usize) -> AnyView,
    must_show: &'a dyn Fn(Range<usize>) -> bool,
}

impl Rendering {
    /// Some blocks in their containers. `block` gives the view of each, which for a summary must start with a `<summary>`.
    ///
    /// A `<details>` starts open if something in it has changed, or if `must_show` holds for its blocks.
    pub fn nested(
        &self,
        blocks: Range<usize>,
        block: &dyn Fn(usize) -> AnyView,
        must_show: &dyn Fn(Range<usize>) -> bool,
    ) -> Vec<AnyView> {
        Nesting { rendering: self, block, must_show }.all(self.document().branches(blocks))
    }
}

impl Nesting<'_> {
    fn all(&self, branches: Vec<Branch>) -> Vec<AnyView> {
        let one = |branch| match branch {
            Branch::Block(position) => (self.block)(position),
            Branch::Container { container, is_continued, blocks, branches } => {
                let starts_with_block = matches!(branches[0], Branch::Block(_));
                self.container(container, is_continued, blocks, starts_with_block, self.all(branches))
            }
        };
        branches.into_iter().map(one).collect()
    }

    fn container(
        &self,
        container: &Container,
        is_continued: bool,
        blocks: Range<usize>,
        starts_with_block: bool,
        mut content: Vec<AnyView>,
    ) -> AnyView {
        let held = &self.rendering.document().blocks[blocks.clone()];
        let first = Some(&held[0].node).filter(|_| starts_with_block);
        match &container.kind {
            ContainerKind::List(has_numbers) => element(if *has_numbers { "ol" } else { "ul" }, content),
            ContainerKind::Item(number) => {
                let is_task = first
                    .and_then(|first| first.children.first())
                    .is_some_and(|start| matches!(start.kind, Kind::Checkbox(_)));
                let is_unmarked =
                    is_continued || if number.is_some() { container.is_removed } else { is_task };
                view! { <li value=*number data-unmarked=is_unmarked>{content}</li> }.into_any()
            }
            ContainerKind::Quote(None) => element("blockquote", content),
            ContainerKind::Quote(Some(alert)) => {
                let (word, icon, title) = look_of(*alert);
                let title = (!is_continued)
                    .then(|| view! { <p class="ap-alert-title"><Icon icon />{use_locale().say(title)}</p> });
                view! { <div class="ap-alert" role="note" data-alert=word>{title}{content}</div> }.into_any()
            }
            ContainerKind::Details(starts_open) => {
                if first.is_none_or(|first| first.kind != Kind::Summary) {
                    content.insert(0, element("summary", vec![use_locale().say(Text::Details).into_any()]));
                }
                let has_change = held.iter().any(|block| block.node.revised != Revised::Kept);
                let is_open = *starts_open || is_continued || has_change || (self.must_show)(blocks);
                view! { <details open=is_open>{content}</details> }.into_any()
            }
            ContainerKind::Footnote(label) => {
                let number = self
                    .rendering
                    .0
                    .targets
                    .footnote_number(label)
                    .map_or_else(|| label.clone(), |number| number.to_string());
                let back = self.rendering.link_within(
                    &Targets::reference(label),
                    Some(Text::BackToText),
                    vec![format!("{number}.").into_any()],
                );
                view! { <div class="ap-footnote">{back}<div>{content}</div></div> }.into_any()
            }
        }
    }
}

fn look_of(alert: Alert) -> (&'static str, icondata_core::Icon, Text) {
    match alert {
        Alert::Note => ("note", LuInfo, Text::AlertNote),
        Alert::Tip => ("tip", LuLightbulb, Text::AlertTip),
        Alert::Important => ("important", LuMessageSquareWarning, Text::AlertImportant),
        Alert::Warning => ("warning", LuTriangleAlert, Text::Warning),
        Alert::Caution => ("caution", LuOctagonAlert, Text::AlertCaution),
    }
}
