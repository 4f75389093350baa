//! Marks the words that differ between two versions of a block, within their bold, links and the like.

use std::collections::HashMap;
use std::ops::Range;

use askpanel_diff::{Change, word_runs, words};

use super::{key, write_kind};
use crate::node::{Kind, Node, Revised};

/// Of a longer text, only the part between its first change and its last is taken apart, and only if that is no longer.
const MOST_BYTES: usize = 30_000;

/// A text, or something that has no words, such as a picture.
struct Leaf<'a> {
    node: &'a Node,
    /// From the outermost.
    around: Vec<&'a Node>,
    /// What it looks like, apart from its words.
    style: String,
}

/// A word, or all of a leaf that has none.
struct Token {
    leaf: usize,
    bytes: Range<usize>,
}

/// A leaf, or some of its words, as it is to be shown.
struct Piece<'a> {
    node: Node,
    around: &'a [&'a Node],
}

/// Gives each look a number, so that a long address is not copied for every word of its link.
#[derive(Default)]
struct Looks(HashMap<String, usize>);

impl Looks {
    fn add_to(&mut self, style: &str, look: String) -> String {
        let next = self.0.len();
        format!("{style}{}\u{1}", self.0.entry(look).or_insert(next))
    }
}

fn add_leaves<'a>(
    nodes: &'a [Node],
    around: &mut Vec<&'a Node>,
    style: &str,
    looks: &mut Looks,
    leaves: &mut Vec<Leaf<'a>>,
) {
    for node in nodes {
        if node.children.is_empty() || matches!(node.kind, Kind::Image(_) | Kind::Comment) {
            let style = if matches!(node.kind, Kind::Text(_)) {
                style.to_owned()
            } else {
                looks.add_to(style, key(node))
            };
            leaves.push(Leaf { node, around: around.clone(), style });
        } else {
            let mut look = String::new();
            write_kind(&node.kind, &mut look);
            around.push(node);
            add_leaves(&node.children, around, &looks.add_to(style, look), looks, leaves);
            around.pop();
        }
    }
}

fn text_of<'a>(leaf: &Leaf<'a>) -> &'a str {
    if let Kind::Text(text) = &leaf.node.kind { text } else { "" }
}

/// How many bytes two texts share at their start, and at their end, in whole words.
fn shared_edges([old, new]: [&str; 2]) -> [usize; 2] {
    let start = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
    let start = old.as_bytes()[..start].iter().rposition(|byte| *byte == b' ').map_or(0, |space| space + 1);
    let end = old[start..]
        .bytes()
        .rev()
        .zip(new[start..].bytes().rev())
        .take_while(|(old, new)| old == new)
        .count();
    [
        start,
        old.as_bytes()[old.len() - end..]
            .iter()
            .position(|byte| *byte == b' ')
            .map_or(0, |space| end - space),
    ]
}

fn pieces_of<'a>(text: &'a str, other: Option<&str>) -> Vec<&'a str> {
    let [start, end] =
        other.filter(|_| text.len() > MOST_BYTES).map_or([0, 0], |other| shared_edges([text, other]));
    let middle = &text[start..text.len() - end];
    let inner = if middle.len() > MOST_BYTES { vec![(middle, false)] } else { words(middle) };
    let all = [&text[..start]]
        .into_iter()
        .chain(inner.into_iter().map(|(word, _)| word))
        .chain([&text[text.len() - end..]]);
    all.filter(|piece| !piece.is_empty()).collect()
}

/// `others` are the leaves of the other version.
fn tokens(leaves: &[Leaf], others: &[Leaf]) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (position, leaf) in leaves.iter().enumerate() {
        let mut end = 0;
        for word in pieces_of(text_of(leaf), others.get(position).map(text_of)) {
            tokens.push(Token { leaf: position, bytes: end..end + word.len() });
            end += word.len();
        }
        tokens.extend((end == 0).then_some(Token { leaf: position, bytes: 0..0 }));
    }
    tokens
}

pub(super) fn merge(old: &[Node], new: &[Node]) -> Vec<Node> {
    let mut looks = Looks::default();
    let leaves = [old, new].map(|nodes| {
        let mut leaves = Vec::new();
        add_leaves(nodes, &mut Vec::new(), "", &mut looks, &mut leaves);
        leaves
    });
    let tokens = [0, 1].map(|side| tokens(&leaves[side], &leaves[1 - side]));
    let word = |side: usize, token: &Token| {
        let leaf = &leaves[side][token.leaf];
        match &text_of(leaf)[token.bytes.clone()] {
            "\n" => " ",
            word => word,
        }
    };
    // A word in another style is another word. Most have none, and need no copy.
    let styled = [0, 1].map(|side| {
        let with_style = |token: &Token| {
            let (style, word) = (&leaves[side][token.leaf].style, word(side, token));
            (!style.is_empty() && word != " ").then(|| [style, word].concat())
        };
        Vec::from_iter(tokens[side].iter().map(with_style))
    });
    let sides = [0, 1].map(|side| {
        let pairs = tokens[side].iter().zip(&styled[side]);
        pairs.map(|(token, styled)| (styled.as_deref().unwrap_or(word(side, token)), false)).collect()
    });

    let mut pieces = Vec::new();
    for (change, run) in word_runs(&sides) {
        let side = usize::from(change != Change::Removed);
        for of_leaf in tokens[side][run].chunk_by(|one, next| one.leaf == next.leaf) {
            let (leaf, bytes) = (
                &leaves[side][of_leaf[0].leaf],
                of_leaf[0].bytes.start..of_leaf[of_leaf.len() - 1].bytes.end,
            );
            let node =
                if bytes.is_empty() { leaf.node.clone() } else { leaf.node.part_of(text_of(leaf), bytes) };
            let node = match change {
                Change::Kept => node,
                Change::Added => Node { revised: Revised::Added, ..node },
                Change::Removed => super::removed(node),
            };
            pieces.push(Piece { node, around: &leaf.around });
        }
    }
    nest(&pieces, 0)
}

/// Puts pieces back into their bold, links and the like. Old and new words share one where it is the same.
fn nest(pieces: &[Piece], depth: usize) -> Vec<Node> {
    let kind = |piece: &'_ Piece| piece.around.get(depth).map(|outer| outer.kind.clone());
    let node = |run: &[Piece]| {
        let Some(kind) = kind(&run[0]) else { return run[0].node.clone() };
        let mut new_ones = run.iter().filter(|piece| piece.node.revised != Revised::Removed);
        let range = new_ones.next().map_or(0..0, |piece| piece.around[depth].range.clone());
        let first = run[0].node.revised;
        let revised =
            if run.iter().all(|piece| piece.node.revised == first) { first } else { Revised::Edited };
        let mut children = nest(run, depth + 1);
        // What is added or removed whole is marked at its top alone.
        children
            .iter_mut()
            .filter(|_| revised != Revised::Edited)
            .for_each(|child| child.revised = Revised::Kept);
        Node { revised, ..Node::holding(kind, range, children) }
    };
    let shares_one = |one: &Piece, next: &Piece| match (one.around.get(depth), next.around.get(depth)) {
        (Some(one), Some(next)) => std::ptr::eq(*one, *next) || one.kind == next.kind,
        _ => false,
    };
    pieces.chunk_by(shares_one).map(node).collect()
}
