//! The tier `elicitation`: the host's own forms, one ask at a time.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::mcp::{Host, PROTOCOL_2025_06, PROTOCOL_2025_11, PROTOCOL_2026_07, accept, decline};
use crate::support::requests::{
    approval_answers, ask, choices, example, one_ask, outcomes, quick_release, release_outcomes, set_of,
};
use crate::support::{
    Machine, Page, array, assert_contains, assert_includes, assert_lacks, assert_matches, string,
};

const PROTOCOLS: [&str; 3] = [PROTOCOL_2025_06, PROTOCOL_2025_11, PROTOCOL_2026_07];

/// The value of the option that a person would know by this label.
fn option_by_label(field: &Value, label: &str) -> Value {
    let is_it = |title: &Value| string(title).starts_with(label);
    match field["oneOf"].as_array() {
        Some(options) => options.iter().find(|option| is_it(&option["title"])).unwrap()["const"].clone(),
        None => field["enum"][array(&field["enumNames"]).iter().position(is_it).unwrap()].clone(),
    }
}

fn fill_in_release(at: usize, form: &Value) -> Value {
    let fields = &form["requestedSchema"]["properties"];
    accept(match string(&quick_release()["asks"][at]["id"]) {
        "strategy" => json!({ "value": option_by_label(&fields["value"], "Blue-green") }),
        "fixes" => json!({ "hunk1": true, "hunk2": false }),
        "signals" => {
            let [first, second, third] =
                ["Latency", "Error rate", "Completed"].map(|label| option_by_label(&fields["place1"], label));
            json!({ "place1": first, "place2": second, "place3": third })
        }
        id => json!({ "value": release_outcomes()[id] }),
    })
}

#[test]
fn ten_types_are_asked_in_one_form_a_call() {
    for protocol in PROTOCOLS {
        let machine = Machine::new();
        let mut client =
            Host::new().protocol(protocol).answering_forms(fill_in_release).connect(machine.mcp(""));
        let mut body = client.call("elicit", json!({ "askSet": quick_release() }));
        assert_eq!(
            body["_meta"]["elicitkit"],
            json!({ "renderedTier": "elicitation", "hostTiers": ["url", "elicitation", "tui"] })
        );
        for completed in 1..10 {
            assert_includes(&body, json!({ "pending": true, "completed": completed, "total": 10 }));
            assert_eq!(client.forms.len(), completed, "{protocol}");
            body = client.call("elicit_next", json!({ "token": body["token"] }));
        }
        assert_includes(&body, json!({ "pending": false, "via": "elicitation" }));
        assert_eq!(outcomes(&body["answers"]), release_outcomes(), "{protocol}");

        let has_titled_options =
            client.forms[0]["requestedSchema"]["properties"]["value"].get("oneOf").is_some();
        assert_eq!(has_titled_options, protocol != PROTOCOL_2025_06, "{protocol}");
        assert_contains(&client.forms[3]["message"], "-  await sleep(1000);");
        assert_lacks(&json!(client.forms).to_string(), r#""default""#);
    }
}

#[test]
fn a_multiple_choice_is_asked_again_until_the_retries_are_spent() {
    let tick_both_in_the_second = |at, form: &Value| match form["requestedSchema"]["properties"].get("value")
    {
        _ if at != 1 => accept(json!({})),
        Some(_) => accept(json!({ "value": ["y", "x"] })),
        None => accept(json!({ "option1": true, "option2": true })),
    };
    let select = |id| ask(id, "select", json!({ "options": choices(&["x", "y"]), "multiple": true }));
    for protocol in PROTOCOLS {
        let machine = Machine::new();
        let host = Host::new().protocol(protocol).answering_forms(tick_both_in_the_second);
        let mut client = host.connect(machine.mcp("--retries 1"));
        let mut body = client.call("elicit", json!({ "askSet": set_of(["a", "b"].map(select)) }));
        for _ in 0..4 {
            body = client.call("elicit_next", json!({ "token": body["token"] }));
        }
        let is_retry = |form: &Value| string(&form["message"]).starts_with("That did not work.");
        assert_eq!(
            Vec::from_iter(client.forms.iter().map(is_retry)),
            [false, true, false, true],
            "{protocol}"
        );
        assert_includes(
            &body,
            json!({ "pending": true, "completed": 1, "answersSoFar": [{ "value": ["x", "y"] }] }),
        );
        assert_matches(&body["next"], "not be asked again.*elicit_submit");
    }
}

#[test]
fn a_decline_too_fast_for_a_person_is_flagged_and_the_agent_may_still_collect_real_answers() {
    let machine = Machine::new();
    let mut client = Host::new().answering_forms(|_, _| decline()).connect(machine.mcp("--store :memory:"));
    let hasty = client.call("elicit", json!({ "askSet": example("approval") }));
    assert_includes(&hasty, json!({ "pending": false, "declinedTooFast": ["drop"] }));
    assert_contains(&hasty["next"], "elicit_submit");
    let (token, answers) = (&hasty["token"], approval_answers());
    assert_includes(
        &client.call("elicit_result", json!({ "token": token })),
        json!({ "declinedTooFast": ["drop"] }),
    );
    assert_includes(
        &client.call("elicit_submit", json!({ "token": token, "answers": answers })),
        json!({ "via": "tool", "answers": answers }),
    );
}

#[test]
fn after_a_decline_that_was_too_fast_the_link_still_takes_answers() {
    let machine = Machine::new();
    let mut client = Host::new().answering_forms(|_, _| decline()).connect(machine.mcp("--store :memory:"));
    let hasty = client.call("elicit", json!({ "askSet": example("approval") }));
    assert!(hasty["text"].is_string());
    let waiting = client.start_call("elicit_result", json!({ "token": hasty["token"], "waitMs": 25_000 }));
    Page::open(string(&hasty["panelUrl"])).submit(approval_answers());
    assert_includes(
        &client.finish(waiting)["structuredContent"],
        json!({ "via": "http", "answers": [{ "value": true }] }),
    );
}

#[test]
fn a_decline_that_took_a_persons_time_stands() {
    let machine = Machine::new();
    let think_and_decline = |_, _: &Value| {
        sleep(Duration::from_millis(500));
        decline()
    };
    let mut client = Host::new().answering_forms(think_and_decline).connect(machine.mcp(""));
    let meant = client.call("elicit", json!({ "askSet": example("approval") }));
    assert_includes(
        &client.call("elicit_submit", json!({ "token": meant["token"], "answers": approval_answers() })),
        json!({ "ok": false, "status": 409 }),
    );
}

#[test]
fn a_client_that_has_no_field_for_a_number_gets_the_link() {
    let machine = Machine::new();
    let host = Host::new().named("codex-mcp-client").answering_forms(|_, _| decline());
    let body = host.connect(machine.mcp("")).call("elicit", json!({ "askSet": one_ask("n", "number") }));
    assert_eq!(body["tier"], "url");
    assert!(body["text"].is_string());
}

#[test]
fn a_call_ends_before_its_form_is_answered_and_the_next_call_waits_for_the_same_form() {
    let machine = Machine::new();
    let mut client = Host::new().with_forms().connect(machine.mcp("--form-timeout 2.5"));
    let body = client.call("elicit", json!({ "askSet": example("approval") }));
    assert_includes(&body, json!({ "pending": true, "completed": 0 }));
    assert_contains(&body["next"], "elicit_");

    let form = client.wait_for("elicitation/create");
    let next = client.start_call("elicit_next", json!({ "token": body["token"] }));
    // The person takes a moment more, in which that call starts to wait.
    sleep(Duration::from_millis(300));
    client.respond(&form, accept(json!({ "value": true })));
    assert_eq!(outcomes(&client.finish(next)["structuredContent"]["answers"]), json!({ "drop": true }));
    assert_eq!(
        client.transcript.iter().filter(|message| message["method"] == "elicitation/create").count(),
        1
    );
}

#[test]
fn a_form_stays_up_after_its_call_has_ended() {
    let machine = Machine::new();
    let mut client = Host::new().with_forms().connect(machine.mcp("--form-timeout 0.5"));
    let set = set_of([ask("plan", "select", json!({ "options": choices(&["a", "b"]) }))]);
    let body = client.call("elicit", json!({ "askSet": set }));
    assert_eq!(body["pending"], true);

    let form = client.wait_for("elicitation/create");
    let token = &body["token"];
    assert_eq!(client.call("elicit_result", json!({ "token": token, "waitMs": 1500 }))["pending"], true);
    client.respond(&form, accept(json!({ "value": "b" })));
    let result = client.call("elicit_result", json!({ "token": token, "waitMs": 25_000 }));
    assert_eq!(outcomes(&result["answers"]), json!({ "plan": "b" }));
    assert!(client.transcript.iter().all(|message| message["method"] != "notifications/cancelled"));
}

#[test]
fn cancelling_the_call_takes_its_form_down() {
    let machine = Machine::new();
    let mut client = Host::new().with_forms().connect(machine.mcp(""));
    let call = client.start_call("elicit", json!({ "askSet": example("approval") }));
    let form = client.wait_for("elicitation/create");
    client.cancel(call);
    let taken_down = &client.wait_for("notifications/cancelled")["params"];
    assert_eq!(taken_down["requestId"], form["id"]);
    assert_contains(&taken_down["reason"], "the call was cancelled");
}
