use schemars::JsonSchema;
use serde_json::Value;

use super::choice::Roster;
use super::{Rules, no_answer};
use crate::Answer;
use crate::form::Input;
use crate::json::{Ids, Node, Object};
use crate::limits::MAX_HUNKS;
use crate::numeral::DecimalMark;
use crate::strings::{Message, Text};

const LISTS: [(&str, bool); 2] = [("accepted", true), ("rejected", false)];

/// The `spec` of `ask_code_diff`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct CodeDiffSpec {
    /// The changed files.
    #[schemars(length(min = 1))]
    pub files: Vec<DiffFile>,
}

/// The changes to one file.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct DiffFile {
    /// The file's path.
    pub path: String,
    /// What else happens to the file, such as a rename. An askpanel extension.
    pub note: Option<String>,
    /// The changes, each accepted or rejected on its own.
    #[schemars(length(min = 1))]
    pub hunks: Vec<Hunk>,
}

/// One change.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct Hunk {
    /// Unique across the ask's files.
    pub id: String,
    /// A caption. One like `@@ -12,4 +12,6 @@` gives line numbers.
    pub header: Option<String>,
    /// The text as it is. Empty for an addition.
    #[schemars(default)]
    pub before: String,
    /// The text as it would be. Empty for a deletion.
    pub after: String,
}

impl CodeDiffSpec {
    /// Every hunk of every file, in order.
    pub fn hunks(&self) -> impl Iterator<Item = &Hunk> {
        self.files.iter().flat_map(|file| &file.hunks)
    }

    /// The remarks of an answer, each with its file and its hunk.
    #[doc(hidden)]
    pub fn remarks<'a>(
        &'a self,
        answer: &'a Answer,
    ) -> impl Iterator<Item = (&'a DiffFile, &'a Hunk, &'a str)> {
        let remarks = &answer.as_value()["meta"]["hunkNotes"];
        self.files.iter().flat_map(move |file| {
            file.hunks.iter().filter_map(move |hunk| Some((file, hunk, remarks[&hunk.id].as_str()?)))
        })
    }

    pub(super) fn read(spec: &Object) -> Self {
        let mut ids = Ids::default();
        let list = spec.require("files", r#"[{"path": "a.txt", "hunks": [{"id": "h1", "after": "new"}]}]"#);
        let nodes = list.map(|list| list.list("files", 1, MAX_HUNKS)).unwrap_or_default();
        let files = nodes.into_iter().filter_map(|node| DiffFile::read(node, &mut ids)).collect();
        if let Some(granularity) = spec.get("granularity") {
            granularity.word(&["hunk"], Node::unknown_word);
        }
        Self { files }
    }
}

impl DiffFile {
    fn read<'a>(node: Node<'a>, ids: &mut Ids<'a>) -> Option<Self> {
        let file = node.object()?;
        let path = file.required_string("path", "\"src/main.rs\"");
        let list = file.require("hunks", r#"[{"id": "h1", "before": "old", "after": "new"}]"#)?;
        let hunks = list.list("hunks", 1, MAX_HUNKS).into_iter().filter_map(|node| Hunk::read(node, ids));
        Some(Self { path, note: file.extension("note"), hunks: hunks.collect() })
    }
}

impl Hunk {
    /// `before` and `after`.
    #[doc(hidden)]
    pub fn sides(&self) -> [&str; 2] {
        [&self.before, &self.after]
    }

    fn read<'a>(node: Node<'a>, ids: &mut Ids<'a>) -> Option<Self> {
        let hunk = node.object()?;
        Some(Self {
            id: ids.claim(&hunk).unwrap_or_default().to_owned(),
            header: hunk.string("header"),
            before: hunk.string("before").unwrap_or_default(),
            after: hunk.required_string("after", "\"the new text\""),
        })
    }
}

impl Rules for CodeDiffSpec {
    fn input(&self, value: &Node) -> Option<Input> {
        let lists = value.clone().object()?;
        let mut roster = Roster::new("hunk", self.hunks().map(|hunk| hunk.id.as_str()).collect());
        let taken =
            LISTS.map(|(key, verdict)| Some((roster.take_list(&lists.require(key, "[]")?)?, verdict)));
        let mut verdicts = vec![None; self.hunks().count()];
        for list in taken {
            let (positions, verdict) = list?;
            positions.into_iter().for_each(|at| verdicts[at] = Some(verdict));
        }
        roster.is_complete(value).then_some(Input::Verdicts(verdicts))
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::Verdicts(verdicts) = input else { return Err(no_answer()) };
        let undecided = verdicts.iter().filter(|verdict| verdict.is_none()).count();
        if undecided > 0 {
            return Err(Text::HunksUndecided.with("count", undecided));
        }
        let mut value = Value::Null;
        for (key, wanted) in LISTS {
            let hunks = self.hunks().zip(verdicts).filter(|(_, verdict)| **verdict == Some(wanted));
            value[key] = hunks.map(|(hunk, _)| hunk.id.as_str()).collect();
        }
        Ok(value)
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Verdicts(verdicts) if verdicts.len() == self.hunks().count())
    }
}
