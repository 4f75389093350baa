//! Builds the tree from the events of `pulldown-cmark`.

mod addresses;
mod html;
mod masks;
mod unshown;

use std::ops::Range;

use pulldown_cmark::{Alignment, BlockQuoteKind, CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::document::{Alert, Block, Container, ContainerKind};
use crate::node::{Align, Kind, Node};
use crate::prose;

/// What is nested deeper is shown at this depth, as views are built by recursion.
const MOST_CONTAINERS: usize = 24;
const MOST_NODES: usize = 12;
/// A longer `mermaid` fence is shown as code, as its layout could take minutes.
const MOST_DIAGRAM_BYTES: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    GitHub,
    /// A sentence that was not written as Markdown, and may have some.
    Prose,
}

#[derive(Default)]
pub(crate) struct Tree {
    pub(crate) containers: Vec<Container>,
    pub(crate) blocks: Vec<Block>,
}

/// What the end of a tag has to close.
enum Opened {
    /// Down to this many open containers.
    Container(usize),
    /// Down to this many open nodes.
    Node(usize),
    /// The same for a link or a picture, after which its title stands.
    Titled(usize, Node),
    /// Its marks are text, and these bytes close it.
    Marks(Range<usize>),
    Nothing,
}

struct OpenContainer {
    position: usize,
    blocks_before: usize,
    start: usize,
    next_number: Option<u64>,
}

struct Reader<'a> {
    source: &'a str,
    /// What the parser reads. It has the same length.
    masked: &'a str,
    syntax: Syntax,
    tree: Tree,
    containers: Vec<OpenContainer>,
    /// The block that is being read, and then what is open inside it.
    nodes: Vec<Node>,
    tags: Vec<Opened>,
    columns: Vec<Alignment>,
}

pub(crate) fn read(source: &str, syntax: Syntax) -> Tree {
    let masked = masks::apply(source, syntax);
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_MATH
        | Options::ENABLE_GFM;
    let mut reader = Reader {
        source,
        masked: &masked,
        syntax,
        tree: Tree::default(),
        containers: Vec::new(),
        nodes: Vec::new(),
        tags: Vec::new(),
        columns: Vec::new(),
    };
    let mut events = Parser::new_ext(&masked, options).into_offset_iter();
    let mut used_definitions = Vec::new();
    while let Some((event, range)) = events.next() {
        if let Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) = &event {
            used_definitions
                .extend(events.reference_definitions().get(id).map(|definition| definition.span.clone()));
        }
        match event {
            Event::Start(tag) if syntax == Syntax::Prose && prose::is_stray_link(&tag) => {
                let end = tag.to_end();
                events.find(|(event, inner)| *event == Event::End(end) && *inner == range);
                reader.add_written(range);
            }
            event => reader.take(event, range),
        }
    }
    reader.close_containers(0);
    if syntax == Syntax::GitHub {
        used_definitions.sort_unstable_by_key(|span| span.start);
        used_definitions.dedup();
        reader.add_unused_definitions(&used_definitions);
    }
    reader.tree
}

impl Reader<'_> {
    fn take(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(tag) => {
                let opened = self.start(tag, range);
                self.tags.push(opened);
            }
            Event::End(tag) => self.end(tag),
            Event::Text(text) => {
                let is_written = self.masked[range.clone()] == *text;
                let source = self.source;
                self.add_text(if is_written { &source[range.clone()] } else { &text }, range);
            }
            Event::Code(code) => self.add_code_span(&code, range),
            Event::InlineMath(_) if self.source[range.end..].starts_with(char::is_alphanumeric) => {
                // As in "$5-$10".
                self.add_written(range);
            }
            Event::InlineMath(_) | Event::DisplayMath(_) => {
                let kind = Kind::Math { is_display: matches!(event, Event::DisplayMath(_)) };
                let written = Node::text(&self.source[range.clone()], range.clone());
                self.add(Node::holding(kind, range, vec![written]));
            }
            Event::Html(_) => self.add_html(range, html::Place::Block),
            Event::InlineHtml(_) => self.add_html(range, html::Place::Inline),
            Event::FootnoteReference(label) => {
                self.add(Node::new(Kind::FootnoteReference(label.to_ascii_lowercase()), range));
            }
            Event::SoftBreak => self.add_text("\n", range),
            Event::HardBreak => self.add(Node::new(Kind::Break, range)),
            Event::Rule => {
                self.open_block(Kind::Rule, range);
                self.close_nodes(0);
            }
            Event::TaskListMarker(is_done) => self.add(Node::new(Kind::Checkbox(is_done), range)),
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) -> Opened {
        match tag {
            Tag::Paragraph => self.open_block(Kind::Paragraph, range),
            Tag::Heading { level, .. } => self.open_block(Kind::Heading(level as u8), range),
            Tag::CodeBlock(written) => {
                let (kind, mut range) = (self.code_kind(&written, &range), range);
                if let CodeBlockKind::Fenced(info) = &written {
                    self.add_fence_remarks(info, &mut range);
                }
                self.open_block(kind, range)
            }
            Tag::Table(columns) => {
                self.columns = columns;
                self.open_block(Kind::Table, range)
            }
            Tag::HtmlBlock => {
                self.close_nodes(0);
                Opened::Node(0)
            }
            Tag::BlockQuote(kind) => {
                self.open_container(ContainerKind::Quote(kind.map(alert)), range.start, None)
            }
            Tag::List(first) => self.open_container(ContainerKind::List(first.is_some()), range.start, first),
            Tag::Item => {
                let next = self.containers.last_mut().and_then(|list| list.next_number.as_mut());
                let number = next.map(|next| std::mem::replace(next, *next + 1));
                self.open_container(ContainerKind::Item(number), range.start, None)
            }
            Tag::FootnoteDefinition(label) => {
                self.open_container(ContainerKind::Footnote(label.to_ascii_lowercase()), range.start, None)
            }
            Tag::TableHead => self.open_node(Kind::HeadRow, range),
            Tag::TableRow => self.open_node(Kind::Row, range),
            Tag::TableCell => {
                let align = match self.columns.get(self.nodes.last().map_or(0, |row| row.children.len())) {
                    Some(Alignment::Center) => Align::Center,
                    Some(Alignment::Right) => Align::End,
                    Some(Alignment::Left | Alignment::None) | None => Align::Start,
                };
                self.open_node(Kind::Cell(align), range)
            }
            Tag::Emphasis => self.open_emphasis(Kind::Emphasis, range),
            Tag::Strong => self.open_emphasis(Kind::Strong, range),
            Tag::Strikethrough => self.open_emphasis(Kind::Struck, range),
            Tag::Link { dest_url, title, .. } => self.open_link(Kind::Link, &dest_url, &title, range),
            Tag::Image { dest_url, title, .. } => self.open_link(Kind::Image, &dest_url, &title, range),
            // Their options are off.
            Tag::DefinitionList
            | Tag::DefinitionListTitle
            | Tag::DefinitionListDefinition
            | Tag::Superscript
            | Tag::Subscript
            | Tag::MetadataBlock(_) => Opened::Nothing,
        }
    }

    fn end(&mut self, tag: TagEnd) {
        if tag == TagEnd::TableRow {
            self.add_surplus_cells();
        }
        match self.tags.pop() {
            Some(Opened::Titled(depth, title)) => {
                self.close_nodes(depth);
                self.add(title);
            }
            Some(Opened::Container(depth)) => self.close_containers(depth),
            Some(Opened::Node(depth)) => self.close_nodes(depth),
            Some(Opened::Marks(range)) => self.add_written(range),
            Some(Opened::Nothing) if tag == TagEnd::Item => self.close_nodes(0),
            Some(Opened::Nothing) | None => {}
        }
    }

    fn code_kind(&self, kind: &CodeBlockKind, range: &Range<usize>) -> Kind {
        let CodeBlockKind::Fenced(info) = kind else { return Kind::Code(String::new()) };
        let language = info.split([' ', ',', '{']).next().unwrap_or_default().to_ascii_lowercase();
        match language.as_str() {
            "mermaid" if range.len() <= MOST_DIAGRAM_BYTES => Kind::Diagram,
            _ if self.source[range.start..].starts_with("---") => Kind::Code("yaml".to_owned()),
            _ => Kind::Code(language),
        }
    }

    /// Where the parser's text stands in a range, if it is there as it is.
    fn place_of(&self, text: &str, range: &Range<usize>) -> Option<Range<usize>> {
        let start = range.start + self.masked[range.clone()].rfind(text)?;
        Some(start..start + text.len())
    }

    fn open_link(
        &mut self,
        kind: fn(String) -> Kind,
        address: &str,
        title: &str,
        range: Range<usize>,
    ) -> Opened {
        // Finding the address takes as long as the link is, so it must not be done for each of many that are nested.
        if self.nodes.len() >= MOST_NODES {
            return Opened::Nothing;
        }
        let address = self.place_of(address, &range).map_or(address, |place| &self.source[place]).to_owned();
        let title = (!title.trim().is_empty()).then(|| self.title_of(title, &range));
        match (self.open_node(kind(address), range), title) {
            (Opened::Node(depth), Some(title)) => Opened::Titled(depth, title),
            (opened, _) => opened,
        }
    }

    fn add_code_span(&mut self, code: &str, range: Range<usize>) {
        let written = &self.source[range.clone()];
        let ticks = written.len() - written.trim_start_matches('`').len();
        let inner = range.start + ticks..range.end - ticks;
        let text = match self.place_of(code, &inner) {
            Some(place) => Node::text(&self.source[place.clone()], place),
            // It runs over a line's end, or has an escaped pipe.
            None if *written == self.masked[range.clone()] => Node::text(code, inner),
            None => Node::text(&self.source[inner.clone()], inner),
        };
        self.add(Node::holding(Kind::CodeSpan, range, vec![text]));
    }

    fn open_emphasis(&mut self, kind: Kind, range: Range<usize>) -> Opened {
        let is_double = kind == Kind::Strong || self.source[range.start..].starts_with("~~");
        let length = 1 + usize::from(is_double);
        if self.syntax == Syntax::GitHub || prose::is_meant_emphasis(self.source, &range, length) {
            return self.open_node(kind, range);
        }
        self.add_written(range.start..range.start + length);
        Opened::Marks(range.end - length..range.end)
    }

    fn open_container(&mut self, kind: ContainerKind, start: usize, next_number: Option<u64>) -> Opened {
        self.close_nodes(0);
        let depth = self.containers.len();
        let is_in_list = self.innermost().is_some_and(|kind| matches!(kind, ContainerKind::List(_)));
        // A list has its items, however deep it is, and an item is in no other container.
        if if matches!(kind, ContainerKind::Item(_)) { !is_in_list } else { depth >= MOST_CONTAINERS } {
            return Opened::Nothing;
        }
        let (parent, position) =
            (self.containers.last().map(|open| open.position), self.tree.containers.len());
        self.tree.containers.push(Container { kind, is_removed: false, parent });
        self.containers.push(OpenContainer {
            position,
            blocks_before: self.tree.blocks.len(),
            start,
            next_number,
        });
        Opened::Container(depth)
    }

    fn innermost(&self) -> Option<&ContainerKind> {
        Some(&self.tree.containers[self.containers.last()?.position].kind)
    }

    fn close_containers(&mut self, depth: usize) {
        self.close_nodes(0);
        while let Some(open) = self.containers.get(depth..).and_then(<[_]>::last) {
            // An empty item still shows its marker.
            if open.blocks_before == self.tree.blocks.len() {
                self.open_block(Kind::Paragraph, open.start..open.start);
                self.close_nodes(0);
            }
            self.containers.pop();
        }
    }

    fn open_block(&mut self, kind: Kind, range: Range<usize>) -> Opened {
        // The box of a task comes before its paragraph.
        let is_box = |node: &Node| matches!(node.children[..], [Node { kind: Kind::Checkbox(_), .. }]);
        if !(kind == Kind::Paragraph && self.nodes.first().is_some_and(is_box)) {
            self.close_nodes(0);
            self.nodes.push(Node::new(kind, range));
        }
        Opened::Node(0)
    }

    /// The text of a tight item comes with no paragraph around it.
    fn open_paragraph_if_needed(&mut self, start: usize) {
        if self.nodes.is_empty() {
            self.nodes.push(Node::new(Kind::Paragraph, start..start));
        }
    }

    fn open_node(&mut self, kind: Kind, range: Range<usize>) -> Opened {
        self.open_paragraph_if_needed(range.start);
        let depth = self.nodes.len();
        if depth >= MOST_NODES {
            return Opened::Nothing;
        }
        self.nodes.push(Node::new(kind, range));
        Opened::Node(depth)
    }

    fn close_nodes(&mut self, depth: usize) {
        while self.nodes.len() > depth
            && let Some(mut node) = self.nodes.pop()
        {
            node.range.end = node.range.end.max(node.children.last().map_or(0, |last| last.range.end));
            // Most hold one text. In a long document, spare room would take more time than the parser does.
            node.children.shrink_to_fit();
            if let Some(parent) = self.nodes.last_mut() {
                parent.children.push(node);
                continue;
            }
            match node.kind {
                Kind::Code(_) | Kind::Diagram => node.children = lines_of(node.children),
                _ => addresses::make_links(&mut node),
            }
            let container = self.containers.last().map(|open| open.position);
            self.tree.blocks.push(Block { node, is_continued: false, container });
        }
    }

    fn add(&mut self, node: Node) {
        self.open_paragraph_if_needed(node.range.start);
        self.nodes.last_mut().into_iter().zip([node]).for_each(|(parent, node)| parent.children.push(node));
    }

    fn add_written(&mut self, range: Range<usize>) {
        let source = self.source;
        self.add_text(&source[range.clone()], range);
    }

    /// The parser cuts a text at each sign that might have been a mark.
    fn add_text(&mut self, text: &str, range: Range<usize>) {
        match self.nodes.last_mut().and_then(|parent| parent.children.last_mut()) {
            Some(Node { kind: Kind::Text(before), range: place, .. })
                if place.end == range.start && before.len() == place.len() && text.len() == range.len() =>
            {
                *before += text;
                place.end = range.end;
            }
            _ => self.add(Node::text(text, range)),
        }
    }
}

fn alert(kind: BlockQuoteKind) -> Alert {
    match kind {
        BlockQuoteKind::Note => Alert::Note,
        BlockQuoteKind::Tip => Alert::Tip,
        BlockQuoteKind::Important => Alert::Important,
        BlockQuoteKind::Warning => Alert::Warning,
        BlockQuoteKind::Caution => Alert::Caution,
    }
}

fn lines_of(texts: Vec<Node>) -> Vec<Node> {
    let (mut lines, mut has_ended) = (Vec::<Node>::new(), true);
    for node in &texts {
        let Kind::Text(text) = &node.kind else { continue };
        let mut start = 0;
        for piece in text.split_inclusive('\n') {
            let part = node.part_of(text, start..start + piece.len());
            match lines.last_mut().filter(|_| !has_ended) {
                Some(line) => {
                    line.range.end = part.range.end;
                    line.children.push(part);
                }
                None => lines.push(Node::holding(Kind::Line, part.range.clone(), vec![part])),
            }
            (start, has_ended) = (start + piece.len(), piece.ends_with('\n'));
        }
    }
    lines
}
