//! Which tier a round is asked on, and what its result has there.

use serde_json::{Value, json};

use crate::support::mcp::{Host, PROTOCOL_2025_11, PROTOCOL_2026_07, accept, decline};
use crate::support::requests::{
    answered, example, outcomes, quick_release, release_answers, release_outcomes,
};
use crate::support::{Machine, Page, array, assert_contains, assert_includes, assert_lacks, string};

const PROTOCOLS: [&str; 2] = [PROTOCOL_2025_11, PROTOCOL_2026_07];

#[test]
fn tui_gives_text_to_relay_and_a_refusal_that_lists_every_problem() {
    for protocol in PROTOCOLS {
        let machine = Machine::new();
        let mut client = Host::new().protocol(protocol).connect(machine.mcp(""));
        let round = client.call("elicit", json!({ "askSet": quick_release() }));
        assert_eq!(round["tier"], "tui");
        assert_contains(&round["text"], r#"- Canary: A slice of traffic first, then widen ["canary"]"#);

        let (token, answers) = (&round["token"], release_answers());
        let refusal =
            client.call_tool("elicit_submit", json!({ "token": token, "answers": array(&answers)[2..] }));
        assert_eq!(refusal["isError"], true);
        let [first, second] = array(&refusal["structuredContent"]["errors"]) else { panic!("{refusal}") };
        assert_contains(first, "strategy");
        assert_contains(second, "traffic");

        let result = client.call("elicit_submit", json!({ "token": token, "answers": answers }));
        assert_includes(&result, json!({ "pending": false, "via": "tool" }));
        assert_eq!(outcomes(&result["answers"]), release_outcomes());
    }
}

#[test]
fn a_set_that_is_too_long_for_native_forms_gets_a_link_and_elicit_result_waits_for_it() {
    for protocol in PROTOCOLS {
        let machine = Machine::new();
        let mut client =
            Host::new().protocol(protocol).answering_forms(|_, _| decline()).connect(machine.mcp(""));
        let result = client.call_tool("elicit", json!({ "askSet": example("release") }));
        assert_includes(
            &result["_meta"]["elicitkit"],
            json!({ "renderedTier": "url", "routedAwayFromElicitation": true, "routeReason": "ask_text.multiline" }),
        );
        let round = &result["structuredContent"];
        assert_eq!(serde_json::from_str::<Value>(string(&result["content"][0]["text"])).unwrap(), *round);

        let pending = client.call("elicit_result", json!({ "token": round["token"] }));
        assert_eq!(
            pending,
            json!({ "pending": true, "panelUrl": round["panelUrl"], "next": pending["next"] })
        );
        assert_contains(&pending["next"], "do not proceed");

        let waiting =
            client.start_call("elicit_result", json!({ "token": round["token"], "waitMs": 25_000 }));
        client.wait_for("notifications/progress");
        Page::open(string(&round["panelUrl"])).submit(release_answers());
        let result = &client.finish(waiting)["structuredContent"];
        assert_eq!((&result["via"], outcomes(&result["answers"])), (&json!("http"), release_outcomes()));
    }
}

#[test]
fn the_widget_is_declared_as_hosts_need_it() {
    let machine = Machine::new();
    let mut client = Host::new().with_apps().connect(machine.mcp(""));
    let listed = client.request("resources/list", json!({}))["resources"][0].take();
    let read = client.request("resources/read", json!({ "uri": listed["uri"] }))["contents"][0].take();
    assert_eq!(
        client.tools()[0]["_meta"],
        json!({ "ui": { "resourceUri": listed["uri"] }, "ui/resourceUri": listed["uri"] })
    );
    for resource in [listed, read] {
        assert_eq!(resource["mimeType"], "text/html;profile=mcp-app");
        assert_includes(&resource["_meta"], json!({ "ui": { "permissions": { "clipboardWrite": {} } } }));
    }
}

#[test]
fn a_host_that_claims_apps_and_draws_nothing_still_has_the_link_and_the_text() {
    let machine = Machine::new();
    let mut client = Host::new().with_apps().connect(machine.mcp(""));
    let round = client.call("elicit", json!({ "askSet": example("release") }));
    assert_eq!(round["tier"], "apps");
    assert_contains(&round["text"], "Canary");
    // The widget has the set from the call, so it is not echoed.
    assert_eq!(round.get("askSet"), None);
    let widget = &client.request("resources/read", json!({ "uri": round["panelUri"] }))["contents"][0];
    assert_eq!(widget["_meta"]["ui"]["availableDisplayModes"], json!(["inline", "fullscreen"]));

    Page::open(string(&round["panelUrl"])).submit(release_answers());
    let result = client.call("elicit_result", json!({ "token": round["token"], "waitMs": 25_000 }));
    assert_eq!(outcomes(&result["answers"]), release_outcomes());
}

#[test]
fn with_no_url_tier_a_widgets_result_names_no_link() {
    let machine = Machine::new();
    let mut client = Host::new().with_apps().connect(machine.mcp("--tiers apps"));
    let round = client.call("elicit", json!({ "askSet": example("approval") }));
    assert_eq!(round["tier"], "apps");
    assert_lacks(&round.to_string(), "panelUrl");
}

#[test]
fn ask_user_question_replies_alike_from_native_forms_and_from_text() {
    let options = ["A", "B"].map(|label| json!({ "label": label, "description": "d" }));
    let questions =
        json!({ "questions": [{ "id": "db", "question": "DB?", "header": "DB", "options": options }] });
    let machine = Machine::new();

    let native =
        Host::new().answering_forms(|_, _| accept(json!({ "value": "Type something.", "text": "B" })));
    let from_form = native.connect(machine.mcp("")).call("ask_user_question", questions.clone());

    let mut plain = Host::new().connect(machine.mcp(""));
    let round = plain.call("ask_user_question", questions);
    assert_contains(&round["text"], "freeText");
    let answers = json!([answered("q1", "select", "B")]);
    let from_text = plain.call("elicit_submit", json!({ "token": round["token"], "answers": answers }));

    for reply in [&from_form["reply"], &from_text["reply"]] {
        let (text, details) = (&reply["content"][0]["text"], &reply["details"]);
        assert_eq!(*reply, json!({ "content": [{ "type": "text", "text": text }], "details": details }));
        assert_contains(text, r#""DB?"="B"."#);
        assert!(!details.is_null());
    }
}
