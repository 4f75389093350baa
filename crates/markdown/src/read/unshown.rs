//! Words of the source that GitHub drops. An agent reads them, so whoever approves the text must be able to.

use std::ops::Range;

use super::Reader;
use crate::document::Block;
use crate::node::{Kind, Node};

impl Reader<'_> {
    /// The words in these bytes as a comment, if there are any.
    fn comment_of(&self, bytes: Range<usize>) -> Option<Node> {
        let written = self.source.get(bytes.clone())?;
        let start = bytes.end - written.trim_start().len();
        let (words, range) = (written.trim(), start..start + written.trim().len());
        (!words.is_empty())
            .then(|| Node::holding(Kind::Comment, range.clone(), vec![Node::text(words, range)]))
    }

    /// For the title of a link or a picture. One that is written elsewhere has the place of its link.
    pub(super) fn title_of(&self, title: &str, link: &Range<usize>) -> Node {
        let elsewhere =
            || Node::holding(Kind::Comment, link.end..link.end, vec![Node::text(title, link.end..link.end)]);
        self.place_of(title, link).and_then(|place| self.comment_of(place)).unwrap_or_else(elsewhere)
    }

    /// Adds what follows the language in the first line of a fence.
    pub(super) fn add_fence_remarks(&mut self, info: &str, fence: &mut Range<usize>) {
        let line =
            fence.start..self.source[fence.clone()].find('\n').map_or(fence.end, |end| fence.start + end);
        let remarks = info.split_once([' ', ',', '{']).and_then(|(_, remarks)| self.place_of(remarks, &line));
        if let Some(comment) = remarks.and_then(|remarks| self.comment_of(remarks.start..line.end)) {
            self.open_block(Kind::Paragraph, line.clone());
            self.add(comment);
            fence.start = line.end;
        }
    }

    /// Adds to the last cell of the row that is open what that has beyond the table's columns, as after a `|` in code.
    pub(super) fn add_surplus_cells(&mut self) {
        let Some(row) = self.nodes.last_mut().filter(|row| row.kind == Kind::Row) else { return };
        let Some(cell) = row.children.last_mut().filter(|cell| cell.range.end < row.range.end) else {
            return;
        };
        let surplus = self.source[cell.range.end..row.range.end].trim_end().trim_end_matches('|').trim_end();
        if !surplus.is_empty() {
            let range = cell.range.end..cell.range.end + surplus.len();
            cell.range.end = range.end;
            cell.children.push(Node::text(surplus, range));
        }
    }

    /// Adds each definition that no link uses, such as `[//]: # (a remark)`. `used` has the places of the others, in order.
    pub(super) fn add_unused_definitions(&mut self, used: &[Range<usize>]) {
        if !self.masked.contains("]:") {
            return;
        }
        let (mut blocks, mut end) = (Vec::new(), 0);
        for block in std::mem::take(&mut self.tree.blocks).into_iter().map(Some).chain([None]) {
            // The line in which the next block starts has its markers.
            let next = block.as_ref().map_or(self.source.len(), |block| block.node.range.start).max(end);
            let until = if block.is_some() {
                self.source[end..next].rfind('\n').map_or(end, |at| end + at)
            } else {
                next
            };
            let within = &used[used.partition_point(|span| span.start < end)
                ..used.partition_point(|span| span.start < until)];
            for span in within.iter().chain([&(until..until)]) {
                let comment = self.definitions_in(end..span.start.max(end));
                let node = comment
                    .map(|comment| Node::holding(Kind::Paragraph, comment.range.clone(), vec![comment]));
                blocks.extend(node.map(|node| Block { node, is_continued: false, container: None }));
                end = end.max(span.end);
            }
            end = end.max(block.as_ref().map_or(0, |block| block.node.range.end));
            blocks.extend(block);
        }
        self.tree.blocks = blocks;
    }

    fn definitions_in(&self, gap: Range<usize>) -> Option<Node> {
        let text = &self.source[gap.clone()];
        let (start, _) = text.match_indices('[').find(|(at, _)| !text[at + 1..].starts_with(['^', '!']))?;
        self.comment_of(gap.start + start..gap.end).filter(|_| text[start..].contains("]:"))
    }
}
