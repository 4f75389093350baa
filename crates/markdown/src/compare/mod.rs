//! Marks in a document what has changed since an earlier version.
//!
//! Blocks are compared as one list, whatever they stand in. So an item is the same item when its number changes, or
//! when its list is cut in two.

mod columns;
mod pairs;
mod words;

use self::pairs::{Match, match_up};
use crate::document::{Block, Container, ContainerKind, path};
use crate::node::{Kind, Node, Revised};
use crate::read::Tree;

/// The new tree, with the removed blocks of the old one among its own.
pub(crate) fn merge(old: Tree, mut new: Tree) -> Tree {
    let keys =
        [&old, &new].map(|tree| Vec::from_iter(tree.blocks.iter().map(|block| block_key(tree, block))));
    let nodes = [&old, &new].map(|tree| Vec::from_iter(tree.blocks.iter().map(|block| &block.node)));
    let matches = match_up(&keys, &nodes);
    let containers = adopt_containers(&old, &mut new, &matches);

    let [mut old_blocks, mut new_blocks] = [old.blocks, new.blocks].map(Vec::into_iter);
    let (mut blocks, mut end) = (Vec::with_capacity(matches.len()), 0);
    for step in matches {
        let [before, after] = step.take(&mut old_blocks, &mut new_blocks);
        let container = after
            .as_ref()
            .map_or_else(|| containers.get(before.as_ref()?.container?).copied(), |after| after.container);
        let Some(mut node) = revised(step, before.map(|block| block.node), after.map(|block| block.node))
        else {
            continue;
        };
        if step == Match::Removed {
            node.range = end..end;
        }
        end = node.range.end;
        blocks.push(Block { node, is_continued: false, container });
    }
    Tree { containers: new.containers, blocks }
}

/// Gives each old container a place among the new ones: that of the one that has its blocks now, or else one of its own.
fn adopt_containers(old: &Tree, new: &mut Tree, matches: &[Match]) -> Vec<usize> {
    let mut successors = vec![None; old.containers.len()];
    let (mut old_blocks, mut new_blocks) = (old.blocks.iter(), new.blocks.iter());
    for step in matches {
        let [Some(before), Some(after)] = step.take(&mut old_blocks, &mut new_blocks) else { continue };
        let pairs =
            path(&old.containers, before.container).into_iter().zip(path(&new.containers, after.container));
        let is_alike =
            |(was, is): &(usize, usize)| name(&old.containers[*was].kind) == name(&new.containers[*is].kind);
        pairs.take_while(is_alike).for_each(|(was, is)| _ = successors[was].get_or_insert(is));
    }
    let mut places: Vec<usize> = Vec::with_capacity(successors.len());
    for (container, successor) in old.containers.iter().zip(successors) {
        let parent = container.parent.map(|parent| places[parent]);
        places.push(successor.unwrap_or_else(|| {
            new.containers.push(Container { kind: container.kind.clone(), is_removed: true, parent });
            new.containers.len() - 1
        }));
    }
    places
}

/// The node to show for a step of a comparison.
fn revised(step: Match, before: Option<Node>, after: Option<Node>) -> Option<Node> {
    Some(match step {
        Match::Same => after?,
        Match::Added => Node { revised: Revised::Added, ..after? },
        Match::Removed => removed(before?),
        Match::Alike => edited(before?, after?),
    })
}

/// Its places are those of another text, so it keeps none.
fn removed(mut node: Node) -> Node {
    fn forget_places(node: &mut Node) {
        node.range = 0..0;
        node.children.iter_mut().for_each(forget_places);
    }
    forget_places(&mut node);
    Node { revised: Revised::Removed, ..node }
}

fn edited(before: Node, mut after: Node) -> Node {
    let (mut old, mut new) = (before.children, std::mem::take(&mut after.children));
    if after.kind == Kind::Table {
        columns::fill_in(&mut old, &mut new);
    }
    after.children = match after.kind {
        Kind::HeadRow | Kind::Row => {
            let cell = |(old, new): (Node, Node)| if key(&old) == key(&new) { new } else { edited(old, new) };
            old.into_iter().zip(new).map(cell).collect()
        }
        Kind::Code(_) | Kind::Diagram | Kind::Table => {
            let keys = [&old, &new].map(|nodes| Vec::from_iter(nodes.iter().map(key)));
            let matches = match_up(&keys, &[&old, &new].map(Vec::from_iter));
            let [mut old, mut new] = [old, new].map(Vec::into_iter);
            let node = |step: Match| {
                let [before, after] = step.take(&mut old, &mut new);
                revised(step, before, after)
            };
            matches.into_iter().filter_map(node).collect()
        }
        _ => words::merge(&old, &new),
    };
    Node { revised: Revised::Edited, ..after }
}

/// What makes a container the same one in both versions. An item's number does not.
fn name(kind: &ContainerKind) -> &str {
    match kind {
        ContainerKind::Quote(alert) => {
            alert.map_or(">", |alert| [">n", ">t", ">i", ">w", ">c"][alert as usize])
        }
        ContainerKind::List(true) => "1.",
        ContainerKind::List(false) => "-",
        ContainerKind::Item(_) => "*",
        ContainerKind::Details(_) => "<",
        ContainerKind::Footnote(label) => label,
    }
}

fn block_key(tree: &Tree, block: &Block) -> String {
    let mut key = key(&block.node);
    for at in std::iter::successors(block.container, |at| tree.containers[*at].parent) {
        key += name(&tree.containers[at].kind);
    }
    key
}

/// Two nodes have the same key if they look the same. Where the source wraps its lines makes no difference.
fn key(node: &Node) -> String {
    fn write(node: &Node, key: &mut String) {
        match &node.kind {
            Kind::Text(text) if text.contains('\n') => *key += &text.replace('\n', " "),
            Kind::Text(text) => *key += text,
            kind => {
                write_kind(kind, key);
                node.children.iter().for_each(|child| write(child, key));
                key.push('\u{3}');
            }
        }
    }
    let mut key = String::with_capacity(node.range.len() + 8);
    write(node, &mut key);
    key
}

/// Of any kind but text.
fn write_kind(kind: &Kind, key: &mut String) {
    let (tag, detail) = match kind {
        Kind::Text(_) | Kind::Paragraph | Kind::Line | Kind::Row => ('p', ""),
        Kind::Heading(level) => (char::from(b'0' + level), ""),
        Kind::Summary => ('s', ""),
        Kind::Html => ('h', ""),
        Kind::Rule => ('-', ""),
        Kind::Code(language) => ('c', language.as_str()),
        Kind::Diagram => ('d', ""),
        Kind::Table => ('t', ""),
        Kind::HeadRow => ('r', ""),
        Kind::Cell(_) => ('|', ""),
        Kind::Strong => ('b', ""),
        Kind::Emphasis => ('i', ""),
        Kind::Struck => ('~', ""),
        Kind::CodeSpan => ('`', ""),
        Kind::Math { .. } => ('$', ""),
        Kind::Key => ('k', ""),
        Kind::Subscript => ('_', ""),
        Kind::Superscript => ('^', ""),
        Kind::Break => ('/', ""),
        Kind::Link(address) => ('a', address.as_str()),
        Kind::Image(address) => ('!', address.as_str()),
        Kind::Checkbox(is_done) => (if *is_done { 'x' } else { 'o' }, ""),
        Kind::FootnoteReference(label) => ('f', label.as_str()),
        Kind::Comment => ('#', ""),
    };
    key.extend(['\u{1}', tag]);
    *key += detail;
    key.push('\u{2}');
}
