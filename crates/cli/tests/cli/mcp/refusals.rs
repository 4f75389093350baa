//! What a model is told about a call that is wrong.

use serde_json::{Value, json};

use crate::support::mcp::Host;
use crate::support::requests::{ask, one_ask, questionnaire, set_of};
use crate::support::{Machine, array, assert_contains, assert_includes, assert_matches, string};

#[test]
fn a_bad_call_is_refused_with_every_problem_and_its_path() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp(""));
    let secret = set_of([ask("a", "text", json!({ "secret": true }))]);
    for (tool, arguments, paths) in [
        (
            "elicit",
            json!({ "askSet": one_ask("a", "slider"), "supportedTiers": ["web"] }),
            &["/askSet/asks/0/spec/min", "/askSet/asks/0/spec/max", "/supportedTiers"][..],
        ),
        ("elicit", json!({ "askSet": secret }), &["/askSet/asks/0/spec/secret"]),
        ("elicit_result", json!({}), &["/token"]),
    ] {
        let refusal = client.call(tool, arguments);
        let found = array(&refusal["errors"]).iter().map(|error| string(error).split(':').next().unwrap());
        assert_eq!(Vec::from_iter(found), paths);
    }
    assert_includes(
        &client.call("elicit_next", json!({ "token": "guess" })),
        json!({ "ok": false, "status": 404 }),
    );
}

#[test]
fn a_secret_question_is_refused_even_where_there_is_a_widget() {
    let machine = Machine::new();
    let mut questions = questionnaire();
    questions["questions"][0]["isSecret"] = true.into();
    let refusal = Host::new().with_apps().connect(machine.mcp("")).call("ask_user_question", questions);
    assert_matches(&refusal["errors"][0], "^/questions/0/isSecret");
}

#[test]
fn many_warnings_or_many_errors_are_grouped_by_kind() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp(""));
    let ids = || (0..400).map(|at| at.to_string());
    let sloppy = |at| json!({ "type": "select", "prompt": at, "options": ["a", "b"], "required": "true" });
    let round = client.call("elicit", json!({ "askSet": { "asks": Value::from_iter(ids().map(sloppy)) } }));
    let warning = array(&round["warnings"]).iter().find(|warning| warning["path"] == "/asks/0/id").unwrap();
    assert_eq!(*warning, json!({ "path": "/asks/0/id", "message": warning["message"] }));
    assert_contains(&warning["message"], "(400 like this; next at /asks/1/id, /asks/2/id)");

    let refusal =
        client.call("elicit", json!({ "askSet": set_of(ids().map(|id| ask(&id, "slider", json!({})))) }));
    assert_matches(&refusal["errors"][0], "^/askSet/asks/0/spec/min: .*400 like this");
    for list in [&round["warnings"], &refusal["errors"]] {
        assert!(list.to_string().len() < 3000, "{list}");
    }
}
