//! An ask's `when`: the condition under which it is shown.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde_json::Value;

use crate::Ask;
use crate::json::{self, Log, Node, pointer, quote};
use crate::kinds::{Comparable, Kind};
use crate::limits::MAX_TESTS;
use crate::values::date_time::is_day;

const COMPARISONS: [&str; 6] = ["is", "isNot", "in", "includes", "atLeast", "atMost"];

/// `{ask}` with at most one comparison, or `{all}` or `{any}`. An askpanel extension.
#[derive(JsonSchema)]
#[schemars(rename = "Condition", rename_all = "camelCase")]
#[expect(dead_code, reason = "it spells out the JSON that a `Condition` is read from")]
pub(crate) struct WrittenCondition {
    /// The id of an earlier ask. By itself, it means that this ask was answered.
    ask: Option<String>,
    /// With `ask` naming a matrix: the id of the row whose answer is tested.
    row: Option<String>,
    is: Option<Value>,
    is_not: Option<Value>,
    r#in: Option<Vec<Value>>,
    /// An option of a multiple choice, or a part of a text.
    includes: Option<Value>,
    /// A number, or a day.
    at_least: Option<Value>,
    at_most: Option<Value>,
    all: Option<Vec<WrittenCondition>>,
    any: Option<Vec<WrittenCondition>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    /// On the earlier ask at this position, or on one of its rows.
    Test(usize, Option<String>, Comparison),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Comparison {
    Answered,
    In(Vec<Value>),
    IsNot(Value),
    Includes(String),
    AtLeast(Value),
    AtMost(Value),
}

impl Condition {
    /// `value_at` gives the value of an ask that is shown and answered.
    pub(crate) fn holds<'a>(&self, value_at: &dyn Fn(usize) -> Option<&'a Value>) -> bool {
        match self {
            Self::Test(position, row, comparison) => {
                let value = value_at(*position)
                    .and_then(|value| row.as_ref().map_or(Some(value), |row| value.get(row)));
                value.is_some_and(|value| comparison.holds(value))
            }
            Self::All(parts) => parts.iter().all(|part| part.holds(value_at)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(value_at)),
        }
    }

    /// For relayed text, which numbers the asks. `label` words a value of the ask at a position.
    pub(crate) fn in_words(&self, label: &dyn Fn(usize, &Value) -> String) -> String {
        let joined = |parts: &[Self], word| {
            let part = |part: &Self| match part {
                Self::Test(..) => part.in_words(label),
                _ => format!("({})", part.in_words(label)),
            };
            parts.iter().map(part).collect::<Vec<_>>().join(word)
        };
        match self {
            Self::All(parts) => joined(parts, " and "),
            Self::Any(parts) => joined(parts, " or "),
            Self::Test(position, row, comparison) => {
                let row = row.as_ref().map(|row| format!("row [{row}] of ")).unwrap_or_default();
                let (verb, values) = match comparison {
                    Comparison::Answered => return format!("{row}question {} was answered", position + 1),
                    Comparison::In(values) => ("is", values.clone()),
                    Comparison::IsNot(value) => ("is anything but", vec![value.clone()]),
                    Comparison::Includes(part) => ("includes", vec![part.as_str().into()]),
                    Comparison::AtLeast(bound) => ("is at least", vec![bound.clone()]),
                    Comparison::AtMost(bound) => ("is at most", vec![bound.clone()]),
                };
                let values: Vec<String> = values.iter().map(|value| label(*position, value)).collect();
                format!("the answer to {row}question {} {verb} {}", position + 1, values.join(" or "))
            }
        }
    }

    /// The position of the ask of each of its tests.
    pub(crate) fn tested(&self) -> Vec<usize> {
        match self {
            Self::Test(position, ..) => vec![*position],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::tested).collect(),
        }
    }
}

impl Comparison {
    fn holds(&self, value: &Value) -> bool {
        let order = |bound: &Value| match (value.as_str(), bound.as_str()) {
            // A date-time starts with its day.
            (Some(moment), Some(day)) => Some(moment.get(..day.len())?.cmp(day)),
            _ => value.as_f64()?.partial_cmp(&bound.as_f64()?),
        };
        match self {
            Self::Answered => true,
            Self::In(others) => others.iter().any(|other| is_same(value, other)),
            Self::IsNot(other) => !is_same(value, other),
            Self::Includes(part) => match value {
                Value::Array(ids) => ids.iter().any(|id| id == part),
                text => text.as_str().is_some_and(|text| text.contains(part)),
            },
            Self::AtLeast(bound) => order(bound).is_some_and(|order| order.is_ge()),
            Self::AtMost(bound) => order(bound).is_some_and(|order| order.is_le()),
        }
    }
}

/// `7` is `7.0`, and choices have no order.
fn is_same(one: &Value, other: &Value) -> bool {
    fn ids(list: &[Value]) -> HashSet<&str> {
        list.iter().filter_map(Value::as_str).collect()
    }
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        (Value::Array(one), Value::Array(other)) => one.len() == other.len() && ids(one) == ids(other),
        _ => one == other,
    }
}

/// Gives asks their conditions. Each `when` comes with the position of its ask.
pub(crate) fn read_all(asks: &mut [Ask], whens: &[(usize, Node)]) {
    let conditions = Conditions::new(asks);
    let read: Vec<_> =
        whens.iter().map(|(position, when)| (*position, conditions.read(when, *position))).collect();
    for (position, condition) in read {
        asks[position].when = condition;
    }
}

/// Reads the conditions of one set.
struct Conditions<'a> {
    positions: HashMap<&'a str, usize>,
    /// Each ask, and its options' ids once a test has needed them.
    asks: Vec<(&'a Ask, OnceCell<HashSet<&'a str>>)>,
}

/// Why a condition is ignored, and where.
type Unreadable = (String, String);

impl<'a> Conditions<'a> {
    fn new(asks: &'a [Ask]) -> Self {
        Self {
            positions: asks.iter().map(|ask| ask.id.as_str()).zip(0..).collect(),
            asks: asks.iter().map(|ask| (ask, OnceCell::new())).collect(),
        }
    }

    /// The condition of the ask at a position. One that cannot be read is a warning.
    fn read(&self, when: &Node, owner: usize) -> Option<Condition> {
        // Models often quote what is nested.
        let unquoted = when.value.as_str().and_then(|text| json::parse(text).ok());
        let value = unquoted.as_ref().unwrap_or(when.value);
        let tests = count_tests(value);
        if tests > MAX_TESTS {
            when.error(&format!("{tests} tests are over the limit of {MAX_TESTS} in a condition; use fewer"));
            return None;
        }
        let read = self.condition(value, &when.path, owner);
        read.map_err(|(path, why)| {
            when.log.warn(&path, &format!("ignored, so the ask is always shown: {why}"))
        })
        .ok()
    }

    fn condition(&self, value: &Value, path: &str, owner: usize) -> Result<Condition, Unreadable> {
        let fields = value.as_object().into_iter().flatten().filter(|(_, field)| !field.is_null());
        let mut others = fields
            .filter(|(key, _)| !["ask", "row"].contains(&key.as_str()))
            .map(|(key, field)| (key.as_str(), field));
        match (&value["ask"], others.next(), others.next()) {
            (Value::Null, Some((key @ ("all" | "any"), Value::Array(parts))), None) if !parts.is_empty() => {
                let part = |(at, part)| self.condition(part, &format!("{path}/{key}/{at}"), owner);
                let parts = parts.iter().enumerate().map(part).collect::<Result<_, _>>()?;
                Ok(if key == "all" { Condition::All(parts) } else { Condition::Any(parts) })
            }
            (Value::String(id), comparison, None) => {
                let Some(&position) = self.positions.get(id.as_str()).filter(|at| **at < owner) else {
                    return Err((pointer(path, "ask"), format!("no earlier ask has the id {}", quote(id))));
                };
                let row = Some(&value["row"]).filter(|row| !row.is_null()).map(json::as_text);
let comparable = self.comparable(position, row.as_deref()).map_err(|why| (pointer(path, "row"), why))?;
let compare = |(key, operand)| {
self.comparison(position, comparable, key, operand).map_err(|why| (pointer(path, key), why))
};
Ok(Condition::Test(position, row, comparison.map_or(Ok(Comparison::Answered), compare)?))
            }
            _ => Err((
                path.to_owned(),
                r#"expected one test, as in {"ask": "db", "is": "postgres"}, or several in {"all": […]} or {"any": […]}"#
                    .to_owned(),
            )),
        }
    }

    fn comparable(&self, position: usize, row: Option<&str>) -> Result<Comparable, String> {
        match (&self.asks[position].0.kind, row) {
            (kind, None) => Ok(kind.comparable()),
            (Kind::Matrix(matrix), Some(row)) if matrix.rows.iter().any(|known| known.id == row) => {
                Ok(if matrix.multiple { Comparable::Choices } else { Comparable::Choice })
            }
            (Kind::Matrix(_), Some(row)) => Err(format!("that matrix has no row with the id {}", quote(row))),
            (_, Some(_)) => Err("only a matrix has rows to test".to_owned()),
        }
    }

    fn comparison(
        &self,
        position: usize,
        comparable: Comparable,
        key: &str,
        operand: &Value,
    ) -> Result<Comparison, String> {
        use Comparable::{Choice, Choices, Day, Nothing, Number, Text};
        let value = |operand: &Value| self.possible_value(position, comparable, operand);
        Ok(match (key, comparable) {
            _ if !COMPARISONS.contains(&key) => {
                return Err(format!("this is no comparison; use one of {}", COMPARISONS.join(", ")));
            }
            (_, Nothing) => return Err("of this type, a test can only say that it was answered".to_owned()),
            ("is", _) | ("includes", Choice) => Comparison::In(vec![value(operand)?]),
            ("isNot", _) => Comparison::IsNot(value(operand)?),
            ("in", _) => {
                let list =
                    operand.as_array().filter(|list| !list.is_empty()).ok_or("expected a list of values")?;
                Comparison::In(list.iter().map(value).collect::<Result<_, _>>()?)
            }
            ("includes", Choices) => Comparison::Includes(self.option(position, operand)?),
            ("includes", Text) => {
                Comparison::Includes(operand.as_str().ok_or("expected a string")?.to_owned())
            }
            ("atLeast", Number | Day) => Comparison::AtLeast(value(operand)?),
            ("atMost", Number | Day) => Comparison::AtMost(value(operand)?),
            _ => return Err(format!("it does not suit an {}", self.asks[position].0.kind.name())),
        })
    }

    /// The operand, if the ask could have such a value. A quoted number or boolean is taken as one.
    fn possible_value(
        &self,
        position: usize,
        comparable: Comparable,
        operand: &Value,
    ) -> Result<Value, String> {
        let ask = self.asks[position].0;
        let operand = match (comparable, operand) {
            (Comparable::Choice, id) => return self.option(position, id).map(Value::from),
            (Comparable::Choices, Value::Array(ids)) => {
                return ids.iter().map(|id| self.option(position, id)).collect();
            }
            (Comparable::Choices, _) => {
                return Err("a multiple choice is a list; use \"includes\"".to_owned());
            }
            (Comparable::Number | Comparable::Flag, Value::String(text)) => {
                json::parse(&text.to_ascii_lowercase()).unwrap_or_else(|_| operand.clone())
            }
            (Comparable::Day, day) if day.as_str().is_none_or(|day| !is_day(day)) => {
                return Err("expected a day, as in \"2027-01-31\"".to_owned());
            }
            _ => operand.clone(),
        };
        let log = Log::default();
        ask.rules().read_value(&log.root(&operand));
        log.finish().errors.pop().map_or(Ok(operand), |problem| Err(problem.message))
    }

    fn option(&self, position: usize, id: &Value) -> Result<String, String> {
        let (ask, ids) = &self.asks[position];
        let id = crate::json::as_text(id);
        match ids.get_or_init(|| ask.kind.option_ids().into_iter().collect()).contains(id.as_str()) {
            true => Ok(id),
            false => Err(format!("that ask has no option with the id {}", quote(&id))),
        }
    }
}

fn count_tests(value: &Value) -> usize {
    let parts = ["all", "any"].into_iter().filter_map(|key| value[key].as_array()).flatten();
    parts.map(count_tests).sum::<usize>().max(1)
}
