use std::str::FromStr;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::call::Call;
use crate::json::{self, Ids, Log, Node, Object, keywords};
use crate::kinds::Kind;
use crate::limits::{MAX_ASKS, MAX_HUNKS};
use crate::model::version::read_version;
use crate::permission::Permission;
use crate::validation::vocabulary::NOT_IN_VOCABULARY;
use crate::validation::{misplaced_rules, unknown_fields};
use crate::{Ask, Capabilities, Problem, Report, SafeColor, Source, Vocabulary};

/// A checked batch of questions.
///
/// It serializes to the JSON that it was read from: unknown fields stay, in order, and no
/// defaults are written in.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(rename_all = "camelCase", description = "A batch of questions for one person.")]
pub struct AskSet {
    /// The version of the Elicitkit spec, such as "0.1.0".
    #[schemars(pattern(r"^\d+\.\d+\.\d+$"))]
    spec_version: String,
    /// The questions, in the order that they are shown.
    #[schemars(length(min = 1, max = MAX_ASKS))]
    asks: Vec<Ask>,
    /// Presentation hints.
    #[schemars(with = "Option<SetMeta>")]
    pub(crate) meta: SetMeta,
    #[schemars(skip)]
    pub(crate) warnings: Vec<Problem>,
    #[schemars(skip)]
    pub(crate) source: Value,
    #[schemars(skip)]
    pub(crate) capabilities: Capabilities,
    /// What a draft's key is made from, if not `source`: the set before a dialect added words to it.
    #[schemars(skip)]
    pub(crate) draft_identity: Option<Value>,
    /// What 0.1.0 made of the same request, if its options were others. A draft for that is carried over.
    #[schemars(skip)]
    pub(crate) former: Option<Arc<AskSet>>,
    #[schemars(skip)]
    pub(crate) calls: Vec<Call>,
    #[schemars(skip)]
    pub(crate) permission: Option<Arc<Permission>>,
    #[schemars(skip)]
    pub(crate) seen_source: Option<Source>,
}

/// Presentation hints of a whole set.
#[derive(Clone, Debug, Default, JsonSchema)]
#[non_exhaustive]
pub struct SetMeta {
    /// A heading. An askpanel extension.
    pub title: Option<String>,
    /// Text under the heading. An askpanel extension.
    pub description: Option<String>,
    /// Whether the asks show together or in turn. An askpanel extension.
    pub mode: Option<Mode>,
    /// Whether prompts, help and descriptions are Markdown. An askpanel extension.
    #[schemars(default)]
    pub markdown: bool,
    /// Who it says that it is from. An askpanel extension.
    pub source: Option<Source>,
    /// How asks share rows.
    pub layout: Option<Layout>,
    /// The colour theme.
    pub theme: Option<Theme>,
    /// Replaces the theme's accent colour.
    pub accent: Option<SafeColor>,
}

keywords! {
    /// How many asks show at a time.
    #[derive(Default)]
    Mode {
        /// Every one.
        #[default]
        All = "all",
        /// One, with a review at the end.
        Steps = "steps",
        /// Every one, in little room. A lone confirm or single choice is sent with one click.
        Quick = "quick",
    }
}

keywords! {
    /// How asks share rows where there is room for two columns.
    #[derive(Default)]
    Layout {
        /// Small asks pair up.
        #[default]
        Auto = "auto",
        /// One column.
        Single = "single",
        /// Every ask but a diff pairs up.
        Grid = "grid",
    }
}

keywords! {
    /// A colour theme.
    #[derive(Default)]
    Theme {
        /// Light or dark, as the person's system is.
        #[default]
        System = "system",
        /// Deep blue.
        Midnight = "midnight",
        /// Warm and light, with serif prompts.
        Paper = "paper",
        /// White and yellow on black.
        HighContrast = "high-contrast",
    }
}

impl AskSet {
    /// Checks a JSON value and keeps it. To start from text, use [`str::parse`].
    ///
    /// # Errors
    ///
    /// A report of every problem, each with its path.
    pub fn from_value(value: Value) -> Result<Self, Report> {
        Self::read(value, &Vocabulary::full(), Log::default())
    }

    /// The set's `specVersion`.
    pub fn spec_version(&self) -> &str {
        &self.spec_version
    }

    /// The questions, in order. Never empty.
    pub fn asks(&self) -> &[Ask] {
        &self.asks
    }

    /// Presentation hints.
    pub fn meta(&self) -> &SetMeta {
        &self.meta
    }

    /// What was accepted, but may not do what its author meant.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The JSON that the set was read from, with any fields that askpanel does not know.
    pub fn as_value(&self) -> &Value {
        &self.source
    }

    /// What the reply has a place for, in the dialect that the set was asked in.
    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// Whether any ask has a `when`.
    pub fn has_conditions(&self) -> bool {
        self.asks.iter().any(Ask::is_conditional)
    }

    /// Whether any answer must stay out of drafts, summaries and logs.
    pub fn has_secret(&self) -> bool {
        self.asks.iter().any(Ask::is_secret)
    }

    /// Who asks, as askpanel saw for itself. `meta.source` is only the request's own word.
    pub fn seen_source(&self) -> Option<&Source> {
        self.seen_source.as_ref()
    }

    /// The calls that wait for a decision, if that is what the set is about.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// What the agent asks to be allowed to do, if that is what the set is about.
    pub fn permission(&self) -> Option<&Arc<Permission>> {
        self.permission.as_ref()
    }

    /// For each ask, whether it is shown once the asks have these values.
    pub(crate) fn shown_with<'a>(&self, value_of: &dyn Fn(&Ask) -> Option<&'a Value>) -> Vec<bool> {
        let mut values: Vec<Option<&Value>> = Vec::new();
        let is_shown = |ask: &Ask| {
            let is_shown = ask.applies(&|position| values[position]);
            values.push(value_of(ask).filter(|_| is_shown));
            is_shown
        };
        self.asks.iter().map(is_shown).collect()
    }

    pub(crate) fn asks_mut(&mut self) -> &mut [Ask] {
        &mut self.asks
    }

    /// Whether this is an earlier set with nothing changed, but for asks that were added at its end.
    pub fn continues(&self, earlier: &Self) -> bool {
        let [asks, earlier_asks] =
            [self, earlier].map(|set| set.source["asks"].as_array().map_or(&[][..], Vec::as_slice));
        self.capabilities == earlier.capabilities
            && self.source["meta"] == earlier.source["meta"]
            && asks.starts_with(earlier_asks)
    }

    /// Checks a JSON value against a vocabulary. What `log` holds already is part of the outcome.
    pub fn read(mut source: Value, vocabulary: &Vocabulary, log: Log) -> Result<Self, Report> {
        Self::take(&mut source, vocabulary, log)
    }

    /// The same, but a value that is no valid set stays where it is, to be repaired.
    pub fn take(source: &mut Value, vocabulary: &Vocabulary, log: Log) -> Result<Self, Report> {
        json::check_nesting(source)?;
        let parts = read_parts(log.root(source), vocabulary);
        match (parts, log.finish()) {
            (Some((spec_version, asks, meta)), report) if report.is_ok() => Ok(Self {
                spec_version,
                meta,
                warnings: report.warnings,
                source: source.take(),
                ..Self::of_asks(asks, Capabilities::default())
            }),
            (_, report) => Err(report),
        }
    }

    /// Asks that were read elsewhere, as those of a list's row are.
    pub(crate) fn of_asks(asks: Vec<Ask>, capabilities: Capabilities) -> Self {
        Self {
            spec_version: String::new(),
            asks,
            meta: SetMeta::default(),
            warnings: Vec::new(),
            source: Value::Null,
            capabilities,
            draft_identity: None,
            former: None,
            calls: Vec::new(),
            permission: None,
            seen_source: None,
        }
    }
}

/// Checks an AskSet, and reports every problem.
///
/// ```
/// let report = askpanel_core::validate_ask_set(&serde_json::json!({ "asks": [] }));
/// let paths: Vec<_> = report.errors.iter().map(|error| &error.path).collect();
/// assert_eq!(paths, ["/specVersion", "/asks"]);
/// ```
pub fn validate_ask_set(value: &Value) -> Report {
    if let Err(report) = json::check_nesting(value) {
        return report;
    }
    let log = Log::default();
    read_parts(log.root(value), &Vocabulary::full());
    log.finish()
}

fn read_parts(root: Node, vocabulary: &Vocabulary) -> Option<(String, Vec<Ask>, SetMeta)> {
    let set = root.object()?;
    let version = read_version(&set);
    let asks =
        set.require("asks", r#"[{"id": "go", "type": "ask_confirm", "prompt": "Deploy?", "spec": {}}]"#);
    let mut asks = asks.map(|list| read_asks(&list, MAX_ASKS, vocabulary));
    if [set.node.value, &set.node.value["meta"]].into_iter().any(misplaced_rules::has_secret_mark) {
        set.node
            .warn("every ask is taken as a secret; say so with \"secret\": true within an ask's \"spec\"");
        asks.iter_mut().flatten().for_each(Ask::make_secret);
    }
    if let Some(edges) = set.get("edges")
        && edges.items().is_some_and(|edges| edges.len() > 0)
    {
        edges.warn("ignored: branching is reserved in v0.1, and an ask's \"when\" does it");
    }
    let meta = set.object("meta").map(|meta| SetMeta::read(&meta)).unwrap_or_default();
    if set.node.log.error_count() == 0 {
        unknown_fields::warn_in_set(set.node.value, set.node.log);
    }
    Some((version?, asks?, meta))
}

pub(crate) fn read_asks(list: &Node, most: usize, vocabulary: &Vocabulary) -> Vec<Ask> {
    let set_is_later = list.log.later_spec.get();
    let mut ids = Ids::default();
    let (mut asks, mut whens) = (Vec::new(), Vec::new());
    for node in list.list("asks", 1, most) {
        let when = node.value.get("when").filter(|when| !when.is_null());
        let when = when.map(|value| Node { value, path: json::pointer(&node.path, "when"), log: node.log });
        if let Some(ask) = Ask::read(node, &mut ids, vocabulary) {
            whens.extend(when.map(|when| (asks.len(), when)));
            asks.push(ask);
        }
        list.log.later_spec.set(set_is_later);
    }
    match (whens.first(), vocabulary.conditions) {
        (None, _) => {}
        (Some(_), Some(read_conditions)) => read_conditions(&mut asks, &whens),
        (Some((_, first)), None) => first.error(NOT_IN_VOCABULARY),
    }
    let hunks_in = |ask: &Ask| if let Kind::CodeDiff(diff) = &ask.kind { diff.hunks().count() } else { 0 };
    let hunks: usize = asks.iter().map(hunks_in).sum();
    if hunks > MAX_HUNKS {
        list.error(&format!("{hunks} hunks are over the limit of {MAX_HUNKS}; split them up"));
    }
    asks
}

impl SetMeta {
    fn read(meta: &Object) -> Self {
        Self {
            title: meta.extension("title"),
            description: meta.extension("description"),
            mode: meta.extension_word("mode"),
            markdown: meta.extension_flag("markdown"),
            source: meta.get("source").and_then(|node| Source::read(node.value)),
            layout: meta.get("layout").and_then(|node| node.advisory_keyword()),
            theme: meta.get("theme").and_then(|node| node.advisory_keyword()),
            accent: meta.get("accent").and_then(SafeColor::read),
        }
    }
}

impl FromStr for AskSet {
    type Err = Report;

    fn from_str(text: &str) -> Result<Self, Report> {
        Self::from_value(json::parse(text)?)
    }
}

impl Serialize for AskSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AskSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
