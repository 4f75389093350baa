use std::collections::{BTreeMap, HashMap};
use std::iter;

use askpanel_diff::{Hunk, lines, reveal};
use schemars::JsonSchema;
use serde_json::{Value, json};

use super::ask_type::{AskType, Width, no_answer};
use super::ids::IdChecker;
use super::native::{self, Field, NativeForm};
use crate::form::{Edit, Input};
use crate::json::{Fields, Ids, Node, Object, Shape};
use crate::limits::MAX_HUNKS;
use crate::review::DiffReview;
use crate::review::thread::{THREADS, Thread};
use crate::strings::{Message, Text};
use crate::values::DecimalMark;
use crate::{Answer, SafeImage};

const LISTS: [(&str, bool); 2] = [("accepted", true), ("rejected", false)];
const HUNK: Shape = Shape::Object(&[
    ("id", Shape::Text),
    ("header", Shape::Text),
    ("before", Shape::Text),
    ("after", Shape::Any),
]);
const FILE: Shape = Shape::Object(&[
    ("path", Shape::Any),
    ("note", Shape::Text),
    ("source", Shape::Text),
    ("editable", Shape::Flag),
    ("images", Shape::Any),
    ("hunks", Shape::List(&HUNK)),
]);

/// The `spec` of `ask_code_diff`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct CodeDiffSpec {
    /// The changed files.
    #[schemars(length(min = 1))]
    pub files: Vec<DiffFile>,
    /// The person may change hunks. Set it only if you read the answer's `meta.edits`. An askpanel extension.
    #[schemars(default)]
    pub editable: bool,
    /// The comments of the last review. An askpanel extension.
    #[schemars(with = "Option<Vec<Thread>>")]
    pub threads: Vec<Thread>,
    /// By id, whether the last review accepted a hunk that has not changed since. It decides nothing. An askpanel extension.
    #[schemars(rename = "earlierVerdicts", with = "Option<BTreeMap<String, bool>>")]
    pub earlier_verdicts: Vec<Option<bool>>,
    /// Whether edits have to become a patch.
    #[schemars(skip)]
    pub(crate) is_patch: bool,
}

/// The changes to one file.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct DiffFile {
    /// The file's path.
    pub path: String,
    /// What else happens to the file, such as a rename. An askpanel extension.
    pub note: Option<String>,
    /// The whole file before the change, for more context. An askpanel extension.
    pub source: Option<String>,
    /// Whether it was given a `source`, even an empty one. The lines around its hunks then take comments.
    #[schemars(skip)]
    pub(crate) has_context: bool,
    /// `false` exempts it from the ask's `editable`. An askpanel extension.
    #[schemars(with = "Option<bool>")]
    pub editable: bool,
    /// For a picture, its `before` and its `after`. An askpanel extension.
    #[schemars(with = "Option<BTreeMap<String, SafeImage>>")]
    pub images: Vec<(String, SafeImage)>,
    /// The changes, each accepted or rejected on its own.
    #[schemars(length(min = 1))]
    pub hunks: Vec<Hunk>,
}

/// A comment of an answer, with its place.
pub struct PlacedComment<'a> {
    /// The file of its hunk.
    pub file: &'a DiffFile,
    /// The hunk that it is on.
    pub hunk: &'a Hunk,
    /// 0 for the old text, and 1 for the new.
    pub side: usize,
    /// The first and the last.
    pub lines: [usize; 2],
    /// What the person said.
    pub text: &'a str,
    /// Whether it is on the hunk as a whole.
    pub is_remark: bool,
}

impl PlacedComment<'_> {
    /// As in `src/a.rs:12-14`, with ` (old)` for lines of the file as it was.
    pub fn place(&self) -> String {
        let range = match self.lines {
            _ if self.is_remark => return place(self.file, self.hunk),
            [from, to] if from == to => from.to_string(),
            [from, to] => format!("{from}-{to}"),
        };
        format!("{}:{range}{}", reveal(&self.file.path), if self.side == 0 { " (old)" } else { "" })
    }
}

impl CodeDiffSpec {
    /// Every hunk of every file, in order.
    pub fn hunks(&self) -> impl Iterator<Item = &Hunk> {
        self.files.iter().flat_map(|file| &file.hunks)
    }

    pub(crate) fn hunk_at(&self, mut position: usize) -> Option<(&DiffFile, &Hunk)> {
        self.files.iter().find_map(|file| {
            file.hunks.get(position).map(|hunk| (file, hunk)).or_else(|| {
                position -= file.hunks.len();
                None
            })
        })
    }

    /// Whether a text may stand in place of a hunk's `after`.
    pub(crate) fn check_edit(&self, file: &DiffFile, hunk: &Hunk, text: &str) -> Result<(), &'static str> {
        let rest = text.strip_suffix(hunk.fixed_ending());
        let keeps_ending = hunk.fixed_ending().is_empty()
            || rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('\n'));
        match self.is_patch {
            _ if !self.editable => Err("the ask is not \"editable\"; remove this"),
            _ if !file.editable => {
                Err("this file cannot be edited; accept or reject its changes as they are")
            }
            true if hunk.after.is_empty() => {
                Err("this change leaves no text to edit; accept or reject it as it is")
            }
            true if !keeps_ending => Err("keep the hunk's last line, by which a patch finds its place"),
            _ => Ok(()),
        }
    }

    /// The remarks and the line comments of an answer, hunk by hunk. A remark is on all the lines of its hunk.
    pub fn comments<'a>(&'a self, answer: &'a Answer) -> Vec<PlacedComment<'a>> {
        let meta = &answer.as_value()["meta"];
        let mut notes: HashMap<&str, Vec<&Value>> = HashMap::new();
        for note in meta["lineNotes"].as_array().into_iter().flatten() {
            notes.entry(note["hunk"].as_str().unwrap_or_default()).or_default().push(note);
        }
        let mut comments = Vec::new();
        for (file, hunk) in self.hunks_with_files() {
            let placed =
                |side, lines, text, is_remark| PlacedComment { file, hunk, side, lines, text, is_remark };
            let side = usize::from(!hunk.after.is_empty());
            let remark = |text| {
                placed(
                    side,
                    hunk.line_bounds(side).map(|line| line.max(hunk.line_bounds(side)[0])),
                    text,
                    true,
                )
            };
            comments.extend(meta["hunkNotes"][&hunk.id].as_str().map(remark));
            comments.extend(notes.remove(hunk.id.as_str()).into_iter().flatten().map(|note| {
                let lines = [0, 1].map(|at| note["lines"][at].as_u64().unwrap_or_default() as usize);
                placed(
                    usize::from(note["side"] == "new"),
                    lines,
                    note["text"].as_str().unwrap_or_default(),
                    false,
                )
            }));
        }
        comments
    }

    /// The person's versions of the hunks that an answer accepts, or of those that it does not.
    pub fn edits<'a>(
        &'a self,
        answer: &'a Answer,
        are_accepted: bool,
    ) -> Vec<(&'a DiffFile, &'a Hunk, &'a str)> {
        let edits = &answer.as_value()["meta"][edits_key(are_accepted)];
        self.hunks_with_files()
            .filter_map(|(file, hunk)| Some((file, hunk, edits[&hunk.id].as_str()?)))
            .collect()
    }

    /// Every hunk, with the file that it is in.
    pub fn hunks_with_files(&self) -> impl Iterator<Item = (&DiffFile, &Hunk)> {
        self.files.iter().flat_map(|file| file.hunks.iter().map(move |hunk| (file, hunk)))
    }
}

/// The field of an answer's `meta` that has the edits of accepted hunks, or of the others.
pub(crate) fn edits_key(are_accepted: bool) -> &'static str {
    if are_accepted { "edits" } else { "rejectedEdits" }
}

impl DiffFile {
    /// The first and the last line that a comment at a hunk may name.
    pub(crate) fn comment_bounds(&self, hunk: &Hunk, side: usize) -> [usize; 2] {
        // A server may have been spared the source, and then does not know where the file ends.
        if self.has_context { [1, usize::MAX] } else { hunk.line_bounds(side) }
    }
    fn read<'a>(node: Node<'a>, ids: &mut Ids<'a>) -> Option<Self> {
        let file = node.object()?;
        let path = file.required_string("path", "\"src/main.rs\"");
        let list = file.require("hunks", r#"[{"id": "h1", "before": "old", "after": "new"}]"#)?;
        let hunks = list.list("hunks", 1, MAX_HUNKS).into_iter().filter_map(|node| read_hunk(node, ids));
        Some(Self {
            path,
            note: file.extension("note"),
            source: file.extension("source"),
            has_context: file.node.value["source"].is_string(),
            editable: file.node.value["editable"] != false,
            images: SafeImage::read_all(&file),
            hunks: hunks.collect(),
        })
    }
}

fn read_hunk<'a>(node: Node<'a>, ids: &mut Ids<'a>) -> Option<Hunk> {
    let hunk = node.object()?;
    let id = ids.claim(&hunk).unwrap_or_default().to_owned();
    let (header, before) = (hunk.string("header"), hunk.string("before").unwrap_or_default());
    Some(Hunk::new(id, header, before, hunk.required_string("after", "\"the new text\"")))
}

/// The file, what else happens to it, and the hunk's header.
pub fn place(file: &DiffFile, hunk: &Hunk) -> String {
    let note = file.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
    reveal(format!("{}{note} {}", file.path, hunk.header.as_deref().unwrap_or_default()).trim_end())
}

/// A hunk's place, followed by its lines.
fn hunk_text(file: &DiffFile, hunk: &Hunk) -> String {
    let lines = lines(hunk).into_iter().map(|line| line.unified(hunk));
    iter::once(place(file, hunk)).chain(lines).collect::<Vec<_>>().join("\n")
}

impl AskType for CodeDiffSpec {
    const FIELDS: Fields = &[
        ("files", Shape::List(&FILE)),
        ("granularity", Shape::Text),
        ("editable", Shape::Flag),
        ("threads", THREADS),
        ("earlierVerdicts", Shape::Any),
    ];

    fn read(spec: &Object) -> Self {
        let mut ids = Ids::default();
        let list = spec.require("files", r#"[{"path": "a.txt", "hunks": [{"id": "h1", "after": "new"}]}]"#);
        let nodes = list.map(|list| list.list("files", 1, MAX_HUNKS)).unwrap_or_default();
        let files: Vec<DiffFile> =
            nodes.into_iter().filter_map(|node| DiffFile::read(node, &mut ids)).collect();
        if let Some(granularity) = spec.get("granularity") {
            granularity.word(&["hunk"], Node::unknown_word);
        }
        let earlier = &spec.node.value["earlierVerdicts"];
        let earlier_verdicts =
            files.iter().flat_map(|file| &file.hunks).map(|hunk| earlier[&hunk.id].as_bool()).collect();
        Self {
            files,
            editable: spec.extension_flag("editable"),
            threads: Thread::read_all(spec),
            earlier_verdicts,
            is_patch: false,
        }
    }

    fn review(&self) -> Option<&dyn DiffReview> {
        Some(self)
    }

    fn width(&self) -> Width {
        Width::Full
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Verdicts(verdicts) if verdicts.len() == self.hunks().count())
    }

    fn edit(&self, input: &Input, edit: Edit, _: DecimalMark) -> Option<Input> {
        let mut verdicts: Vec<_> = (0..self.hunks().count()).map(|at| input.verdict(at)).collect();
        match edit {
            Edit::Decide(hunk, verdict) => {
                let slot = verdicts.get_mut(hunk)?;
                *slot = Some(verdict).filter(|_| *slot != Some(verdict));
            }
            Edit::DecideAll(hunks, verdict) => verdicts.get_mut(hunks)?.fill(Some(verdict)),
            Edit::AcceptAgain => {
                let pairs = verdicts.iter_mut().zip(&self.earlier_verdicts);
                pairs.for_each(|(slot, earlier)| {
                    *slot = slot.or(earlier.filter(|was_accepted| *was_accepted))
                });
            }
            Edit::DecideRest(verdict) => verdicts.iter_mut().for_each(|slot| *slot = slot.or(Some(verdict))),
            _ => return None,
        }
        Some(Input::Verdicts(verdicts))
    }

    fn needs_explicit_answer(&self) -> bool {
        true
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        let lists = value.clone().object()?;
        let mut checker = IdChecker::new("hunk", self.hunks().map(|hunk| hunk.id.as_str()).collect());
        let taken =
            LISTS.map(|(key, verdict)| Some((checker.take_list(&lists.require(key, "[]")?)?, verdict)));
        let mut verdicts = vec![None; self.hunks().count()];
        for list in taken {
            let (positions, verdict) = list?;
            positions.into_iter().for_each(|at| verdicts[at] = Some(verdict));
        }
        checker.is_complete(value).then_some(Input::Verdicts(verdicts))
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

    fn hints(&self) -> Vec<String> {
        Vec::new()
    }

    fn relayed_choices(&self) -> Vec<String> {
        let relayed = |(file, hunk): (_, &Hunk)| format!("[{}] {}", json!(hunk.id), hunk_text(file, hunk));
        self.hunks_with_files().map(relayed).collect()
    }

    fn value_shape(&self) -> &'static str {
        r#"{"accepted": [ids], "rejected": [ids]}, with every id in brackets once"#
    }

    fn describe(&self, input: &Input) -> String {
        Text::HunksSummary
            .with("accepted", input.count(true))
            .with("rejected", input.count(false))
            .to_string()
    }

    fn slow_reason(&self) -> Option<&'static str> {
        (self.hunks().count() > 2).then_some("ask_code_diff.hunks>2")
    }

    fn native_form(&self, _: bool) -> NativeForm {
        let mut form = NativeForm::default();
        for (at, (file, hunk)) in self.hunks_with_files().enumerate() {
            form.subject.push(format!("Change {}: {}", at + 1, hunk_text(file, hunk)));
            let title = format!("Accept change {}: {}", at + 1, place(file, hunk));
            form.fields.push(Field::numbered("hunk", at, title, json!({ "type": "boolean" })));
        }
        form
    }

    fn native_value(&self, content: &Value) -> Result<Value, String> {
        let (mut accepted, mut rejected) = (Vec::new(), Vec::new());
        for (at, hunk) in self.hunks().enumerate() {
            match native::numbered_value(content, "hunk", at).and_then(Value::as_bool) {
                Some(true) => accepted.push(&hunk.id),
                Some(false) => rejected.push(&hunk.id),
                None => return Err(format!("Accept or reject change {}.", at + 1)),
            }
        }
        Ok(json!({ "accepted": accepted, "rejected": rejected }))
    }
}
