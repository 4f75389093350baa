//! The few HTML tags that become nodes of our own. No attribute is kept, and any other tag stays text.

use std::ops::Range;

use super::Reader;
use crate::document::ContainerKind;
use crate::node::{Kind, Node};

/// Longer than any tag that is known here, with its attributes.
const MOST_TAG_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// A line of HTML that stands by itself.
    Block,
    /// A tag within a line of Markdown.
    Inline,
}

/// The tag that a text starts with.
struct HtmlTag<'a> {
    name: String,
    is_closing: bool,
    attributes: &'a str,
    length: usize,
}

fn tag_at(text: &str) -> Option<HtmlTag<'_>> {
    let end = text.bytes().take(MOST_TAG_BYTES).position(|byte| byte == b'>')?;
    let inner = text.get(1..end)?;
    let unmarked = inner.strip_prefix('/').unwrap_or(inner);
    let (name, attributes) = unmarked.split_at(unmarked.find([' ', '/', '\n']).unwrap_or(unmarked.len()));
    Some(HtmlTag {
        name: name.to_ascii_lowercase(),
        is_closing: unmarked != inner,
        attributes,
        length: end + 1,
    })
}

/// `<!-->` is a whole comment with nothing in it, and is left as text.
fn starts_comment(text: &str) -> bool {
    text.strip_prefix("<!--").is_some_and(|rest| !rest.starts_with('>') && !rest.starts_with("->"))
}

impl Reader<'_> {
    pub(super) fn add_html(&mut self, range: Range<usize>, place: Place) {
        let mut at = range.start;
        while at < range.end {
            let rest = &self.source[at..range.end];
            at += if self.nodes.last().is_some_and(|node| node.kind == Kind::Comment) {
                self.go_on_with_comment(rest, at)
            } else if starts_comment(rest)
                && matches!(self.open_node(Kind::Comment, at..at), super::Opened::Node(_))
            {
                "<!--".len()
            } else if let Some(length) = self.add_known_tag(rest, at, place) {
                length
            } else {
                let length =
                    rest.bytes().skip(1).position(|byte| byte == b'<').map_or(rest.len(), |at| at + 1);
                self.add_html_text(at..at + length, place);
                length
            };
        }
    }

    /// Returns how many bytes belong to the comment.
    fn go_on_with_comment(&mut self, rest: &str, at: usize) -> usize {
        let end = rest.find("-->");
        self.add_written(at..at + end.unwrap_or(rest.len()));
        let Some(length) = end.map(|end| end + "-->".len()) else { return rest.len() };
        self.close_innermost(at + length);
        length
    }

    fn close_innermost(&mut self, end: usize) {
        self.nodes.last_mut().into_iter().for_each(|node| node.range.end = end);
        self.close_nodes(self.nodes.len().saturating_sub(1));
    }

    fn add_html_text(&mut self, range: Range<usize>, place: Place) {
        let text = &self.source[range.clone()];
        if self.nodes.is_empty() && place == Place::Block && text.trim().is_empty() {
            return;
        }
        if place == Place::Inline {
            return self.add(Node::holding(Kind::Html, range.clone(), vec![Node::text(text, range)]));
        }
        self.add_written(range);
        if text.starts_with('<') && self.nodes[0].kind == Kind::Paragraph {
            self.nodes[0].kind = Kind::Html;
        }
    }

    /// Returns the tag's length, if it is one that has a meaning here.
    fn add_known_tag(&mut self, rest: &str, at: usize, place: Place) -> Option<usize> {
        let tag = rest.starts_with('<').then(|| tag_at(rest))??;
        let range = at..at + tag.length;
        let is_in_details = matches!(self.innermost(), Some(ContainerKind::Details(_)));
        let is_first_in_details = is_in_details
            && self.nodes.is_empty()
            && self.containers.last().is_some_and(|open| open.blocks_before == self.tree.blocks.len());
        match (tag.name.as_str(), tag.is_closing) {
            ("br", _) => self.add(Node::new(Kind::Break, range)),
            ("kbd", _) => self.open_or_close(Kind::Key, &tag, range)?,
            ("sub", _) => self.open_or_close(Kind::Subscript, &tag, range)?,
            ("sup", _) => self.open_or_close(Kind::Superscript, &tag, range)?,
            ("details", false) if place == Place::Block => {
                let is_open = tag.attributes.split([' ', '=']).any(|word| word == "open");
                self.open_container(ContainerKind::Details(is_open), at, None);
            }
            // It often follows the last paragraph with no blank line.
            ("details", true)
                if is_in_details && self.nodes.first().is_none_or(|block| block.kind != Kind::Table) =>
            {
                self.close_containers(self.containers.len() - 1);
            }
            ("summary", false) if is_first_in_details => _ = self.open_block(Kind::Summary, range),
            ("summary", true) if self.nodes.first().is_some_and(|block| block.kind == Kind::Summary) => {
                self.nodes[0].range.end = range.end;
                self.close_nodes(0);
            }
            _ => return None,
        }
        Some(tag.length)
    }

    fn open_or_close(&mut self, kind: Kind, tag: &HtmlTag, range: Range<usize>) -> Option<()> {
        if tag.is_closing {
            (self.nodes.last()?.kind == kind).then(|| self.close_innermost(range.end))
        } else {
            self.open_node(kind, range);
            Some(())
        }
    }
}
