//! Where a link within a document leads: to a heading, or to a footnote and back.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use crate::document::{ContainerKind, Document};
use crate::node::{Kind, Revised};

/// The places in a document that can be linked to.
#[derive(Debug, Default)]
pub struct Targets {
    /// The position of each one's block, by its name after the `#`.
    blocks: HashMap<String, usize>,
    footnote_numbers: HashMap<String, usize>,
}

impl Targets {
    /// Finds them.
    pub fn of(document: &Document) -> Self {
        let (mut targets, mut repeats) = (Self::default(), HashMap::<String, usize>::new());
        for (position, block) in document.blocks.iter().enumerate() {
            if block.node.revised == Revised::Removed {
                continue;
            }
            if let Kind::Heading(_) = block.node.kind {
                let slug = slug(&block.node.plain_text());
                let earlier = repeats.entry(slug.clone()).and_modify(|count| *count += 1).or_default();
                targets.add(if *earlier == 0 { slug } else { format!("{slug}-{earlier}") }, position);
            }
            for container in document.containers_of(position) {
                if let ContainerKind::Footnote(label) = &container.kind {
                    targets.add(Self::footnote(label), position);
                }
            }
            block.node.walk(&mut |node| {
                if let Kind::FootnoteReference(label) = &node.kind {
                    let next = targets.footnote_numbers.len() + 1;
                    targets.footnote_numbers.entry(label.clone()).or_insert(next);
                    targets.add(Self::reference(label), position);
                }
                node.revised != Revised::Removed
            });
        }
        targets
    }

    fn add(&mut self, name: String, block: usize) {
        self.blocks.entry(name.to_lowercase()).or_insert(block);
    }

    /// The name of a footnote. No heading has a name with a colon.
    pub fn footnote(label: &str) -> String {
        format!("note:{label}")
    }

    /// The name of the first reference to it.
    pub fn reference(label: &str) -> String {
        format!("reference:{label}")
    }

    /// The position of the block that has this name.
    pub fn block(&self, name: &str) -> Option<usize> {
        let name = percent_decode_str(name).decode_utf8_lossy();
        self.blocks.get(&name.to_lowercase()).copied()
    }

    /// Footnotes count from 1, in the order in which they are first referred to.
    pub fn footnote_number(&self, label: &str) -> Option<usize> {
        self.footnote_numbers.get(label).copied()
    }
}

/// The name that GitHub gives a heading.
fn slug(title: &str) -> String {
    let kept =
        |c: char| if c == ' ' { Some('-') } else { (c.is_alphanumeric() || "-_".contains(c)).then_some(c) };
    title.trim().to_lowercase().chars().filter_map(kept).collect()
}
