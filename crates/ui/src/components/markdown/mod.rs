//! A Markdown [`Document`] as views. No text is ever taken for HTML, and nothing is fetched.

mod code;
mod containers;
mod inline;
mod picture;

use std::ops::Range;
use std::sync::Arc;

use askpanel_core::SafeImage;
use askpanel_markdown::{Align, Document, Kind, Node, Revised, Targets, without_images};
use leptos::html::custom;
use leptos::prelude::*;

/// A longer text in a question shows as its source, as all of it is built at once. Its pictures do not count.
const MOST_WEIGHT: usize = 60_000;

/// A document, and what it takes to show its blocks. Two are equal if one is a clone of the other.
#[derive(Clone)]
pub struct Rendering(Arc<Shared>);

struct Shared {
    document: Document,
    targets: Targets,
    images: Vec<(String, SafeImage)>,
    /// Whether it is read by itself, and is not a part of a question.
    is_page: bool,
}

impl PartialEq for Rendering {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Markdown from the request, within a question.
#[component]
pub fn Markdown(document: Document) -> impl IntoView {
    let content = if document.weight() > MOST_WEIGHT {
        without_images(document.source.text(), str::to_owned).into_any()
    } else {
        let (all, targets) = (0..document.blocks.len(), Targets::default());
        let rendering = Rendering(Arc::new(Shared { document, targets, images: Vec::new(), is_page: false }));
        view! { <div>{rendering.nested(all, &|position| rendering.block(position, &[]), &|_| false)}</div> }
            .into_any()
    };
    view! { <div class="ap-markdown" dir="auto">{content}</div> }.into_any()
}

/// An element with no attributes. One type for all of them is compiled once.
fn element(tag: &'static str, children: Vec<AnyView>) -> AnyView {
    custom(tag).child(children).into_any()
}

/// The word for a `data-revised` attribute.
fn revised_word(revised: Revised) -> Option<&'static str> {
    match revised {
        Revised::Kept => None,
        Revised::Added => Some("added"),
        Revised::Removed => Some("removed"),
        Revised::Edited => Some("edited"),
    }
}

/// Puts what was added into an `<ins>`, and what was removed into a `<del>`.
fn marked(revised: Revised, content: Vec<AnyView>) -> Vec<AnyView> {
    match revised {
        Revised::Added => vec![element("ins", content)],
        Revised::Removed => vec![element("del", content)],
        Revised::Kept | Revised::Edited => content,
    }
}

impl Rendering {
    /// One for a document that is read by itself.
    ///
    /// Its headings are real ones. Each piece of text has its first byte in the source as `data-at`, and its end as
    /// `data-end` if it is not shown as it was written. A link within it has the position of its block as `data-to`.
    pub fn of_page(document: Document, images: Vec<(String, SafeImage)>) -> Self {
        Self(Arc::new(Shared { targets: Targets::of(&document), document, images, is_page: true }))
    }

    /// What it shows.
    pub fn document(&self) -> &Document {
        &self.0.document
    }

    /// How a block differs from an earlier version, as a word for styles.
    pub fn revised_word(&self, block: usize) -> Option<&'static str> {
        revised_word(self.document().blocks[block].node.revised)
    }

    /// The picture with this address or of this diagram, if the request has brought it.
    fn image(&self, key: &str) -> Option<SafeImage> {
        let brought = self.0.images.iter().find(|(known, _)| known.trim_end() == key.trim_end());
        brought.map(|(_, image)| image.clone()).or_else(|| SafeImage::parse(key))
    }

    /// One block, with these bytes of the source highlighted.
    pub fn block(&self, position: usize, highlights: &[Range<usize>]) -> AnyView {
        let node = &self.document().blocks[position].node;
        let painter = Painter { rendering: self, highlights, is_in_link: false };
        let words = || marked(node.revised, painter.all(&node.children));
        match &node.kind {
            // A real heading in a question would break the outline of the page around the panel.
            Kind::Heading(_) if !self.0.is_page => {
                view! { <p class="ap-md-heading">{element("strong", words())}</p> }.into_any()
            }
            Kind::Heading(level) => {
                element(["h1", "h2", "h3", "h4", "h5", "h6"][usize::from(*level - 1)], words())
            }
            Kind::Summary if self.0.is_page => words().into_any(),
            Kind::Summary => element("summary", words()),
            Kind::Html => view! { <p class="ap-md-html">{words()}</p> }.into_any(),
            Kind::Rule => view! { <hr /> }.into_any(),
            Kind::Code(language) => painter.code(node, language),
            Kind::Diagram => painter.diagram(node),
            Kind::Table => painter.table(node),
            _ => element("p", words()),
        }
    }
}

/// Builds the views inside one block.
#[derive(Clone, Copy)]
struct Painter<'a> {
    rendering: &'a Rendering,
    highlights: &'a [Range<usize>],
    /// HTML has no link or button within a link, and a parser that met one would part with what hydration expects.
    is_in_link: bool,
}

impl Painter<'_> {
    fn table(self, table: &Node) -> AnyView {
        let row = |row: &Node| {
            let of_row = if row.revised == Revised::Kept { table.revised } else { row.revised };
            let cell = |cell: &Node| {
                let align = match cell.kind {
                    Kind::Cell(Align::Center) => Some("center"),
                    Kind::Cell(Align::End) => Some("right"),
                    _ => None,
                };
                let content = marked(
                    if cell.revised == Revised::Kept { of_row } else { cell.revised },
                    self.all(&cell.children),
                );
                let tag = if row.kind == Kind::HeadRow && !cell.children.is_empty() { "th" } else { "td" };
                custom(tag).attr("data-align", align).child(content).into_any()
            };
            view! { <tr data-revised=revised_word(row.revised)>{Vec::from_iter(row.children.iter().map(cell))}</tr> }.into_any()
        };
        let (head, body) = table
            .children
            .split_at(table.children.iter().take_while(|row| row.kind == Kind::HeadRow).count());
        let groups = [("thead", head), ("tbody", body)]
            .map(|(tag, rows)| element(tag, rows.iter().map(row).collect()));
        // What is wider than the panel scrolls, and so must be reachable by keyboard.
        view! { <div class="ap-scrolls" tabindex="0">{element("table", groups.into())}</div> }.into_any()
    }
}
