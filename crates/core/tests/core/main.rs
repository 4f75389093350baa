//! The core as its callers use it. One test binary, so that it is linked once.
#![expect(clippy::unwrap_used, reason = "helpers of tests may panic, as tests do")]

mod answers;
mod branching;
mod changes;
mod deliveries;
mod dialogs;
mod diffs;
mod drafts;
mod form;
mod layout;
mod life;
mod limits;
mod markup;
mod misplaced;
mod own_types;
mod partial;
mod patches;
mod properties;
mod questionnaires;
mod repairs;
mod reviews;
mod schema;
mod sets;
mod tiers;
mod tool_calls;

use std::sync::Arc;

use askpanel_core::internal::{AskId, DecimalMark, Dialect, Edit, Entry, Form, Input, Request};
use askpanel_core::{AskSet, Problem, Report, Tier};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

const RELEASE: &str = include_str!("../../../../examples/release.json");

fn ask(id: &str, kind: &str, spec: Value) -> Value {
    json!({ "id": id, "type": format!("ask_{kind}"), "prompt": "Well?", "spec": spec })
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

fn set_of(asks: impl IntoIterator<Item = Value>) -> Value {
    json!({ "specVersion": "0.1.0", "asks": asks.into_iter().collect::<Value>() })
}

/// A set of one ask, with the id "a".
fn single(kind: &str, spec: Value) -> Value {
    set_of([ask("a", kind, spec)])
}

fn choices(ids: &str) -> Value {
    ids.split(' ').map(|id| json!({ "id": id, "label": id.to_uppercase() })).collect()
}

/// One file for each group of hunk ids.
fn files(groups: &[&str]) -> Value {
    let hunks = |ids: &str| ids.split(' ').map(|id| json!({ "id": id, "after": "x" })).collect::<Value>();
    json!({ "files": groups.iter().map(|ids| json!({ "path": "f", "hunks": hunks(ids) })).collect::<Value>() })
}

fn checked(set: Value) -> AskSet {
    AskSet::from_value(set).unwrap()
}

fn read_for_panel(value: Value) -> Result<AskSet, Report> {
    Request::for_panel(value, None).map(|request| Arc::unwrap_or_clone(request.set))
}

fn form_of(set: Value) -> Form {
    Form::new(Arc::new(checked(set)), DecimalMark::Point)
}

/// For tests that name an ask by its place in the set.
trait ByPosition {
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

fn typed(text: &str) -> Edit {
    Edit::Set(Input::Text(text.into()))
}

fn release() -> Value {
    serde_json::from_str(RELEASE).unwrap()
}

fn paths(problems: &[Problem]) -> Vec<&str> {
    problems.iter().map(|problem| problem.path.as_str()).collect()
}

fn seeded() -> Config {
    Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn request_in(dialect: &str, request: Value) -> Result<Request, Report> {
    Request::from_value(request, Dialect::from_word(dialect))
}

/// The reply once these edits are made, and whatever is still open is skipped.
fn reply_after(request: &Request, edits: Vec<(usize, Edit)>) -> Value {
    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    edits.into_iter().for_each(|(index, edit)| form.edit_at(index, edit));
    form.skip_open();
    let answers = json!(form.submit(Tier::Url).unwrap());
    request.reply(&askpanel_core::read_answers(&request.set, &answers).unwrap())
}
