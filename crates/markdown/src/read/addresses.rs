//! Makes links of web addresses that stand bare in a text, as GitHub does and the parser does not.

use std::ops::Range;

use crate::node::{Kind, Node};

pub(super) fn make_links(parent: &mut Node) {
    if matches!(
        parent.kind,
        Kind::Link(_) | Kind::Image(_) | Kind::CodeSpan | Kind::Math { .. } | Kind::Html | Kind::Comment
    ) {
        return;
    }
    parent.children.iter_mut().for_each(make_links);
    if parent.children.iter().any(|child| matches!(&child.kind, Kind::Text(text) if text.contains("://"))) {
        let mut linked = Vec::new();
        for child in std::mem::take(&mut parent.children) {
            match &child.kind {
                Kind::Text(text) => add_with_links(&mut linked, &child, text),
                _ => linked.push(child),
            }
        }
        parent.children = linked;
    }
}

fn add_with_links(nodes: &mut Vec<Node>, node: &Node, text: &str) {
    let mut end = 0;
    while let Some(address) = next_address(text, end) {
        nodes.extend((end < address.start).then(|| node.part_of(text, end..address.start)));
        let label = node.part_of(text, address.clone());
        end = address.end;
        nodes.push(Node::holding(Kind::Link(text[address].to_owned()), label.range.clone(), vec![label]));
    }
    nodes.extend((end < text.len()).then(|| node.part_of(text, end..text.len())));
}

fn next_address(text: &str, from: usize) -> Option<Range<usize>> {
    text[from..].match_indices("http").find_map(|(at, _)| {
        let start = from + at;
        let host =
            text[start..].strip_prefix("https://").or_else(|| text[start..].strip_prefix("http://"))?;
        if !host.starts_with(char::is_alphanumeric)
            || text[..start].ends_with(|c: char| c.is_ascii_alphanumeric())
        {
            return None;
        }
        let ends = |c: char| c.is_whitespace() || "<>\"`，。、）」".contains(c);
        let mut address = text[start..].split(ends).next()?;
        // A sign at its end belongs to the sentence, but for a bracket that the address has opened.
        let mut unopened = address.matches(')').count().saturating_sub(address.matches('(').count());
        loop {
            address = address.trim_end_matches(['.', ',', ':', ';', '!', '?', '*', '_', '~', '\'', ']']);
            match address.strip_suffix(')').filter(|_| unopened > 0) {
                Some(shorter) => (address, unopened) = (shorter, unopened - 1),
                None => return Some(start..start + address.len()),
            }
        }
    })
}
