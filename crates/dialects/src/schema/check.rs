//! Whether a value keeps to a schema, by JSON Schema's drafts 4 to 2020-12.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use askpanel_core::conversion::TextRule;
use askpanel_core::json;
use askpanel_core::pattern::Patterns;
use askpanel_core::strings::{Message, Text};
use askpanel_core::values::number;
use serde_json::{Map, Number, Value};

use super::survey::{UNCHECKED_KEYWORDS, keeps_format};
use super::{fields, items, of_member, target};

/// References may run in a circle, or double at each level.
const MOST_LEVELS: usize = 260;
const LEAST_STEPS: usize = 50_000;
const STEPS_FOR_A_BYTE: usize = 200;
const MOST_RULE_CHARACTERS: usize = 80;

/// The first rule that a value breaks.
pub(crate) struct Fault {
    /// A JSON Pointer into the value.
    pub(crate) path: String,
    /// As the schema has it, such as `"maximum": 50`. Empty if the check took too many steps.
    pub(crate) rule: String,
}

impl Fault {
    /// For the person.
    pub(crate) fn in_words(self) -> Message {
        match self {
            Self { rule, .. } if rule.is_empty() => Text::RulesTooMany.into(),
            Self { rule, .. } if rule.starts_with("\"uniqueItems\"") => Text::ItemTwice.into(),
            Self { path, rule } if path.is_empty() => Text::RuleBroken.with("rule", rule),
            Self { path, rule } => Text::RuleBrokenAt.with("path", path).with("rule", rule),
        }
    }
}

/// `size` is that of the value's JSON. A schema that takes too long for it lets nothing through.
pub(crate) fn check(schema: &Value, value: &Value, size: usize, root: &Value) -> Result<(), Fault> {
    let mut checker = Checker {
        root,
        steps_left: LEAST_STEPS + size * STEPS_FOR_A_BYTE,
        level: 0,
        choices: BTreeSet::new(),
    };
    let verdict = checker.check(schema, value);
    let broken = match verdict {
        _ if checker.steps_left == 0 => return Err(Fault { path: String::new(), rule: String::new() }),
        Ok(_) => return Ok(()),
        Err(broken) => broken,
    };
    let rule = match broken.keyword {
        "" => "false".to_owned(),
        keyword => format!("\"{keyword}\": {}", broken.demand),
    };
    let mut characters = rule.chars();
    let start: String = characters.by_ref().take(MOST_RULE_CHARACTERS).collect();
    Err(Fault { path: broken.path, rule: if characters.next().is_some() { start + "…" } else { start } })
}

struct Broken<'a> {
    path: String,
    keyword: &'a str,
    demand: &'a Value,
}

impl<'a> Broken<'a> {
    fn new(keyword: &'a str, demand: &'a Value) -> Self {
        Self { path: String::new(), keyword, demand }
    }
}

/// `Ok(false)` where no rule is broken, but one could not be checked. Under `not`, that must not count as kept.
type Verdict<'a> = Result<bool, Broken<'a>>;

/// The same without the reason. `None` where it cannot be told.
fn holds(verdict: &Verdict) -> Option<bool> {
    verdict.as_ref().map_or(Some(false), |is_certain| is_certain.then_some(true))
}

struct Checker<'a> {
    root: &'a Value,
    steps_left: usize,
    level: usize,
    /// The address of each `enum` that was met, alone and before each of its choices. A list may ask thousands of times.
    choices: BTreeSet<String>,
}

impl<'a> Checker<'a> {
    fn check(&mut self, schema: &'a Value, value: &Value) -> Verdict<'a> {
        self.steps_left = if self.level < MOST_LEVELS { self.steps_left.saturating_sub(1) } else { 0 };
        if *schema == false || self.steps_left == 0 {
            return Err(Broken::new("", schema));
        }
        self.level += 1;
        let verdict = fields(schema).try_fold(true, |is_certain, (keyword, demand)| {
            let verdict =
                self.keyword(keyword, demand, schema, value).map_err(|broken| match broken.keyword {
                    "" => Broken { keyword, demand, ..broken },
                    _ => broken,
                });
            Ok(verdict? && is_certain)
        });
        self.level -= 1;
        verdict
    }

    fn below(&mut self, key: &str, schema: &'a Value, value: &Value) -> Verdict<'a> {
        self.check(schema, value)
            .map_err(|broken| Broken { path: json::pointer("", key) + &broken.path, ..broken })
    }

    /// How many of these surely hold, and how many may. It stops once `enough` surely do.
    fn count<'v>(
        &mut self,
        pairs: &mut dyn Iterator<Item = (&'a Value, &'v Value)>,
        enough: usize,
    ) -> [usize; 2] {
        let [mut sure, mut possible] = [0, 0];
        while let Some((schema, value)) = pairs.next().filter(|_| sure < enough) {
            let holds = holds(&self.check(schema, value));
            sure += usize::from(holds == Some(true));
            possible += usize::from(holds != Some(false));
        }
        [sure, possible]
    }

    fn keyword(
        &mut self,
        keyword: &'a str,
        demand: &'a Value,
        schema: &'a Value,
        value: &Value,
    ) -> Verdict<'a> {
        let is_kept = match (keyword, value) {
            ("$ref", _) => {
                return target(demand, self.root).map_or(Ok(false), |target| self.check(target, value));
            }
            ("allOf", _) => return all(items(demand).map(|part| self.check(part, value))),
            ("anyOf" | "oneOf", _) => {
                let enough = if keyword == "oneOf" { 2 } else { 1 };
                is_within(self.count(&mut items(demand).map(|branch| (branch, value)), enough), 1, 1)
            }
            ("not", _) => holds(&self.check(demand, value)).map(|holds| !holds),
            ("if", _) => {
                let Some(holds) = holds(&self.check(demand, value)) else { return Ok(false) };
                return self.check(&schema[if holds { "then" } else { "else" }], value);
            }
            ("type", Value::Null) if schema["nullable"] == true => Some(true),
            ("type", _) => Some(items(demand).chain([demand]).any(|name| has_type(value, name))),
            ("const", _) => Some(canonical(demand) == canonical(value)),
            ("enum", _) => {
                let entry = |choice: &Value| format!("{demand:p} {}", canonical(choice));
                if self.choices.insert(format!("{demand:p}")) {
                    self.choices.extend(items(demand).map(entry));
                }
                Some(self.choices.contains(&entry(value)))
            }
            _ if UNCHECKED_KEYWORDS.contains(&keyword) => None,
            (_, Value::Array(list)) => return self.of_list(keyword, demand, schema, list),
            (_, Value::Object(members)) => return self.of_object(keyword, demand, schema, members, value),
            (_, Value::String(text)) => of_text(keyword, demand, text),
            (_, Value::Number(number)) => {
                Some(demand.as_number().is_none_or(|bound| of_number(keyword, bound, schema, number)))
            }
            (_, Value::Null | Value::Bool(_)) => Some(true),
        };
        verdict(is_kept, keyword, demand)
    }

    fn of_list(
        &mut self,
        keyword: &'a str,
        demand: &'a Value,
        schema: &'a Value,
        list: &[Value],
    ) -> Verdict<'a> {
        let leading = |keyword: &str| schema[keyword].as_array().map(Vec::len);
        let is_kept = match (keyword, demand) {
            ("items" | "prefixItems", Value::Array(schemas)) => {
                return all(schemas
                    .iter()
                    .zip(list)
                    .enumerate()
                    .map(|(at, (schema, item))| self.below(&at.to_string(), schema, item)));
            }
            ("items" | "additionalItems", _) => {
                let start = match keyword {
                    "items" => leading("prefixItems").unwrap_or(0),
                    _ => leading("items").unwrap_or(usize::MAX),
                };
                return all(list
                    .iter()
                    .enumerate()
                    .skip(start)
                    .map(|(at, item)| self.below(&at.to_string(), demand, item)));
            }
            ("contains", _) => {
                let bound = |keyword: &str| schema[keyword].as_f64().map(|bound| bound as usize);
                let counts = self.count(&mut list.iter().map(|item| (demand, item)), usize::MAX);
                is_within(
                    counts,
                    bound("minContains").unwrap_or(1),
                    bound("maxContains").unwrap_or(usize::MAX),
                )
            }
            ("uniqueItems", Value::Bool(true)) => {
                let mut seen = BTreeSet::new();
                Some(list.iter().all(|item| seen.insert(canonical(item))))
            }
            _ => Some(has_size(keyword, "Items", demand, || list.len())),
        };
        verdict(is_kept, keyword, demand)
    }

    fn of_object(
        &mut self,
        keyword: &'a str,
        demand: &'a Value,
        schema: &'a Value,
        members: &Map<String, Value>,
        object: &Value,
    ) -> Verdict<'a> {
        let demand_names = |names: &'a Value| {
            let missing =
                items(names).find(|name| name.as_str().is_some_and(|name| !members.contains_key(name)));
            missing.map_or(Ok(true), |name| Err(Broken::new(keyword, name)))
        };
        // These three decide together, so the first that is there speaks for them.
        let for_members = ["additionalProperties", "patternProperties", "properties"];
        match keyword {
            _ if for_members.into_iter().find(|keyword| schema.get(keyword).is_some()) == Some(keyword) => {
                let is_certain =
                    fields(&schema["patternProperties"]).all(|(pattern, _)| Patterns::of(pattern).is_some());
                let pairs = members.iter().flat_map(|(name, member)| {
                    of_member(schema, name).into_iter().map(move |schema| (name, schema, member))
                });
                Ok(all(pairs.map(|(name, schema, member)| self.below(name, schema, member)))? && is_certain)
            }
            "required" => demand_names(demand),
            "propertyNames" => {
                all(members.keys().map(|name| self.below(name, demand, &name.as_str().into())))
            }
            "dependencies" | "dependentRequired" | "dependentSchemas" => {
                let applying = fields(demand).filter(|(name, _)| members.contains_key(*name));
                all(applying.map(
                    |(_, then)| if then.is_array() { demand_names(then) } else { self.check(then, object) },
                ))
            }
            _ => verdict(Some(has_size(keyword, "Properties", demand, || members.len())), keyword, demand),
        }
    }
}

fn verdict<'a>(is_kept: Option<bool>, keyword: &'a str, demand: &'a Value) -> Verdict<'a> {
    if is_kept == Some(false) { Err(Broken::new(keyword, demand)) } else { Ok(is_kept.is_some()) }
}

fn all<'a>(mut verdicts: impl Iterator<Item = Verdict<'a>>) -> Verdict<'a> {
    verdicts.try_fold(true, |is_certain, verdict| Ok(verdict? && is_certain))
}

fn is_within([sure, possible]: [usize; 2], least: usize, most: usize) -> Option<bool> {
    match possible < least || sure > most {
        true => Some(false),
        false => (sure >= least && possible <= most).then_some(true),
    }
}

/// For the keywords `minX` and `maxX`. Any other is kept.
fn has_size(keyword: &str, unit: &str, demand: &Value, size: impl Fn() -> usize) -> bool {
    match (keyword.strip_suffix(unit), demand.as_f64()) {
        (Some("min"), Some(least)) => size() as f64 >= least,
        (Some("max"), Some(most)) => size() as f64 <= most,
        _ => true,
    }
}

fn of_text(keyword: &str, demand: &Value, text: &str) -> Option<bool> {
    match (keyword, demand.as_str()) {
        ("pattern", Some(pattern)) => Some(Patterns::of(pattern)?.check(text).is_ok()),
        ("format", Some(format)) => keeps_format(format, text),
        _ => Some(has_size(keyword, "Length", demand, || text.chars().count())),
    }
}

/// A whole number without its sign. It is exact, where a float would round one of 19 digits.
fn magnitude(number: &Number) -> Option<u64> {
    let float =
        || number.as_f64().map(f64::abs).filter(|float| float.fract() == 0.0 && *float < u64::MAX as f64);
    number.as_u64().or(number.as_i64().map(i64::unsigned_abs)).or_else(|| Some(float()? as u64))
}

fn of_number(keyword: &str, bound: &Number, schema: &Value, number: &Number) -> bool {
    let [float, float_bound] = [number, bound].map(|number| number.as_f64().unwrap_or_default());
    let wholes = magnitude(number).zip(magnitude(bound));
    let exactly =
        wholes.map_or(
            Ordering::Equal,
            |(number, bound)| if float < 0.0 { bound.cmp(&number) } else { number.cmp(&bound) },
        );
    let order = float.partial_cmp(&float_bound).unwrap_or(Ordering::Equal).then(exactly);
    match keyword {
        // Draft 4 has a flag beside the bound.
        "minimum" if schema["exclusiveMinimum"] != true => order.is_ge(),
        "maximum" if schema["exclusiveMaximum"] != true => order.is_le(),
        "minimum" | "exclusiveMinimum" => order.is_gt(),
        "maximum" | "exclusiveMaximum" => order.is_lt(),
        "multipleOf" => wholes.map_or_else(
            || number::is_multiple(float, float_bound),
            |(number, step)| number.checked_rem(step) == Some(0),
        ),
        _ => true,
    }
}

fn has_type(value: &Value, name: &Value) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => {
            name == "number"
                || (name == "integer" && number.as_f64().is_some_and(|number| number.fract() == 0.0))
        }
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

/// One text for values that count as equal, such as `1` and `1.0`, or objects in another order.
fn canonical(value: &Value) -> String {
    match value {
        Value::Number(number) => magnitude(number).map_or_else(
            || number.to_string(),
            |whole| format!("{}{whole}", if number.as_f64() < Some(0.0) { "-" } else { "" }),
        ),
        Value::Array(list) => format!("[{}]", Vec::from_iter(list.iter().map(canonical)).join(",")),
        Value::Object(members) => {
            let mut sorted = BTreeSet::new();
            sorted.extend(
                members
                    .iter()
                    .map(|(name, member)| format!("{}:{},", Value::from(name.as_str()), canonical(member))),
            );
            format!("{{{}}}", String::from_iter(sorted))
        }
        Value::Null | Value::Bool(_) | Value::String(_) => value.to_string(),
    }
}
