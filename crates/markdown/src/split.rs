//! Cuts a long block into several, so that none is slow to lay out.

use crate::document::Block;
use crate::node::{Kind, Node, Revised};

/// Some 200 lines of code.
pub(crate) const MOST_WEIGHT: usize = 16_000;

pub(crate) fn long_blocks(blocks: Vec<Block>) -> Vec<Block> {
    let mut all = Vec::with_capacity(blocks.len());
    for block in blocks {
        if block.node.weight() <= MOST_WEIGHT {
            all.push(block);
            continue;
        }
        let (container, is_edited) = (block.container, block.node.revised == Revised::Edited);
        for (at, mut node) in split(block.node).into_iter().enumerate() {
            if is_edited && node.children.iter().all(|child| child.revised == Revised::Kept) {
                node.revised = Revised::Kept;
            }
            all.push(Block { node, is_continued: at > 0, container });
        }
    }
    all
}

fn split(mut node: Node) -> Vec<Node> {
    match &node.kind {
        _ if node.weight() <= MOST_WEIGHT => vec![node],
        Kind::Text(text) => split_text(&node, text),
        Kind::Diagram | Kind::HeadRow | Kind::Row | Kind::Image(_) | Kind::Comment | Kind::Summary => {
            vec![node]
        }
        _ => {
            let (mut parts, mut weight, mut end) = (Vec::<Node>::new(), 0, node.range.start);
            for child in std::mem::take(&mut node.children).into_iter().flat_map(split) {
                let own = child.weight();
                if parts.is_empty() || weight + own > MOST_WEIGHT {
                    parts.push(Node { range: end..end, ..node.clone() });
                    weight = 0;
                }
                let Some(part) = parts.last_mut() else { continue };
                if node.revised != Revised::Removed {
                    end = end.max(child.range.end);
                }
                (weight, part.range.end) = (weight + own, end);
                part.children.push(child);
            }
            parts
        }
    }
}

/// After a space, where there is one.
fn split_text(node: &Node, text: &str) -> Vec<Node> {
    let (mut parts, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let limit = (start + MOST_WEIGHT / 2..text.len()).find(|at| text.is_char_boundary(*at));
        let end = limit
            .map_or(text.len(), |limit| text[start..limit].rfind(' ').map_or(limit, |at| start + at + 1));
        parts.push(node.part_of(text, start..end));
        start = end;
    }
    parts
}
