//! HTTP routes, and the tools' parameters.

use serde_json::{Value, json};

use super::fixture;
use crate::support::mcp::Host;
use crate::support::schema_facts::{missing, path_of, schema_facts};
use crate::support::{Machine, Server, array, assert_contains, assert_includes, assert_matches, string};

#[test]
fn serve_takes_its_released_flags_and_its_routes_give_their_released_fields() {
    let machine = Machine::new();
    let serve = machine
        .askpanel("serve --port 0 --host localhost --ttl 60 --public-url https://ask.example")
        .args("--allow-origin null --allow-origin https://app.example");
    let server = Server::of(serve.env("ASKPANEL_API_KEY", "k3y"));
    let (request, answers) = (json!({ "askSet": fixture("request.txt") }), fixture("answers.json"));

    let health = server.get("/health").assert_ok();
    assert!(health["name"] == "askpanel" && health["version"].is_string(), "{health}");
    let refusal = server.post("/elicit", request.clone()).json_with_status(401);
    assert!(refusal["ok"] == false && matches!(array(&refusal["errors"]), [Value::String(_)]), "{refusal}");

    let round = server.post_with("/elicit", &[("authorization", "Bearer k3y")], request).assert_ok();
    assert_includes(
        &round,
        json!({
            "expiresInMs": 60_000,
            "submitUrl": "https://ask.example/elicit/submit",
            "warnings": [{ "path": "/unknownField" }],
        }),
    );
    assert_contains(&round["text"], "Which region?");
    assert_matches(&round["panelUrl"], r"^https://ask\.example/r/[\w-]{32}$");

    let token = &round["token"];
    assert_contains(&server.get(&format!("/r/{}", string(token))).text(), "Which region?");
    assert_eq!(server.result_within(token, 1).json_with_status(200)["pending"], true);
    let submission = json!({ "token": token, "answers": answers });
    let taken =
        server.post_with("/elicit/submit", &[("origin", "https://app.example")], submission).assert_ok();
    assert_includes(&taken, json!({ "answers": answers }));
    assert_includes(
        &server.result(token).json(),
        json!({ "pending": false, "answers": answers, "via": "http" }),
    );
}

#[test]
fn each_tool_has_its_released_parameters_and_requires_no_new_one() {
    fn facts_of(tools: &[Value]) -> Vec<String> {
        tools.iter().flat_map(|tool| schema_facts(&tool["inputSchema"], string(&tool["name"]))).collect()
    }
    fn parent_of(fact: &str) -> &str {
        path_of(fact).rsplit_once('.').map_or("", |(parent, _)| parent)
    }
    let machine = Machine::new();
    let then = facts_of(array(&fixture("tools.json")));
    let now = facts_of(&Host::new().connect(machine.mcp("")).tools());
    assert!(then.contains(&"elicit.askSet".to_owned()));

    let mut lost = missing(&then, &now, &[]);
    lost.retain(|fact| !now.contains(&format!("{fact}?")));
    assert_eq!(lost, [""; 0], "these are gone, or have become required");

    let mut required = missing(&now, &then, &[]);
    required
        .retain(|fact| *fact == path_of(fact) && then.iter().any(|old| parent_of(old) == parent_of(fact)));
    assert_eq!(required, [""; 0], "these must be optional");
}
