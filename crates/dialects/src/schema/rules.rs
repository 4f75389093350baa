//! What a schema demands beyond an ask's own fields. A form must never accept what its schema rejects.

use std::sync::Arc;

use askpanel_core::conversion::{ConvertedAsk, NumberRules, TextRule, has_secret_mark};
use askpanel_core::json::Object;
use askpanel_core::kinds::{Kind, TextFormat};
use askpanel_core::pattern::{Patterns, is_url};
use askpanel_core::strings::{Message, Text};
use askpanel_core::values::{Moment, number};
use serde_json::Value;

use super::flatten::MORE_PATTERNS;

/// zod writes this as the bound of every integer. It means "no bound".
const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

const UUID: &str = "^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$";
/// Formats that pydantic checks and gives no pattern for: each with a pattern that lets only valid texts through.
const FORMATS: [(&str, &str, &str); 5] = [
    ("uuid", UUID, "123e4567-e89b-42d3-a456-426614174000"),
    (
        "uuid4",
        "^[0-9A-Fa-f]{8}-[0-9A-Fa-f]{4}-4[0-9A-Fa-f]{3}-[89ABab][0-9A-Fa-f]{3}-[0-9A-Fa-f]{12}$",
        "123e4567-e89b-42d3-a456-426614174000",
    ),
    ("time", r"^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(Z|[+-]([01]\d|2[0-3]):[0-5]\d)?$", "09:30:00"),
    ("ipv4", r"^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$", "192.0.2.1"),
    (
        "duration",
        r"^P(\d{1,6}D|(\d{1,6}D)?T(\d{1,6}H(\d{1,6}M)?(\d{1,6}S)?|\d{1,6}M(\d{1,6}S)?|\d{1,6}S))$",
        "PT1H30M",
    ),
];
/// Formats that are checked by whoever sent them, and that a form cannot check. Matched by their start.
const UNCHECKABLE: [&str; 10] = [
    "ipv",
    "uuid",
    "base64",
    "json-",
    "jwt",
    "regex",
    "name-email",
    "multi-host-uri",
    "file-path",
    "directory-path",
];

fn known_format(field: &Value) -> Option<(&'static str, &'static str)> {
    let known = FORMATS.iter().find(|(name, ..)| field["format"] == *name && field["pattern"].is_null());
    known.map(|(_, pattern, example)| (*pattern, *example))
}

/// The pattern that takes just the texts of a format, for those that have one.
pub(crate) fn pattern_of_format(format: &str) -> Option<&'static str> {
    // The others take only the usual ways to write a time or a duration.
    let exact = FORMATS.iter().find(|(name, ..)| *name == format && !["time", "duration"].contains(name));
    exact.map(|(_, pattern, _)| *pattern)
}

fn patterns(field: &Value) -> impl Iterator<Item = &str> {
    let more = field[MORE_PATTERNS].as_array().into_iter().flatten();
    let own = [&field["pattern"]].into_iter().chain(more).filter_map(Value::as_str);
    own.chain(known_format(field).map(|(pattern, _)| pattern))
}

pub(crate) fn check_text(field: &Object) {
    let source = field.node.value;
    if let Err(reason) = Patterns::new(patterns(source)) {
        field.error_at(
            "pattern",
            &format!("a form cannot check this ({reason}); simplify it, or check it after the reply"),
        );
    }
    let Some(format) = field.get("format").filter(|_| patterns(source).next().is_none()) else { return };
    if format.str().is_some_and(|name| UNCHECKABLE.iter().any(|start| name.starts_with(start))) {
        format.error("a form cannot check this format; add a \"pattern\", or check it after the reply");
    } else if *format.value != "password" {
        format.advisory_keyword::<TextFormat>();
    }
}

pub(crate) fn check_number(field: &Object) {
    // Reading logs one that is no number, as in the drafts that had booleans here.
    field.number("exclusiveMinimum");
    field.number("exclusiveMaximum");
    if let Some(step) = field.get("multipleOf").filter(|step| step.number().is_some_and(|step| step <= 0.0)) {
        step.expected("a number above 0");
    }
}

/// The tighter of a field's two lower bounds, or with a `sign` of -1 of its upper ones, and whether it is excluded.
fn bound(field: &Value, [inclusive, exclusive]: [&str; 2], sign: f64) -> Option<(f64, bool)> {
    let [inclusive, exclusive] =
        [inclusive, exclusive].map(|key| field[key].as_f64().map(|bound| bound * sign));
    let (bound, is_excluded) =
        match exclusive.filter(|exclusive| inclusive.is_none_or(|inclusive| *exclusive >= inclusive)) {
            Some(exclusive) if field["type"] == "integer" => (exclusive.floor() + 1.0, false),
            Some(exclusive) => (exclusive, true),
            None => (inclusive?, false),
        };
    let is_no_bound = field["type"] == "integer" && bound <= -MAX_SAFE_INTEGER;
    (!is_no_bound).then_some((bound * sign + 0.0, is_excluded))
}

fn bounds(field: &Value) -> [Option<(f64, bool)>; 2] {
    [bound(field, ["minimum", "exclusiveMinimum"], 1.0), bound(field, ["maximum", "exclusiveMaximum"], -1.0)]
}

/// The converted set, with as much of those demands as its specs can say.
pub(crate) fn add_details(request: &Value, mut set: Value) -> Value {
    for ask in set["asks"].as_array_mut().into_iter().flatten() {
        let field = &request["requestedSchema"]["properties"][ask["id"].as_str().unwrap_or_default()];
        add_to_spec(field, ask);
        if has_secret_mark(field) {
            ask["spec"]["secret"] = true.into();
        }
    }
    set
}

pub(crate) fn add_to_spec(field: &Value, ask: &mut Value) {
    let changes = match ask["type"].as_str() {
        Some("ask_number") => {
            let [min, max] = bounds(field).map(|bound| bound.map(|(bound, _)| number::to_json(bound)));
            vec![("min", min), ("max", max), ("step", field.get("multipleOf").cloned())]
        }
        Some("ask_text") => {
            let plain = patterns(field).next().map(|pattern| Patterns::without_lookaheads(pattern).into());
            vec![("pattern", plain), ("placeholder", known_format(field).map(|(_, example)| example.into()))]
        }
        _ => return,
    };
    let Some(spec) = ask["spec"].as_object_mut() else { return };
    for (key, value) in changes {
        match value {
            Some(value) => spec.insert(key.to_owned(), value),
            None => spec.shift_remove(key),
        };
    }
}

/// Gives an ask the rules of its field that its spec cannot say.
pub(crate) fn enforce_on(field: &Value, ask: &mut ConvertedAsk) {
    if let Kind::Number(number) = &ask.kind {
        let [excludes_min, excludes_max] =
            bounds(field).map(|bound| bound.is_some_and(|(_, is_excluded)| is_excluded));
        let (multiple_of, most) = (field["multipleOf"].as_f64(), number.integer.then_some(MAX_SAFE_INTEGER));
        ask.set_number_rules(NumberRules { excludes_min, excludes_max, multiple_of, most });
    } else if let Kind::Text(text) = &ask.kind {
        let is_uri = text.format == Some(TextFormat::Uri);
        ask.add_text_rule(Arc::new(Patterns::new(patterns(field)).unwrap_or_default()));
        if is_uri {
            ask.add_text_rule(Arc::new(ParsesAsUrl));
        }
    } else if let Kind::Date(_) = ask.kind {
        ask.add_text_rule(Arc::new(DateRule::of(field)));
    }
}

/// zod and pydantic parse a URI, which is stricter than its format.
#[derive(Debug)]
struct ParsesAsUrl;

impl TextRule for ParsesAsUrl {
    fn check(&self, text: &str) -> Result<(), Message> {
        if is_url(text) { Ok(()) } else { Err(TextFormat::Uri.fault()) }
    }
}

/// A date must have a spelling that its field's patterns take.
#[derive(Debug)]
pub(crate) struct DateRule(Patterns);

impl DateRule {
    pub(crate) fn of(field: &Value) -> Self {
        Self(Patterns::new(patterns(field)).unwrap_or_default())
    }

    /// That spelling. It is in UTC if the patterns allow, as zod takes nothing else by default.
    pub(crate) fn to_send(&self, text: &str) -> Option<String> {
        let spellings = Moment::parse(text)?.in_utc().into_iter().chain([text.to_owned()]);
        // Python has no year 0.
        spellings
            .filter(|spelling| !spelling.starts_with("0000"))
            .find(|spelling| self.0.check(spelling).is_ok())
    }
}

impl TextRule for DateRule {
    fn check(&self, text: &str) -> Result<(), Message> {
        self.to_send(text).map(drop).ok_or(Text::PatternUnmet.into())
    }
}
