//! Tells the Markdown in a question from what only looks like it, as `__init__.py` and `*.rs` do.

use std::ops::Range;

use pulldown_cmark::{LinkType, Tag};

use crate::document::Document;
use crate::images::is_inline_image;
use crate::node::{Kind, Node};
use crate::read::{Syntax, read};

impl Document {
    /// Reads a sentence or a few, in which only the marks that were clearly meant count. `None` if it has none.
    pub fn prose(text: &str) -> Option<Self> {
        let text = text.trim();
        // Most have none, and then the parser need not even be compiled.
        if !text.contains(['*', '_', '~', '`', '[', '\n']) {
            return None;
        }
        let tree = read(text, Syntax::Prose);
        let mut has_marks = !tree.containers.is_empty();
        for block in &tree.blocks {
            block.node.walk(&mut |node| {
                has_marks |= is_mark(node, text);
                !has_marks
            });
        }
        has_marks.then(|| Self::of(text, tree))
    }
}

/// An indented line, a row of dashes and a bare address are common in plain text too.
fn is_mark(node: &Node, source: &str) -> bool {
    let written = &source[node.range.clone()];
    match node.kind {
        Kind::Paragraph | Kind::Text(_) | Kind::Line | Kind::Break | Kind::Rule => false,
        Kind::Heading(_) => written.starts_with('#'),
        Kind::Code(_) => written.starts_with(['`', '~']),
        Kind::Link(_) => written.starts_with('['),
        _ => true,
    }
}

/// Whether this is a link to no web page, as in `list[0](x)`, or a picture that is not in the text.
pub(crate) fn is_stray_link(tag: &Tag) -> bool {
    match tag {
        Tag::Link { link_type, dest_url, .. } => {
            *link_type != LinkType::Inline
                || !["https://", "http://"].iter().any(|start| dest_url.starts_with(start))
        }
        Tag::Image { dest_url, .. } => !is_inline_image(dest_url),
        _ => false,
    }
}

/// Whether marks of this length stand around words, and not inside a name or a glob.
pub(crate) fn is_meant_emphasis(source: &str, range: &Range<usize>, length: usize) -> bool {
    let (mark, inner) =
        (&source[range.start..range.start + length], &source[range.start + length..range.end - length]);
    // Chinese and Japanese have no spaces between words.
    let is_apart = |c: char, signs: &str| {
        c.is_whitespace() || signs.contains(c) || (mark.starts_with('*') && c >= '\u{2000}')
    };
    let after = &source[range.end..];
    // `__init__` is far more common in a question than that way to write bold.
    !["__", "~"].contains(&mark)
        && inner.starts_with(|c: char| c.is_alphanumeric() || c >= '\u{2000}' || "`\"'([$*_".contains(c))
        && !inner.ends_with(|c: char| c == '/' || (c == '.' && length == 1))
        && source[..range.start].chars().next_back().is_none_or(|c| is_apart(c, "([\"'*|"))
        && after
            .strip_prefix('.')
            .unwrap_or(after)
            .chars()
            .next()
            .is_none_or(|c| is_apart(c, ",;:!?)]\"'-*|"))
}
