use std::sync::Arc;

use askpanel_markdown::images_in;
use schemars::JsonSchema;
use serde_json::Value;

use crate::conversion::ArgumentRules;
use crate::form::{Edit, Input};
use crate::json::{self, Ids, Log, Node, Object, keywords};
use crate::kinds::{Kind, Rules, RulesOf};
use crate::model::condition::{Condition, WrittenCondition};
use crate::model::version::{SPEC_VERSION, read_version};
use crate::strings::{Message, Text};
use crate::validation::misplaced_rules;
use crate::validation::vocabulary::NOT_IN_VOCABULARY;
use crate::values::DecimalMark;
use crate::{Answer, Problem, SafeColor, Status, Tier, Vocabulary};

/// One question.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ask {
    /// Unique in its set. The answer repeats it.
    #[schemars(length(min = 1))]
    pub id: String,
    /// The question, as plain text.
    #[schemars(length(min = 1))]
    pub prompt: String,
    /// Detail shown under the prompt.
    pub help: Option<String>,
    /// A required ask may be declined, but not deferred or left out. True unless stated.
    #[schemars(with = "Option<bool>")]
    pub required: bool,
    /// The type, and the fields that go with it.
    #[schemars(flatten)]
    pub kind: Kind,
    /// The agent's proposed value. Offered as a suggestion, never preselected.
    pub agent_guess: Option<Value>,
    /// How sure the agent is of its guess, from 0 to 1. Reserved by the spec.
    #[schemars(range(min = 0, max = 1))]
    pub confidence: Option<f64>,
    /// A stable key for remembering the answer. Reserved by the spec.
    pub memory_key: Option<String>,
    /// Tier and presentation hints.
    #[schemars(with = "Option<AskMeta>")]
    pub meta: AskMeta,
    /// The ask is shown only while this holds.
    #[schemars(with = "Option<WrittenCondition>")]
    pub(crate) when: Option<Condition>,
    #[schemars(skip)]
    pub(crate) suggestion: Option<Input>,
    /// What its widget shows while nothing is entered. That is no answer.
    #[schemars(skip)]
    pub(crate) proposed: Option<Input>,
    /// Those of the tool's argument that it stands for. The reply has the proposal unless that is changed.
    #[schemars(skip)]
    pub(crate) argument: Option<Arc<dyn ArgumentRules>>,
    /// The rules that came with it, and that askpanel cannot check.
    #[schemars(skip)]
    pub(crate) unchecked: Vec<String>,
    #[schemars(skip)]
    is_secret: bool,
    #[schemars(skip)]
    rules_of: RulesOf,
    /// The prompt, where a dialect has worded it, and so a panel can translate it.
    #[schemars(skip)]
    pub(crate) own_prompt: Option<Message>,
}

/// Tier and presentation hints of one ask.
#[derive(Clone, Debug, Default, JsonSchema)]
#[schemars(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AskMeta {
    /// The spec version that this ask follows.
    #[schemars(with = "String", pattern(r"^\d+\.\d+\.\d+$"))]
    pub spec_version: Option<String>,
    /// The poorest tier that still shows the ask faithfully.
    pub min_tier: Option<Tier>,
    /// How much of a two-column row the ask takes.
    pub span: Option<Span>,
    /// An accent colour for this ask alone.
    pub accent: Option<SafeColor>,
    /// A short label above the prompt. An askpanel extension.
    pub header: Option<String>,
    /// Markdown under the prompt. An askpanel extension.
    pub details: Option<String>,
    /// An http or https address to open. An askpanel extension.
    pub link: Option<String>,
}

keywords! {
    /// The width of an ask where there is room for two columns.
    Span {
        /// One column.
        Half = "half",
        /// Both columns.
        Full = "full",
    }
}

impl Ask {
    pub(crate) fn rules(&self) -> &dyn Rules {
        (self.rules_of)(&self.kind)
    }

    /// What a person would have entered to give this value, if it has the right shape.
    pub fn input_for(&self, value: &Value) -> Option<Input> {
        self.rules().input_for(value)
    }

    /// An input after an edit that only its type has, such as a move. `None` if it has no such edit.
    pub fn edited(&self, input: &Input, edit: Edit, decimal_mark: DecimalMark) -> Option<Input> {
        self.rules().edit(input, edit, decimal_mark)
    }

    /// Whether its widget can hold an input, right or wrong.
    pub fn can_hold(&self, input: &Input) -> bool {
        self.rules().holds(input)
    }

    /// What its widget shows while nothing is entered. That is no answer, unless it is a tool's argument.
    pub fn proposed(&self) -> Option<&Input> {
        self.proposed.as_ref()
    }

    /// The agent's guess, if it is a valid answer.
    pub fn suggestion(&self) -> Option<&Input> {
        self.suggestion.as_ref()
    }

    /// Whether it is an argument of a tool's call, which keeps its proposed value unless that is changed.
    pub fn is_tool_argument(&self) -> bool {
        self.argument.is_some()
    }

    /// Whether it is an argument that its call came with.
    pub fn is_in_call(&self) -> bool {
        self.argument.as_ref().is_some_and(|argument| argument.is_in_call())
    }

    /// Whether it is an argument that its call has, and can do without.
    pub fn is_removable(&self) -> bool {
        self.argument.as_ref().is_some_and(|argument| argument.is_in_call() && !argument.is_required())
    }

    /// The rules that came with it, and that askpanel cannot check.
    pub fn unchecked_rules(&self) -> &[String] {
        &self.unchecked
    }

    /// A sentence that names those rules, if there are any.
    pub fn unchecked(&self) -> Option<Message> {
        (!self.unchecked.is_empty()).then(|| Text::Unchecked.with("rules", self.unchecked.join(", ")))
    }

    /// Whether the answer must stay out of drafts, summaries, stores and logs.
    pub fn is_secret(&self) -> bool {
        self.is_secret
    }

    /// Also masks it, where its widget can.
    pub(crate) fn make_secret(&mut self) {
        match &mut self.kind {
            Kind::Text(text) => (text.secret, text.initial) = (true, None),
            Kind::Select(select) => select.secret = true,
            Kind::List(list) => {
                Arc::make_mut(&mut list.items).asks_mut().iter_mut().for_each(Self::make_secret)
            }
            _ => {}
        }
        (self.is_secret, self.suggestion, self.proposed) = (true, None, None);
    }

    /// Its prompt, if that is askpanel's own text, which a panel can translate.
    pub fn own_prompt(&self) -> Option<Message> {
        // A patch may reach its panel as an AskSet.
        let mut known = [Text::PatchQuestion, Text::DocumentQuestion].into_iter().map(Message::from);
        self.own_prompt.clone().or_else(|| {
            known.find(|known| self.kind.needs_explicit_answer() && known.to_string() == self.prompt)
        })
    }

    /// Whether it has a `when`.
    pub fn is_conditional(&self) -> bool {
        self.when.is_some()
    }

    /// Whether it is shown. `value_at` gives the value of the ask at a position, if that is shown and answered.
    pub(crate) fn applies<'a>(&self, value_at: &dyn Fn(usize) -> Option<&'a Value>) -> bool {
        self.when.as_ref().is_none_or(|when| when.holds(value_at))
    }

    /// What is sent for it while it is not.
    pub(crate) fn hidden_answer(&self, tier: Tier) -> Answer {
        self.answer(Status::Declined, Value::Null, json::object(vec![("hidden", true.into())]), tier)
    }

    /// Whether it has a picture, which only a panel shows.
    pub(crate) fn has_image(&self) -> bool {
        let options = if let Kind::Select(select) = &self.kind { &select.options[..] } else { &[] };
        let of_options = options.iter().flat_map(|option| [&option.description, &option.preview]);
        let texts = of_options.chain([&self.help, &self.meta.details]).flatten().chain([&self.prompt]);
        options.iter().any(|option| option.image.is_some())
            || texts.into_iter().any(|text| !images_in(text).is_empty())
    }

    /// An answer to this ask. `extra_meta` has further fields for `meta`, or is null.
    pub(crate) fn answer(&self, status: Status, value: Value, extra_meta: Value, tier: Tier) -> Answer {
        let mut meta = Value::Null;
        meta["tier"] = tier.as_str().into();
        meta["specVersion"] = SPEC_VERSION.into();
        for (key, field) in extra_meta.as_object().into_iter().flatten() {
            meta[key] = field.clone();
        }
        let mut source = Value::Null;
        source["id"] = self.id.as_str().into();
        source["type"] = self.kind.name().into();
        source["status"] = status.as_str().into();
        source["value"] = value;
        source["meta"] = meta;
        Answer::checked(status, source)
    }

    /// The value of what a person entered, or how to correct it.
    pub(crate) fn value_of(&self, input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message> {
        self.rules().entered_value(input, decimal_mark).map_err(|fault| match &self.help {
            Some(help) if fault.text == Text::PatternUnmet => Text::PatternHelp.with("help", help),
            _ => fault,
        })
    }

    pub(crate) fn read<'a>(node: Node<'a>, ids: &mut Ids<'a>, vocabulary: &Vocabulary) -> Option<Self> {
        let ask = node.object()?;
        let log = ask.node.log;
        let errors_before = log.error_count();

        let id = ids.claim(&ask);
        if id == Some("") {
            ask.error_at("id", "expected a non-empty string, found the string \"\"");
        }
        let prompt = ask.require("prompt", "\"Which region?\"").and_then(|node| node.filled_str());
        let meta = ask.object("meta").map(|meta| AskMeta::read(&meta)).unwrap_or_default();
        let kind = Kind::read(&ask, vocabulary);
        let help = ask.string("help");
        let required = ask.flag("required").unwrap_or(true);
        let memory_key = ask.string("memoryKey");
        let confidence = ask.get("confidence").and_then(read_confidence);

        let (mut kind, rules_of) = kind?;
        let mut unchecked = Vec::new();
        if log.error_count() == errors_before {
            unchecked = misplaced_rules::keep_rules(&ask, &mut kind, vocabulary);
        }
        if let Kind::Text(text) = &mut kind
            && let Some(field) = text.field_needing_regex()
        {
            match vocabulary.patterns {
                Some(add_rules) => unchecked.extend(add_rules(text, &ask)),
                None => log.error(&format!("{}/spec/{field}", ask.node.path), NOT_IN_VOCABULARY),
            }
        }
        unchecked.extend(
            kind.items().into_iter().flat_map(|items| items.asks()).flat_map(|item| item.unchecked.clone()),
        );
        let is_secret = misplaced_rules::is_secret(ask.node.value);
        if is_secret && !kind.is_secret() && ask.node.value["spec"]["secret"] != true {
            ask.node.warn("taken as a secret; say so with \"secret\": true within \"spec\"");
        }
        let guess = ask.get("agentGuess").filter(|guess| !guess.value.is_null());
        let is_sound = log.error_count() == errors_before;
        let suggestion = guess
            .as_ref()
            .filter(|_| is_sound)
            .and_then(|guess| read_suggestion(&kind, rules_of(&kind), guess));
        let in_parts = rules_of(&kind).guess_in_parts().filter(|guess| !guess.is_blank());
        let mut read = Self {
            proposed: rules_of(&kind).proposed(),
            is_secret: kind.is_secret(),
            id: id?.to_owned(),
            prompt: prompt?.to_owned(),
            help,
            required,
            kind,
            agent_guess: guess.map(|guess| guess.value.clone()),
            confidence,
            memory_key,
            meta,
            suggestion: suggestion.or(in_parts),
            when: None,
            argument: None,
            unchecked,
            rules_of,
            own_prompt: None,
        };
        if is_secret {
            read.make_secret();
        }
        Some(read)
    }
}

fn read_confidence(node: Node) -> Option<f64> {
    let confidence = node.number()?;
    if !(0.0..=1.0).contains(&confidence) {
        node.expected("a number from 0 to 1");
    }
    Some(confidence)
}

fn read_suggestion(kind: &Kind, rules: &dyn Rules, guess: &Node) -> Option<Input> {
    if kind.is_secret() {
        guess.warn("not offered: a secret takes no suggestion");
        return None;
    }
    let log = Log::default();
    log.fields_in_rows.swap(&guess.log.fields_in_rows);
    let input = rules.check(&log.root(guess.value));
    log.fields_in_rows.swap(&guess.log.fields_in_rows);
    if let Some(Problem { message, .. }) = log.finish().errors.first() {
        guess.warn(&format!("not offered, as it is no valid answer: {message}"));
    }
    input.filter(|input| !input.is_blank())
}

impl AskMeta {
    fn read(meta: &Object) -> Self {
        Self {
            spec_version: read_version(meta),
            min_tier: meta.get("minTier").and_then(|node| node.keyword()),
            span: meta.get("span").and_then(|node| node.advisory_keyword()),
            accent: meta.get("accent").and_then(SafeColor::read),
            header: meta.extension("header"),
            details: meta.extension("details"),
            link: meta.extension("link").filter(|link| {
                let is_usable = is_web_address(link);
                meta.get("link")
                    .iter()
                    .filter(|_| !is_usable)
                    .for_each(|node| node.warn("ignored: expected an http or https URL"));
                is_usable
            }),
        }
    }
}

/// Whether a text is an http or https URL, which is safe to link to.
pub fn is_web_address(text: &str) -> bool {
    let is_web = |scheme: &str| ["http", "https"].iter().any(|known| known.eq_ignore_ascii_case(scheme));
    text.split_once("://").is_some_and(|(scheme, rest)| is_web(scheme) && !rest.is_empty())
        && !text.contains(char::is_control)
}
