//! A block of a document, and all that is inside it.

use std::ops::Range;

/// A piece of a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// What it is.
    pub kind: Kind,
    /// Its bytes in the source. What was removed has none.
    pub range: Range<usize>,
    /// How it differs from an earlier version. What is added or removed is marked at its top alone.
    pub revised: Revised,
    /// What it holds.
    pub children: Vec<Node>,
}

/// How a piece differs from an earlier version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Revised {
    /// Not at all.
    #[default]
    Kept,
    /// It is new.
    Added,
    /// It is only in the earlier version.
    Removed,
    /// It is in both, and something in it differs.
    Edited,
}

/// How a column of a table is aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Align {
    Start,
    Center,
    End,
}

/// What a [`Node`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Also the text of a list's item.
    Paragraph,
    /// With its level, from 1 to 6.
    Heading(u8),
    /// The title of a `<details>`.
    Summary,
    /// HTML that stays text: a block of it, or a tag within a line.
    Html,
    /// A line across the page.
    Rule,
    /// Holds [lines](Self::Line) of this language.
    Code(String),
    /// Holds the lines of a `mermaid` fence.
    Diagram,
    /// One line of code, with its line feed.
    Line,
    /// Holds rows.
    Table,
    /// The row of a table's headings.
    HeadRow,
    /// Any other row.
    Row,
    /// A cell of a row.
    Cell(Align),
    /// Words, as they are shown.
    Text(String),
    /// Bold.
    Strong,
    /// Italic.
    Emphasis,
    /// Struck through.
    Struck,
    /// Code within a line.
    CodeSpan,
    /// Holds a formula as it was written, with its dollar signs.
    Math {
        /// Whether it stands on lines of its own.
        is_display: bool,
    },
    /// `<kbd>`.
    Key,
    /// `<sub>`.
    Subscript,
    /// `<sup>`.
    Superscript,
    /// `<br>`, or a hard break.
    Break,
    /// With its address, which may be anything.
    Link(String),
    /// With its address. It holds its description.
    Image(String),
    /// The box of a task, and whether it is ticked.
    Checkbox(bool),
    /// With the footnote's label.
    FootnoteReference(String),
    /// Holds the text of an HTML comment.
    Comment,
}

impl Node {
    pub(crate) fn new(kind: Kind, range: Range<usize>) -> Self {
        Self { kind, range, revised: Revised::Kept, children: Vec::new() }
    }

    pub(crate) fn holding(kind: Kind, range: Range<usize>, children: Vec<Self>) -> Self {
        Self { children, ..Self::new(kind, range) }
    }

    pub(crate) fn text(text: &str, range: Range<usize>) -> Self {
        Self::new(Kind::Text(text.to_owned()), range)
    }

    /// Some bytes of a text, which keep their own place in the source if they have one.
    pub(crate) fn part_of(&self, text: &str, bytes: Range<usize>) -> Self {
        let start = self.range.start;
        let range = if text.len() == self.range.len() {
            start + bytes.start..start + bytes.end
        } else {
            self.range.clone()
        };
        Self { revised: self.revised, ..Self::text(&text[bytes], range) }
    }

    /// Visits it and all that is in it, in order. `visit` returns whether to go into a node.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self) -> bool) {
        if visit(self) {
            self.children.iter().for_each(|child| child.walk(visit));
        }
    }

    /// Its words without any marks, and without those that were removed from it.
    pub fn plain_text(&self) -> String {
        let mut plain = String::new();
        self.walk(&mut |node| {
            let is_shown = std::ptr::eq(node, self) || node.revised != Revised::Removed;
            match &node.kind {
                Kind::Text(text) if is_shown => plain += text,
                Kind::Break if is_shown => plain.push('\n'),
                Kind::Cell(_) if !plain.is_empty() => plain.push(' '),
                _ => {}
            }
            is_shown && node.kind != Kind::Comment
        });
        plain
    }

    /// Roughly what it costs to show: its bytes of text, and some more for each node.
    pub(crate) fn weight(&self) -> usize {
        const NODE: usize = 16;
        let own = if let Kind::Text(text) = &self.kind { text.len() } else { 0 };
        NODE + own + self.children.iter().map(Self::weight).sum::<usize>()
    }
}
