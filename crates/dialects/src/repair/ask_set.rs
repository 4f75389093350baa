//! The slips in an AskSet.

use askpanel_core::SPEC_VERSION;
use askpanel_core::conversion::SET_FIELDS;
use askpanel_core::json::Shape::Object;
use askpanel_core::json::{Ids, Log};
use askpanel_core::kinds::Kind;
use serde_json::{Map, Value};

use super::fields::{fill, log_repair, objects, wrap_root};
use super::shape::repair_shape;

pub(crate) fn ask_set(set: &mut Value, log: &Log) {
    wrap_root(set, "asks", &["prompt", "type"], log);
    repair_shape(set, Object(SET_FIELDS), "", log);
    repair_version(set, "", SPEC_VERSION, log);
    let version = set["specVersion"].as_str().unwrap_or(SPEC_VERSION).to_owned();

    let given: Vec<String> =
        objects(set, "asks").filter_map(|(_, ask)| ask["id"].as_str().map(str::to_owned)).collect();
    let given = Ids::of(&given);
    for (at, (path, ask)) in objects(set, "asks").enumerate() {
        let mut id = format!("q{}", at + 1);
        while given.contains(&id) {
            id.push('_');
        }
        fill(ask, &path, "id", id.into(), log);
        fill(ask, &path, "spec", Map::new().into(), log);
        if let Some(meta) = ask.get_mut("meta") {
            repair_version(meta, &format!("{path}/meta"), &version, log);
        }
        repair_spec(ask, &path, log);
    }
}

fn repair_version(owner: &mut Value, path: &str, default: &str, log: &Log) {
    if owner["specVersion"] == "0.1" {
        owner["specVersion"].take();
    }
    fill(owner, path, "specVersion", default.into(), log);
}

fn repair_spec(ask: &mut Value, path: &str, log: &Log) {
    let written = ask["type"].as_str().unwrap_or_default();
    let name = format!("ask_{}", written.strip_prefix("ask_").unwrap_or(written));
    let Some(fields) = Kind::fields_of(&name).filter(|_| ask["spec"].is_object()) else { return };
    if written != name {
        ask["type"] = name.into();
        log_repair(log, &format!("{path}/type"), &format!("took this as {}", ask["type"]));
    }
    for (key, _) in fields {
        let is_free = ask["spec"][key].is_null();
        if let Some(field) = ask.as_object_mut().filter(|_| is_free).and_then(|ask| ask.shift_remove(*key)) {
            ask["spec"][key] = field;
            log_repair(log, &format!("{path}/{key}"), "moved this into \"spec\"");
        }
    }
    let path = format!("{path}/spec");
    repair_shape(&mut ask["spec"], Object(fields), &path, log);
    if ask["type"] == "ask_list" {
        for (place, item) in objects(&mut ask["spec"], "items") {
            fill(item, &format!("{path}{place}"), "spec", Map::new().into(), log);
            repair_spec(item, &format!("{path}{place}"), log);
        }
    }
    for key in ["options", "items", "rows"] {
        for (place, choice) in
            objects(&mut ask["spec"], key).filter(|(_, choice)| choice["label"].is_string())
        {
            let label = choice["label"].clone();
            fill(choice, &format!("{path}{place}"), "id", label, log);
        }
    }
}
