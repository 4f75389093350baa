//! A document as a list of blocks, each of which knows what it stands in.
//!
//! A list suits comparing two versions, and showing only a part of a long one. [`Document::branches`] nests any part of it.

use std::ops::Range;

use crate::node::{Kind, Node, Revised};
use crate::quotes::{NumberedText, Quote};
use crate::read::{Syntax, Tree, read};
use crate::{compare, split};

/// A comment on a whole block quotes this many characters of it.
const MOST_QUOTED: usize = 300;

/// Markdown, parsed.
#[derive(Debug)]
pub struct Document {
    /// What it was parsed from.
    pub source: NumberedText,
    /// In the order of the source.
    pub blocks: Vec<Block>,
    containers: Vec<Container>,
    /// For each container, the first block in it.
    first_blocks: Vec<usize>,
}

/// A paragraph, a heading, the text of an item, a table or a piece of code.
#[derive(Debug)]
pub struct Block {
    /// Its content.
    pub node: Node,
    /// Whether it is a later part of a block that was too long to be shown at once.
    pub is_continued: bool,
    pub(crate) container: Option<usize>,
}

/// Something that holds blocks.
#[derive(Clone, Debug)]
pub struct Container {
    /// What it is.
    pub kind: ContainerKind,
    /// Whether it is only in an earlier version.
    pub is_removed: bool,
    pub(crate) parent: Option<usize>,
}

/// What a [`Container`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ContainerKind {
    /// A quotation, which may be an alert.
    Quote(Option<Alert>),
    /// Holds items, and tells whether they have numbers.
    List(bool),
    /// With its number, in a list that has those.
    Item(Option<u64>),
    /// A `<details>`, and whether it starts open.
    Details(bool),
    /// With its label.
    Footnote(String),
}

/// The kinds of `> [!NOTE]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Alert {
    Note,
    Tip,
    Important,
    Warning,
    Caution,
}

/// Some blocks of a document, nested.
#[derive(Debug)]
pub enum Branch<'a> {
    /// The position of a block.
    Block(usize),
    /// A container, or a part of one.
    Container {
        /// Which it is.
        container: &'a Container,
        /// Whether it has begun before these blocks.
        is_continued: bool,
        /// The positions of those of its blocks that are here.
        blocks: Range<usize>,
        /// The same blocks, nested.
        branches: Vec<Branch<'a>>,
    },
}

/// The containers around something, from the outermost to `innermost`.
pub(crate) fn path(containers: &[Container], innermost: Option<usize>) -> Vec<usize> {
    let mut path = Vec::from_iter(std::iter::successors(innermost, |at| containers[*at].parent));
    path.reverse();
    path
}

impl Document {
    /// Reads a text as GitHub would.
    pub fn parse(source: &str) -> Self {
        Self::of(source, read(source, Syntax::GitHub))
    }

    /// The same with what has changed since `previous` marked, and with what was removed back in its place.
    pub fn revision(previous: &str, source: &str) -> Self {
        Self::of(source, compare::merge(read(previous, Syntax::GitHub), read(source, Syntax::GitHub)))
    }

    pub(crate) fn of(source: &str, Tree { containers, blocks }: Tree) -> Self {
        let blocks = split::long_blocks(blocks);
        let mut first_blocks = vec![usize::MAX; containers.len()];
        for (position, block) in blocks.iter().enumerate() {
            let mut around = block.container;
            while let Some(at) = around.filter(|at| first_blocks[*at] == usize::MAX) {
                (first_blocks[at], around) = (position, containers[at].parent);
            }
        }
        Self { source: NumberedText::new(source), blocks, containers, first_blocks }
    }

    /// The containers around a block, from the innermost.
    pub fn containers_of(&self, block: usize) -> impl Iterator<Item = &Container> {
        let at = |position: Option<usize>| self.containers.get(position?);
        std::iter::successors(at(self.blocks[block].container), move |container| at(container.parent))
    }

    /// Nests some blocks in their containers.
    pub fn branches(&self, blocks: Range<usize>) -> Vec<Branch<'_>> {
        let paths = blocks.map(|at| (at, path(&self.containers, self.blocks[at].container)));
        self.nest(&Vec::from_iter(paths), 0)
    }

    fn nest(&self, blocks: &[(usize, Vec<usize>)], depth: usize) -> Vec<Branch<'_>> {
        let runs = blocks.chunk_by(|one, next| depth < one.1.len() && one.1.get(depth) == next.1.get(depth));
        let branch = |run: &[(usize, Vec<usize>)]| match &run[0] {
            (first, path) if depth < path.len() => Branch::Container {
                container: &self.containers[path[depth]],
                is_continued: self.first_blocks[path[depth]] < *first,
                blocks: *first..first + run.len(),
                branches: self.nest(run, depth + 1),
            },
            (position, _) => Branch::Block(*position),
        };
        runs.map(branch).collect()
    }

    /// Cuts the blocks into runs that are each quick to show. A cut is within a container only if that is long.
    pub fn sections(&self) -> Vec<Range<usize>> {
        let outermost = |at: usize| {
            std::iter::successors(self.blocks[at].container, |at| self.containers[*at].parent).last()
        };
        let (mut sections, mut weight, mut last) = (Vec::<Range<usize>>::new(), 0, None);
        for (at, block) in self.blocks.iter().enumerate() {
            let around = outermost(at);
            match sections.last_mut() {
                Some(section) if around.is_some() && around == last && weight < split::MOST_WEIGHT => {
                    section.end += 1;
                }
                _ => {
                    sections.push(at..at + 1);
                    weight = 0;
                }
            }
            // Each block has a box and its state besides.
            (weight, last) = (weight + block.node.weight() + 100, around);
        }
        sections
    }

    /// The block that has this byte of the source, or else the one before it.
    pub fn block_at(&self, byte: usize) -> usize {
        let after = self.blocks.partition_point(|block| block.node.range.start <= byte);
        self.blocks[..after].iter().rposition(|block| block.node.revised != Revised::Removed).unwrap_or(0)
    }

    /// The first block of each run of blocks that have changed.
    pub fn changes(&self) -> Vec<usize> {
        let revised = |at: usize| self.blocks[at].node.revised;
        let starts_run = |at: &usize| {
            let goes_on = *at > 0
                && revised(at - 1) != Revised::Kept
                && (self.blocks[*at].is_continued
                    || ![revised(at - 1), revised(*at)].contains(&Revised::Edited));
            revised(*at) != Revised::Kept && !goes_on
        };
        (0..self.blocks.len()).filter(starts_run).collect()
    }

    /// What a comment on a whole block quotes: its lines, or the start of them. A removed block has nothing to quote.
    pub fn quote_block(&self, block: usize) -> Option<Quote> {
        let Block { node, is_continued, .. } = self.blocks.get(block)?;
        let (text, range) = (self.source.text(), node.range.clone());
        // The marker of an item belongs to it.
        let before = block.checked_sub(1).map_or(0, |at| self.blocks[at].node.range.end).min(range.start);
        let line_start = self.source.bytes_of([self.source.line_at(range.start); 2]).start;
        let whole = if *is_continued { range.start } else { line_start.max(before) }..range.end;
        let mut quote = self.source.quote(whole.clone()).filter(|_| node.revised != Revised::Removed)?;
        if let Some((length, _)) = quote.words.char_indices().nth(MOST_QUOTED) {
            let start = whole.end - text[whole].trim_start().len();
            quote = self.source.quote_within(start..start + length, quote.lines);
        }
        Some(quote)
    }

    /// What a comment on selected bytes quotes. Marks such as `**` are kept in pairs where the selection allows it.
    pub fn quote_selection(&self, mut bytes: Range<usize>) -> Option<Quote> {
        let selected = bytes.clone();
        for block in [self.block_at(selected.start), self.block_at(selected.end.saturating_sub(1))] {
            self.blocks.get(block)?.node.walk(&mut |node| {
                let is_inline = matches!(
                    node.kind,
                    Kind::Strong | Kind::Emphasis | Kind::Struck | Kind::CodeSpan | Kind::Link(_) | Kind::Key
                );
                if let Some(inner) = is_inline.then(|| text_range(node)).flatten() {
                    if selected.start == inner.start && selected.end > inner.end {
                        bytes.start = bytes.start.min(node.range.start);
                    }
                    if selected.end == inner.end && selected.start < inner.start {
                        bytes.end = bytes.end.max(node.range.end);
                    }
                }
                node.revised != Revised::Removed
            });
        }
        self.source.quote(bytes)
    }

    /// The bytes that a comment is on. Where its words are gone, they are those of its lines.
    pub fn bytes_of(&self, quote: &Quote) -> Range<usize> {
        let lines = self.source.bytes_of(quote.lines);
        match self.source.find(quote) {
            Some(words) if quote.words.chars().count() == MOST_QUOTED => {
                words.start
                    ..self
                        .blocks
                        .get(self.block_at(words.start))
                        .map_or(words.end, |block| block.node.range.end.max(words.end))
            }
            found => found.unwrap_or(lines),
        }
    }

    /// Roughly what it costs to show all of it, in bytes of text. A picture's own bytes do not count.
    pub fn weight(&self) -> usize {
        self.blocks.iter().map(|block| block.node.weight()).sum()
    }

    /// All of its words without any marks, with each block on a line.
    pub fn plain_text(&self) -> String {
        let texts = self.blocks.iter().map(|block| block.node.plain_text().trim_end().to_owned());
        Vec::from_iter(texts).join("\n")
    }

    /// The address of each picture.
    pub fn image_addresses(&self) -> Vec<&str> {
        let mut addresses = Vec::new();
        for block in &self.blocks {
            block.node.walk(&mut |node| {
                if let Kind::Image(address) = &node.kind {
                    addresses.push(address.as_str());
                }
                true
            });
        }
        addresses
    }
}

/// From the first word of a node to its last.
fn text_range(node: &Node) -> Option<Range<usize>> {
    let mut whole: Option<Range<usize>> = None;
    node.walk(&mut |node| {
        if matches!(node.kind, Kind::Text(_)) && node.revised != Revised::Removed {
            whole = Some(whole.as_ref().map_or(node.range.start, |whole| whole.start)..node.range.end);
        }
        node.revised != Revised::Removed
    });
    whole
}
