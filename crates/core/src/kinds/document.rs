use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde_json::Value;

use super::ask_type::{AskType, Width};
use super::native::NativeForm;
use crate::SafeImage;
use crate::form::{Edit, Input};
use crate::json::{self, Fields, Node, Object, Shape, keywords};
use crate::limits::{MAX_COMMENTS, MAX_TEXT_BYTES};
use crate::review::comment::{self, Anchor};
use crate::review::document::{DocumentReview, line_count};
use crate::review::thread::{THREADS, Thread};
use crate::strings::{Message, Text};
use crate::values::DecimalMark;

/// The `spec` of `ask_document`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct DocumentSpec {
    /// What is to be read, commented on and approved.
    pub markdown: String,
    /// Whether the person may change the source.
    #[schemars(default)]
    pub editable: bool,
    /// An earlier version, to show what has changed.
    pub previous: Option<String>,
    /// Pictures, by the address that the Markdown has for each. One whose key is a diagram's source shows that diagram.
    #[schemars(with = "Option<BTreeMap<String, SafeImage>>")]
    pub images: Vec<(String, SafeImage)>,
    /// The comments on the earlier version.
    #[schemars(with = "Option<Vec<Thread>>")]
    pub threads: Vec<Thread>,
    /// The ways in which the agent can go on. A document that is all that is asked gets a button to approve in each.
    #[schemars(with = "Option<Vec<WorkMode>>")]
    pub modes: Vec<WorkMode>,
}

keywords! {
    /// How a coding agent carries out a plan.
    WorkMode {
        /// It asks before each edit.
        Ask = "ask",
        /// It edits files without asking.
        AcceptEdits = "accept-edits",
        /// It decides by itself what needs asking.
        Auto = "auto",
    }
}

impl WorkMode {
    /// The words of its button.
    pub fn to_text(self) -> Text {
        match self {
            Self::Ask => Text::ApproveAsking,
            Self::AcceptEdits => Text::ApproveEdits,
            Self::Auto => Text::ApproveAuto,
        }
    }

    fn read(node: &Node) -> Option<Self> {
        Self::from_word(Self::words()[node.word(Self::words(), Node::error)?])
    }
}

impl DocumentSpec {
    /// The source as it stands.
    pub fn text<'a>(&'a self, input: &'a Input) -> &'a str {
        input.document().and_then(|review| review.edited.as_deref()).unwrap_or(&self.markdown)
    }
}

fn limited(node: Node) -> Option<String> {
    let text = node.str()?;
    if text.len() > MAX_TEXT_BYTES {
        node.error("the document is over the limit of 1 MiB; split it up");
    }
    Some(text.to_owned())
}

impl AskType for DocumentSpec {
    const FIELDS: Fields = &[
        ("markdown", Shape::Text),
        ("editable", Shape::Flag),
        ("previous", Shape::Text),
        ("images", Shape::Any),
        ("threads", THREADS),
        ("modes", Shape::List(&Shape::Text)),
    ];
    const IS_OURS: bool = true;

    fn read(spec: &Object) -> Self {
        let markdown = spec.require("markdown", r##""# Plan\n\n1. Add the index""##).and_then(limited);
        if markdown.as_ref().is_some_and(|markdown| markdown.trim().is_empty()) {
            spec.error_at("markdown", "the document is empty, so there is nothing to review");
        }
        let (editable, previous) =
            (spec.flag("editable").unwrap_or_default(), spec.get("previous").and_then(limited));
        let (images, threads) = (SafeImage::read_all(spec), Thread::read_all(spec));
        let modes = spec.get("modes").map(|list| list.list("modes", 0, WorkMode::words().len()));
        let modes = modes.iter().flatten().filter_map(WorkMode::read).collect();
        Self { markdown: markdown.unwrap_or_default(), editable, previous, images, threads, modes }
    }

    fn width(&self) -> Width {
        Width::Full
    }

    fn holds(&self, input: &Input) -> bool {
        input.document().is_some_and(|review| {
            let (bounds, comments) = ([1, line_count(self.text(input))], review.comments.all());
            (self.editable || review.edited.is_none())
                && review.mode.is_none_or(|mode| self.modes.contains(&mode))
                && comments.len() <= MAX_COMMENTS
                && comments.iter().all(|(anchor, _)| comment::is_within(anchor.lines, bounds))
        })
    }

    fn needs_explicit_answer(&self) -> bool {
        true
    }

    fn edit(&self, input: &Input, edit: Edit, _: DecimalMark) -> Option<Input> {
        let mut review = input.document().cloned().unwrap_or_default();
        match edit {
            Edit::Approve(approved) => (review.approved, review.mode) = (Some(approved), None),
            Edit::ApproveIn(mode) => (review.approved, review.mode) = (Some(true), Some(mode)),
            Edit::Comment(anchor, text) => review.set_comment(Anchor { hunk: 0, side: 0, ..anchor }, text),
            Edit::Rewrite(_, edited) => review.rewrite(&self.markdown, edited),
            _ => return None,
        }
        Some(Input::Document(review))
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        let (fields, errors_before) = (value.clone().object()?, value.log.error_count());
        let approved = fields.require("approved", "true").and_then(|approved| approved.bool());
        let edited = fields.get("edited").and_then(limited);
        if edited.is_some() && !self.editable {
            fields.error_at("edited", "the document is not \"editable\"; remove this");
        }
        let mode = fields.get("mode").and_then(|node| WorkMode::read(&node));
        if mode.is_some_and(|mode| approved != Some(true) || !self.modes.contains(&mode)) {
            fields.error_at("mode", "expected one of the document's \"modes\", and only with an approval");
        }
        let bounds = [1, line_count(edited.as_deref().unwrap_or(&self.markdown))];
        let mut review =
            DocumentReview { approved, mode, edited: edited.map(Into::into), ..DocumentReview::default() };
        for comment in fields
            .require("comments", "[]")?
            .list("comments", 0, MAX_COMMENTS)
            .into_iter()
            .filter_map(Node::object)
        {
            let quote = comment.required_string("quote", "\"\"");
            let occurrence = comment.get("occurrence").and_then(|node| node.integer_from(1)).unwrap_or(0);
            if let Some((lines, text)) = comment::read(&comment, bounds) {
                review.comments.add(Anchor { lines, quote, occurrence, ..Anchor::default() }, text);
            }
        }
        (value.log.error_count() == errors_before).then_some(Input::Document(review))
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let review =
            input.document().filter(|review| review.approved.is_some()).ok_or(Text::VerdictNeeded)?;
        let texts = review.comments.all().iter().map(|(_, text)| text.as_str());
        if texts.chain(review.edited.as_deref()).any(|text| text.len() > MAX_TEXT_BYTES) {
            return Err(Text::TextOverLimit.into());
        }
        let comment = |(anchor, text): (&Anchor, &str)| {
            json::object(vec![
                ("quote", anchor.quote.as_str().into()),
                ("lines", anchor.lines.as_slice().into()),
                ("occurrence", (anchor.occurrence > 0).then_some(anchor.occurrence).into()),
                ("text", text.into()),
            ])
        };
        Ok(json::object(vec![
            ("approved", review.approved.into()),
            ("comments", review.comments.to_send().map(comment).collect()),
            ("edited", review.edited.as_deref().into()),
            ("mode", review.mode.map(WorkMode::as_str).into()),
        ]))
    }

    fn hints(&self) -> Vec<String> {
        Vec::new()
    }

    fn relayed_choices(&self) -> Vec<String> {
        (1..).zip(self.markdown.lines()).map(|(number, line)| format!("{number}│ {line}")).collect()
    }

    fn value_shape(&self) -> &'static str {
        r#"{"approved": true or false, "comments": [{"quote": the words meant or "", "lines": [first, last], "text": …}]}"#
    }

    fn describe(&self, input: &Input) -> String {
        let is_approved = input.document().is_some_and(|review| review.approved == Some(true));
        Message::from(if is_approved { Text::Approved } else { Text::ChangesAsked }).to_string()
    }

    fn slow_reason(&self) -> Option<&'static str> {
        Some("ask_document")
    }

    /// It is never routed to one, as reading takes longer than a client waits.
    fn native_form(&self, _: bool) -> NativeForm {
        NativeForm::default()
    }
}
