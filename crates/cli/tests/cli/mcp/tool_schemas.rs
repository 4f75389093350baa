//! The tools' input schemas are held to the schemas that the core generates.

use regex_lite::Regex;
use serde_json::{Map, Value, json};

use crate::support::mcp::Host;
use crate::support::schema_facts::{missing, path_of, schema_facts};
use crate::support::{Machine, captures, checkout, read_json, string};

/// What the tools do not tell a model of, as their text is paid for in every conversation.
const LEFT_OUT_OF_TOOLS: [(&str, &str); 13] = [
    ("meta", "description source mode markdown layout theme accent"),
    ("asks[]", "confidence memoryKey meta"),
    ("ask_text.spec", "placeholder format minLen secret"),
    ("ask_select.spec", "display secret"),
    ("ask_select.spec.options[]", "icon color preview freeText"),
    ("ask_code_diff.spec", "granularity editable files[].source files[].note files[].hunks[].header"),
    ("ask_code_diff.spec", "threads earlierVerdicts files[].editable files[].images"),
    ("ask_document.spec", "images threads modes"),
    ("ask_matrix.spec.options[]", "description icon color preview image freeText"),
    ("ask_number.spec", "step"),
    ("ask_rating.spec", "icon labels"),
    ("ask_rank.spec", "items[].description"),
    ("answers[].meta", "tier specVersion hunkNotes lineNotes edits rejectedEdits hidden ending"),
];

fn tools_of(host: Host) -> Vec<Value> {
    let machine = Machine::new();
    host.connect(machine.mcp("--store :memory:")).tools()
}

fn input_schema(name: &str) -> Value {
    tools_of(Host::new()).into_iter().find(|tool| tool["name"] == name).unwrap()["inputSchema"].take()
}

fn core_facts(name: &str, start: &str) -> Vec<String> {
    schema_facts(&read_json(checkout(&format!("schema/{name}.schema.json"))), start)
}

/// The fields that a text such as `options:[{id,label?}], multiple?` names. Parentheses hold remarks.
fn described_fields(text: &str, start: &str) -> Vec<String> {
    let text = Regex::new(r"\(.*?\)").unwrap().replace_all(text, "");
    let (mut parents, mut fields) = (vec![start.to_owned()], Vec::new());
    for found in Regex::new(r"(\w+)(\??)(:\[\{)?|\}\]").unwrap().captures_iter(&text) {
        let Some(name) = found.get(1) else {
            parents.pop();
            continue;
        };
        let path = format!("{}.{}", parents.last().unwrap(), name.as_str());
        fields.push(format!("{path}{}", &found[2]));
        parents.extend(found.get(3).map(|_| format!("{path}[]")));
    }
    fields
}

/// `described` has the fields that a tool names in prose, and so without their types.
#[track_caller]
fn assert_tool_matches_core(core: &[String], declared: &[String], described: &[String], excused: &[&str]) {
    assert!(!core.is_empty());
    let tool = [declared, described].concat();
    let mut excused: Vec<String> = excused.iter().map(ToString::to_string).collect();
    assert_eq!(missing(&tool, core, &excused), [""; 0], "the tool has these, and the core does not");

    for (parent, names) in LEFT_OUT_OF_TOOLS {
        excused.extend(names.split(' ').map(|name| format!("{parent}.{name}")));
    }
    let is_type_of_described = |fact: &str| {
        let path = path_of(fact).strip_suffix("[]").unwrap_or(path_of(fact));
        fact.contains(": ") && described.iter().any(|field| path_of(field) == path)
    };
    let mut untold = missing(core, &tool, &excused);
    untold.retain(|fact| !is_type_of_described(fact));
    assert_eq!(untold, [""; 0], "add these to tools.json, or to LEFT_OUT_OF_TOOLS");
}

#[test]
fn the_tools_are_few_and_brief() {
    let tools = tools_of(Host::new().with_apps());
    assert_eq!(
        Vec::from_iter(tools.iter().map(|tool| string(&tool["name"]))),
        [
            "elicit",
            "ask_user_question",
            "elicit_next",
            "elicit_submit",
            "elicit_result",
            "elicit_render",
            "review_changes",
            "review_document",
            "elicit_cancel",
            "review_panel",
        ]
    );
    // No model sees the last.
    let length = json!(tools[..tools.len() - 1]).to_string().chars().count();
    assert!(length < 7300, "{length} characters");
}

#[test]
fn elicit_takes_the_cores_ask_set() {
    let set = &input_schema("elicit")["properties"]["askSet"];
    let fields = &set["properties"]["asks"]["items"]["properties"];
    let mut described = Vec::new();
    // As in "slider: min, max, step?."
    let sentence = Regex::new(r"(\w+): (.*?)\.(?: |$)").unwrap();
    for found in sentence.captures_iter(string(&fields["spec"]["description"])) {
        let spec = format!("ask_{}.spec", &found[1]);
        described.extend(described_fields(&found[2], &spec));
        described.push(spec);
    }
    let conditions =
        captures(string(&fields["when"]["description"]), r"\b(ask|row|is\w*|in|includes|at\w+|all|any)\b");
    described.extend(conditions.iter().map(|name| format!("asks[].when.{name}?")));
    // The tool offers one version, and has one `spec` for all types. It gives a guess every type, where the
    // core gives it none.
    let excused = ["specVersion", "asks[].spec", "asks[].agentGuess"];
    assert_tool_matches_core(&core_facts("askset", ""), &schema_facts(set, ""), &described, &excused);
}

#[test]
fn elicit_takes_the_cores_tiers() {
    let as_item =
        |fact: &String| Some(format!("supportedTiers[]: {}", fact.strip_prefix("asks[].meta.minTier: ")?));
    let core: Vec<_> = core_facts("askset", "").iter().filter_map(as_item).collect();
    let declared = schema_facts(&input_schema("elicit")["properties"]["supportedTiers"], "supportedTiers");
    assert_tool_matches_core(&core, &declared, &[], &[]);
}

#[test]
fn elicit_submit_takes_the_cores_answers() {
    let (core, answers) =
        (core_facts("answers", "answers"), &input_schema("elicit_submit")["properties"]["answers"]);
    let described =
        described_fields(string(&answers["items"]["properties"]["meta"]["description"]), "answers[].meta");
    // The core writes these, and its schema of answers does not name them. Once it does, they are compared.
    let mut excused = vec!["answers[].meta.freeText", "answers[].meta.hunkNotes"];
    excused.retain(|path| !core.contains(&format!("{path}?")));
    excused.push("answers[].value");
    assert_tool_matches_core(&core, &schema_facts(answers, "answers"), &described, &excused);
}

/// A value with every field of a schema, and two items in each list. The field at `changed` has another value.
fn sample(schema: &Value, path: &str, changed: &str, ending: &str) -> Value {
    match string(&schema["type"]) {
        "array" => ["", " again"]
            .map(|ending| sample(&schema["items"], &format!("{path}[]"), changed, ending))
            .into(),
        "boolean" => (path != changed).into(),
        "string" => format!("{}{ending}", if path == changed { "Other words" } else { path }).into(),
        _ => {
            let field = |(name, field): (&String, &Value)| {
                let inner = format!("{path}.{name}");
                (name.clone(), sample(field, inner.trim_start_matches('.'), changed, ending))
            };
            schema["properties"].as_object().unwrap().iter().map(field).collect::<Map<_, _>>().into()
        }
    }
}

#[test]
fn the_core_reads_every_field_that_ask_user_question_offers() {
    let mut schema = input_schema("ask_user_question");
    // The server reads this one.
    schema["properties"].as_object_mut().unwrap().retain(|name, _| name != "waitMs" && name != "background");
    let machine = Machine::new();
    let convert = |changed: &str| {
        let request = sample(&schema, "", changed, "");
        let converted =
            machine.askpanel("convert - --dialect questions").stdin_json(&request).run().assert_code(0);
        assert_eq!(converted.stderr, "");
        converted.stdout
    };
    let (usual, facts) = (convert(""), schema_facts(&schema, ""));
    let mut paths: Vec<_> =
        facts.iter().filter(|fact| fact.contains(": ")).map(|fact| path_of(fact)).collect();
    assert!(paths.contains(&"questions[].options[].label"));
    paths.retain(|path| convert(path) == usual);
    assert_eq!(paths, [""; 0], "tools.json has these, and the core ignores them");
}

#[test]
fn every_property_of_every_tool_has_a_type_as_some_hosts_demand() {
    fn assert_typed(schema: &Value) {
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            assert!(!field["type"].is_null(), "{name} has no type");
            assert_typed(field);
        }
        schema.get("items").into_iter().for_each(assert_typed);
    }
    tools_of(Host::new()).iter().for_each(|tool| assert_typed(&tool["inputSchema"]));
}
