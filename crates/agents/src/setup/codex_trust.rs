//! Whether Codex trusts askpanel's hooks. It skips a hook until the person has, and again once that is changed.
//!
//! Its `config.toml` has a hash for each trusted hook, under the hook's place in `hooks.json`.

use std::fs;

use askpanel_system::Failure;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use toml_edit::{DocumentMut, Item};

use super::agents::codex_folder;
use super::json::flags_of;

/// Returns the events for which askpanel's hook does not run.
pub(super) fn untrusted_events() -> Result<Vec<String>, Failure> {
    let folder = codex_folder()?;
    let read = |name| fs::read_to_string(folder.join(name)).unwrap_or_default().replace('\u{feff}', "");
    let hooks: Value = serde_json::from_str(&read("hooks.json"))
        .map_err(|error| Failure::Other(format!("Codex cannot read its hooks.json: {error}")))?;
    let config: DocumentMut = read("config.toml").parse().unwrap_or_default();
    let states = Vec::from_iter(
        config
            .get("hooks")
            .and_then(|hooks| hooks.get("state")?.as_table_like())
            .into_iter()
            .flat_map(|states| states.iter()),
    );
    let mut untrusted = Vec::new();
    for (event, groups) in hooks["hooks"].as_object().into_iter().flatten() {
        for (at, group) in groups
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .filter(|(_, group)| flags_of(&group["hooks"][0]).is_some())
        {
            let name = snake_case(event);
            let (place, hash) = (format!("hooks.json:{name}:{at}:0"), hash(&name, &group["hooks"][0]));
            let is_trusted = |(key, state): &(&str, &Item)| {
                let is_off = state.get("enabled").and_then(Item::as_bool) == Some(false);
                key.ends_with(&place)
                    && state.get("trusted_hash").and_then(Item::as_str) == Some(&hash)
                    && !is_off
            };
            if !states.iter().any(is_trusted) {
                untrusted.push(event.clone());
            }
        }
    }
    Ok(untrusted)
}

fn snake_case(event: &str) -> String {
    let words = event.chars().flat_map(|c| [c.is_uppercase().then_some('_'), Some(c.to_ascii_lowercase())]);
    words.flatten().skip(1).collect()
}

/// Codex hashes a hook as JSON, with its defaults filled in and its keys sorted.
fn hash(event: &str, hook: &Value) -> String {
    let mut hashed = json!({ "event_name": event, "hooks": [hook] });
    hashed["hooks"][0]["async"] = false.into();
    hashed.sort_all_objects();
    format!("sha256:{:x}", Sha256::digest(hashed.to_string()))
}
