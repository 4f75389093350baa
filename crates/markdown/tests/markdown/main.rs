//! Reading Markdown, comparing versions, and quoting.

mod prose;
mod quotes;
mod reading;
mod revisions;

use askpanel_markdown::{Branch, ContainerKind, Document, Kind, Node, Revised};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn plan(name: &str) -> String {
    let path = format!("{}/../../tests/inputs/plans/plan-{name}.md", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).expect("the plan is there")
}

/// Markdown of any kind, right or wrong.
fn any_markdown() -> impl Strategy<Value = String> {
    const PARTS: &[&str] = &[
        "a",
        "a",
        "b ",
        " ",
        "é",
        "字：",
        "「",
        "😀",
        "\n",
        "\n",
        "\n\n",
        "\r\n",
        "\t",
        "  ",
        "# ",
        "- ",
        "1. ",
        "> ",
        "[ ] ",
        "*",
        "**",
        "_",
        "~~",
        "`",
        "```",
        "```mermaid\n",
        "|",
        "|a|b|\n|-|-|\n",
        "\\",
        "&amp;",
        "[",
        "](#a)",
        "](x.rs)",
        "![",
        "[^1]",
        "[^1]: ",
        "[a]: b\n",
        "$",
        "$$\n",
        "---\n",
        "k: v\n",
        "<br>",
        "<kbd>",
        "</kbd>",
        "<details>",
        "</details>",
        "<summary>",
        "</summary>",
        "<!--",
        "-->",
        "<p>",
        "https://a.b/",
        "\u{feff}",
    ];
    prop::collection::vec(prop::sample::select(PARTS), 0..40).prop_map(|parts| parts.concat())
}

/// A node as in `Strong(bold) {+new+}`, where a paragraph is just its content.
fn sketch_node(node: &Node) -> String {
    let inner: String = node.children.iter().map(sketch_node).collect();
    let own = match &node.kind {
        Kind::Text(text) => text.clone(),
        Kind::Paragraph | Kind::Line => inner,
        Kind::Cell(_) => format!("|{inner}"),
        kind if inner.is_empty() => format!("{kind:?}"),
        kind => format!("{kind:?}({inner})"),
    };
    match node.revised {
        Revised::Added => format!("{{+{own}+}}"),
        Revised::Removed => format!("{{-{own}-}}"),
        Revised::Kept | Revised::Edited => own,
    }
}

/// The same for a document, where a container has square brackets.
fn sketch(document: &Document) -> String {
    fn all(document: &Document, branches: &[Branch]) -> String {
        let one = |branch: &Branch| match branch {
            Branch::Block(at) => sketch_node(&document.blocks[*at].node),
            Branch::Container { container, branches, .. } => {
                let name = match &container.kind {
                    ContainerKind::List(_) => String::new(),
                    ContainerKind::Item(number) => {
                        number.filter(|_| !container.is_removed).map_or("-".into(), |n| n.to_string())
                    }
                    kind => format!("{kind:?}"),
                };
                format!("{name}[{}]", all(document, branches))
            }
        };
        Vec::from_iter(branches.iter().map(one)).join(" ")
    }
    all(document, &document.branches(0..document.blocks.len()))
}

/// Each piece of text that is in the source.
fn texts(document: &Document) -> Vec<(&str, std::ops::Range<usize>)> {
    let mut texts = Vec::new();
    for block in &document.blocks {
        block.node.walk(&mut |node| {
            if let (Kind::Text(text), false) = (&node.kind, node.revised == Revised::Removed) {
                texts.push((text.as_str(), node.range.clone()));
            }
            node.revised != Revised::Removed
        });
    }
    texts
}
