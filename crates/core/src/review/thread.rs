//! What was said in the last round of a review.

use schemars::JsonSchema;

use crate::json::{Node, Object, Shape};
use crate::limits::MAX_COMMENTS;
use crate::review::comment::SIDES;

pub(crate) const THREADS: Shape = Shape::List(&Shape::Object(&[
    ("id", Shape::Text),
    ("text", Shape::Text),
    ("reply", Shape::Text),
    ("changed", Shape::Flag),
    ("lines", Shape::Any),
    ("quote", Shape::Text),
    ("occurrence", Shape::Number),
    ("path", Shape::Text),
    ("hunk", Shape::Text),
    ("side", Shape::Text),
]));

/// A comment from an earlier review, with the agent's reply. It is shown, and is no part of the answer.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[non_exhaustive]
pub struct Thread {
    /// Names it for a reply.
    pub id: Option<String>,
    /// What the person said.
    pub text: String,
    /// What the agent says to that.
    pub reply: Option<String>,
    /// Whether what it is about has changed since.
    #[schemars(default)]
    pub changed: bool,
    /// The first and the last line at which it shows now.
    pub lines: Option<[usize; 2]>,
    /// The words or the lines that it was about.
    pub quote: Option<String>,
    /// In a document, which match of `quote` within `lines` is meant, from 1.
    pub occurrence: Option<usize>,
    /// In a diff, the file that it was about.
    pub path: Option<String>,
    /// In a diff, the id of the hunk at which it shows.
    pub hunk: Option<String>,
    /// In a diff, whether `lines` are the old ones or the new ones.
    #[schemars(with = "Option<String>", extend("enum" = SIDES))]
    pub side: usize,
}

impl Thread {
    /// Reads the `threads` of a spec.
    pub(crate) fn read_all(spec: &Object) -> Vec<Self> {
        // Others may use the key for something else.
        let list = spec.get("threads").filter(|list| list.value.is_array());
        list.iter().flat_map(|list| list.list("threads", 0, MAX_COMMENTS)).filter_map(Self::read).collect()
    }

    fn read(node: Node) -> Option<Self> {
        let thread = node.object()?;
        let lines = |node: Node| {
            Vec::from_iter(node.list("lines", 2, 2).iter().filter_map(|line| line.integer_from(1)))
                .try_into()
                .ok()
        };
        Some(Self {
            id: thread.string("id"),
            text: thread.required_string("text", "\"Not like this\""),
            reply: thread.string("reply"),
            changed: thread.flag("changed").unwrap_or_default(),
            lines: thread.get("lines").and_then(lines),
            quote: thread.string("quote"),
            occurrence: thread.get("occurrence").and_then(|node| node.integer_from(1)),
            path: thread.string("path"),
            hunk: thread.string("hunk"),
            side: thread.get("side").and_then(|side| side.word(&SIDES, Node::error)).unwrap_or(1),
        })
    }
}
