use askpanel_core::Tier::{self, Apps, Elicitation, Tui, Url};
use askpanel_core::tiers::{AllowedTiers, ClientSupport, Interview, relay_text, route};
use serde_json::{Value, json};

use crate::*;

const PLAIN: ClientSupport = ClientSupport { apps: false, elicitation: false };
const FORMS: ClientSupport = ClientSupport { apps: false, elicitation: true };
const ALL: ClientSupport = ClientSupport { apps: true, elicitation: true };

fn quick() -> Value {
    single("confirm", json!({}))
}

fn with_floors(floors: &[&str]) -> Value {
    let floored = |floor: &&str| {
        with(ask(floor, "confirm", json!({})), "meta", json!({ "specVersion": "0.1.0", "minTier": floor }))
    };
    set_of(floors.iter().map(floored))
}

fn lists(server: &[Tier], call: &[Tier]) -> AllowedTiers {
    let [server, call] = [server, call].map(|list| (!list.is_empty()).then(|| list.to_vec()));
    AllowedTiers { server, call, mcp_ui: false }
}

#[test]
fn takes_the_richest_tier_that_is_left() {
    let slow = || single("text", json!({}));
    for (set, host, offer, tier, is_fallback) in [
        (quick(), ALL, lists(&[], &[]), Apps, false),
        (quick(), FORMS, lists(&[], &[]), Elicitation, false),
        (quick(), PLAIN, lists(&[], &[]), Tui, false),
        (quick(), FORMS, lists(&[Url, Elicitation], &[]), Url, false),
        (quick(), ALL, lists(&[], &[Url, Tui]), Url, false),
        (quick(), PLAIN, lists(&[], &[Apps, Elicitation]), Tui, true),
        (quick(), ALL, lists(&[Elicitation], &[Url]), Tui, true),
        (slow(), FORMS, lists(&[], &[]), Url, false),
        (slow(), FORMS, lists(&[Elicitation, Tui], &[]), Tui, false),
        (with_floors(&["tui", "url"]), FORMS, lists(&[], &[]), Url, false),
        (with_floors(&["elicitation"]), PLAIN, lists(&[], &[]), Tui, true),
        (with_floors(&["url", "apps"]), FORMS, lists(&[], &[]), Tui, true),
    ] {
        let route = route(&checked(set.clone()), host, &offer);
        assert_eq!((route.tier, route.is_fallback), (tier, is_fallback), "{set} {host:?} {offer:?}");
    }
}

#[test]
fn only_the_server_can_add_legacy_widgets_and_real_apps_come_first() {
    let is_legacy = |host, server: &[Tier]| {
        let route = route(&checked(quick()), host, &AllowedTiers { mcp_ui: true, ..lists(server, &[]) });
        (route.tier, route.is_legacy)
    };
    assert_eq!(
        [is_legacy(PLAIN, &[Tui]), is_legacy(ALL, &[Tui]), is_legacy(ALL, &[Apps])],
        [(Apps, true), (Apps, true), (Apps, false)]
    );
}

#[test]
fn names_the_rule_by_which_an_ask_is_slow() {
    for (kind, spec, reason) in [
        ("text", json!({ "multiline": true, "maxLen": 5 }), Some("ask_text.multiline")),
        ("text", json!({ "maxLen": 200 }), Some("ask_text.maxLen>=200")),
        ("text", json!({}), Some("ask_text.maxLen-unset")),
        ("text", json!({ "maxLen": 199 }), None),
        ("code_diff", files(&["a b", "c"]), Some("ask_code_diff.hunks>2")),
        ("code_diff", files(&["a", "b"]), None),
        ("rank", json!({ "items": choices("a b c d e") }), Some("ask_rank.items>4")),
        ("rank", json!({ "items": choices("a b c d") }), None),
    ] {
        assert_eq!(route(&checked(single(kind, spec)), FORMS, &AllowedTiers::default()).slow_reason, reason);
    }
}

#[test]
fn relayed_text_has_labels_ids_and_shapes_and_stays_within_a_result() {
    let select = with(ask("a", "select", json!({ "options": choices("x y") })), "agentGuess", json!("y"));
    let text = relay_text(&checked(set_of([with(select, "help", json!("\u{1b}[2J"))])));
    let question = "1. Well?\n   \\u001b[2J\n   - X [\"x\"]\n   - Y [\"y\"]\n   Suggested: Y\n   (id \"a\", type ask_select; value: one of the ids in brackets)\n\nAnswer each as";
    assert!(text.starts_with(question), "{text}");

    let huge =
        json!({ "files": [{ "path": "f", "hunks": [{ "id": "h", "after": "é\n".repeat(100_000) }] }] });
    let text = relay_text(&checked(single("code_diff", huge)));
    assert!(text.len() < 41_000 && text.contains("[Cut short.") && text.contains("Answer each as"));
}

#[test]
fn an_older_protocol_gets_enum_names_and_check_boxes() {
    let schema = |multiple: bool| {
        let set = checked(single("select", json!({ "options": choices("x y"), "multiple": multiple })));
        Interview::default().next_form(&set, 0, false).unwrap()["requestedSchema"]["properties"].clone()
    };
    assert_eq!(
        schema(false)["value"],
        json!({ "type": "string", "enum": ["x", "y"], "enumNames": ["X", "Y"], "title": "Well?" })
    );
    assert_eq!(
        schema(true),
        json!({ "option1": { "type": "boolean", "title": "X" }, "option2": { "type": "boolean", "title": "Y" } })
    );
}

#[test]
fn an_empty_or_wrong_form_is_asked_again_until_the_retries_are_spent() {
    let set = checked(single("rank", json!({ "items": choices("x y") })));
    let mut interview = Interview::default();
    let mut reply = |content: Value| {
        interview.take_reply(&set, &json!({ "action": "accept", "content": content }), 5000);
        interview
            .next_form(&set, 2, true)
            .map(|form| form["message"].as_str().unwrap().lines().next().unwrap().to_owned())
    };
    assert_eq!(reply(json!({})).unwrap(), "That did not work. Fill in the form, or decline it.");
    assert_eq!(
        reply(json!({ "place1": "x", "place2": "x" })).unwrap(),
        "That did not work. Give each item one place."
    );
    assert_eq!(reply(json!({ "place1": "x" })), None);
    assert!(interview.answers.is_empty());
}

#[test]
fn cancel_defers_only_an_optional_ask_and_a_hasty_decline_is_noted() {
    let optional = |id| with(ask(id, "confirm", json!({})), "required", json!(false));
    let set = checked(set_of([optional("a"), ask("b", "confirm", json!({})), optional("c")]));
    let mut interview = Interview::default();
    for (action, elapsed_ms) in [("cancel", 3000), ("cancel", 3000), ("decline", 20)] {
        interview.take_reply(&set, &json!({ "action": action }), elapsed_ms);
    }
    assert_eq!(
        interview.answers.iter().map(|answer| &answer["status"]).collect::<Vec<_>>(),
        ["deferred", "declined", "declined"]
    );
    assert_eq!(interview.declined_too_fast, ["c"]);
}

#[test]
fn a_form_that_says_nothing_of_a_choice_or_a_hunk_answers_nothing() {
    let several = || single("select", json!({ "options": choices("x y"), "multiple": true }));
    let reply = |set: Value, content: Value| {
        let mut interview = Interview::default();
        interview.take_reply(&checked(set), &json!({ "action": "accept", "content": content }), 5000);
        interview.faults.pop().map_or_else(|| interview.answers[0]["value"].clone(), Value::from)
    };
    assert_eq!(reply(several(), json!({ "other": true })), "Fill in the form, or decline it.");
    assert_eq!(reply(several(), json!({ "option1": false })), json!([]));
    assert_eq!(reply(several(), json!({ "value": ["z"] })), "Choose among the options that are listed.");
    assert_eq!(
        reply(single("code_diff", files(&["a b"])), json!({ "hunk1": true })),
        "Accept or reject change 2."
    );
}

#[test]
fn relayed_text_shows_a_lost_final_newline() {
    let diff = json!({ "files": [{ "path": "f", "hunks": [{ "id": "h", "before": "a\n", "after": "a" }] }] });
    assert!(relay_text(&checked(single("code_diff", diff))).contains("+a\n   \\ No newline at end"));
}
