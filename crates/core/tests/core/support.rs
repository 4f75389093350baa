//! Sets, forms and random inputs for tests. Those of the dialects share this file.

use std::sync::Arc;

use askpanel_core::form::{AskId, Edit, Entry, Form, Input, Mark};
use askpanel_core::json::Log;
use askpanel_core::values::DecimalMark;
use askpanel_core::{AskSet, Problem, Report, Vocabulary, validate_answers, validate_ask_set};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub const RELEASE: &str = include_str!("../../../../examples/release.json");

pub fn ask(id: &str, kind: &str, spec: Value) -> Value {
    json!({ "id": id, "type": format!("ask_{kind}"), "prompt": "Well?", "spec": spec })
}

pub fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

pub fn set_of(asks: impl IntoIterator<Item = Value>) -> Value {
    json!({ "specVersion": "0.1.0", "asks": asks.into_iter().collect::<Value>() })
}

/// A set of one ask, with the id "a".
pub fn single(kind: &str, spec: Value) -> Value {
    set_of([ask("a", kind, spec)])
}

pub fn choices(ids: &str) -> Value {
    ids.split(' ').map(|id| json!({ "id": id, "label": id.to_uppercase() })).collect()
}

/// One file for each group of hunk ids.
pub fn files(groups: &[&str]) -> Value {
    let hunks = |ids: &str| ids.split(' ').map(|id| json!({ "id": id, "after": "x" })).collect::<Value>();
    json!({ "files": groups.iter().map(|ids| json!({ "path": "f", "hunks": hunks(ids) })).collect::<Value>() })
}

pub fn checked(set: Value) -> AskSet {
    AskSet::from_value(set).unwrap()
}

pub fn read_for_panel(value: Value) -> Result<AskSet, Report> {
    AskSet::read(value, &Vocabulary::full(), Log::for_panel())
}

pub fn form_of(set: Value) -> Form {
    Form::new(Arc::new(checked(set)), DecimalMark::Point)
}

/// For tests that name an ask by its place in the set.
pub trait ByPosition {
    fn id_at(&self, position: usize) -> AskId;
    fn edit_at(&mut self, position: usize, edit: Edit);
    fn entry_at(&self, position: usize) -> &Entry;
}

impl ByPosition for Form {
    /// Past the last ask, an id that none has.
    fn id_at(&self, position: usize) -> AskId {
        self.set().asks().get(position).map_or("", |ask| &ask.id).into()
    }

    fn edit_at(&mut self, position: usize, edit: Edit) {
        self.edit(&self.id_at(position), edit);
    }

    fn entry_at(&self, position: usize) -> &Entry {
        self.entry(&self.id_at(position)).unwrap()
    }
}

pub fn typed(text: &str) -> Edit {
    Edit::Set(Input::Text(text.into()))
}

pub fn release() -> Value {
    serde_json::from_str(RELEASE).unwrap()
}

pub fn paths(problems: &[Problem]) -> Vec<&str> {
    problems.iter().map(|problem| problem.path.as_str()).collect()
}

pub fn seeded() -> Config {
    Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn any_json() -> impl Strategy<Value = Value> {
    let words = vec!["", "red", "canary", "2027-01-31", "0.2.0", "ask_rank", "url(x)", "(", "\u{0}é"];
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-3..30).prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        select(words).prop_map(Value::from),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            (select(vec!["id", "min", "max", "x"]), inner).prop_map(|(key, value)| json!({ key: value })),
        ]
    })
}

pub fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(index, item)| pointers(item, format!("{at}/{index}"), all))
        }
        Value::Object(map) => map.iter().for_each(|(key, item)| pointers(item, format!("{at}/{key}"), all)),
        _ => {}
    }
    all.push(at);
}

pub fn mutated(examples: &'static [&'static str]) -> impl Strategy<Value = Value> {
    (select(examples), any::<Index>(), any_json(), any::<bool>()).prop_map(|(example, place, value, adds)| {
        let (mut set, mut places) = (serde_json::from_str(example).unwrap(), Vec::new());
        pointers(&set, String::new(), &mut places);
        match set.pointer_mut(place.get(&places).as_str()).unwrap() {
            Value::Object(map) if adds => drop(map.shift_insert(0, "unknown".into(), value)),
            place => *place = value,
        }
        set
    })
}

pub fn any_edit() -> impl Strategy<Value = Edit> {
    let text = select(vec!["", " ", "7", "1,5", "2027-03-01", "2027-03-01T10:00:00Z", "teal", "url(x)", "é"]);
    let input = prop_oneof![
        Just(Input::Empty),
        text.clone().prop_map(|text| Input::Text(text.into())),
        Just(Input::Unreadable("tael".into())),
        prop_oneof![(0..9).prop_map(f64::from), any::<f64>()].prop_map(Input::Number),
        any::<bool>().prop_map(Input::Flag),
        prop::collection::vec(0..4usize, 0..4).prop_map(Input::Picks),
        prop::collection::vec(any::<Option<bool>>(), 0..4).prop_map(Input::Verdicts),
    ];
    prop_oneof![
        4 => input.prop_map(Edit::Set),
        1 => (0..6usize).prop_map(Edit::Pick),
        1 => (0..3usize, prop::option::of(0..4usize)).prop_map(|(row, option)| Edit::PickIn(row, option)),
        1 => prop::option::of(0..4usize).prop_map(Edit::PickInRest),
        1 => (0..4usize, 0..4usize).prop_map(|(from, to)| Edit::Move(from, to)),
        1 => (0..3usize, any::<bool>()).prop_map(|(hunk, verdict)| Edit::Decide(hunk, verdict)),
        1 => (0..3usize, text.clone()).prop_map(|(hunk, remark)| Edit::Remark(hunk, remark.into())),
        1 => (0..3usize, 0..4usize).prop_map(|(from, to)| Edit::DecideAll(from..to, true)),
        1 => (0..4usize, text.clone()).prop_map(|(row, text)| Edit::Type(row, text.into())),
        1 => (-12..12).prop_map(Edit::Step),
        1 => text.prop_map(|note| Edit::Note(note.into())),
        1 => select(vec![Edit::DecideRest(true), Edit::Toggle(Mark::Skip), Edit::Toggle(Mark::Later)]),
    ]
}

pub fn takes(set: &Value, value: Value) -> bool {
    let answers =
        json!([{ "id": "a", "type": set["asks"][0]["type"], "status": "answered", "value": value }]);
    validate_answers(&checked(set.clone()), &answers).is_ok()
}

pub fn warnings(set: &Value) -> Vec<String> {
    let report = validate_ask_set(set);
    assert_eq!(report.errors, []);
    report.warnings.iter().map(ToString::to_string).collect()
}

pub fn beside_prompt(kind: &str, spec: Value, key: &str, value: Value) -> Value {
    set_of([with(ask("a", kind, spec), key, value)])
}
