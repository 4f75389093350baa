//! The interrupts of LangChain's human-in-the-loop middleware, as Python or as JavaScript spells them.
//!
//! The request is an interrupt's value, an interrupt, a list of them, or a result that has `__interrupt__`. The reply
//! is what the graph resumes with: by interrupt id, where there are ids.

use askpanel_core::call::VerdictKind::{Allow, Deny, Respond, Send};
use askpanel_core::json::{Ids, as_text, object};
use serde_json::Value;

use super::pending::{CAPABILITIES, Decision, PendingCall, PendingCalls, verdict};
use super::written::{self, Written, json_of};
use crate::format::{Format, Syntax};
use crate::schema::flatten::merged;
use crate::schema::with_definitions;

const DECISIONS: [&str; 4] = ["approve", "edit", "reject", "respond"];

pub(crate) const FORMAT: Format = Format {
    capabilities: CAPABILITIES,
    is_approval: true,
    syntax: Syntax::Json {
        looks_like,
        convert: |request, reading| {
            PendingCalls::converted(PendingCalls::convert(&request, reading, read, write))
        },
    },
};

/// The names that Python and JavaScript spell differently.
struct Spelling {
    requests: &'static str,
    configs: &'static str,
    name: &'static str,
    allowed: &'static str,
    schema: &'static str,
    edited: &'static str,
}

const SPELLINGS: [Spelling; 2] = [
    Spelling {
        requests: "action_requests",
        configs: "review_configs",
        name: "action_name",
        allowed: "allowed_decisions",
        schema: "args_schema",
        edited: "edited_action",
    },
    Spelling {
        requests: "actionRequests",
        configs: "reviewConfigs",
        name: "actionName",
        allowed: "allowedDecisions",
        schema: "argsSchema",
        edited: "editedAction",
    },
];

fn looks_like(request: &Value) -> bool {
    let interrupt = request.get(0).unwrap_or(request);
    let value = interrupt.get("value").unwrap_or(interrupt);
    request.get("__interrupt__").is_some() || value["type"] == "tool_approval" || spelling_of(value).is_some()
}

fn spelling_of(value: &Value) -> Option<&'static Spelling> {
    SPELLINGS.iter().find(|spelling| value.get(spelling.requests).is_some())
}

fn read(root: &Written) -> Option<Vec<PendingCall>> {
    let listed = root.get("__interrupt__");
    let (root, mut calls) = (listed.as_ref().unwrap_or(root), Vec::new());
    if !root.value().is_array() {
        return read_interrupt(root, &mut calls).map(|()| calls);
    }
    let (interrupts, mut ids) = (root.calls()?, Ids::default());
    for interrupt in &interrupts {
        (interrupts.len() == 1 || ids.claim(&interrupt.node.clone().object()?).is_some()).then_some(())?;
        read_interrupt(interrupt, &mut calls)?;
    }
    Some(calls)
}

/// Each call's context is `{interrupt, isBatched, edited, canApprove}`.
fn read_interrupt(interrupt: &Written, calls: &mut Vec<PendingCall>) -> Option<()> {
    let inner = interrupt.get("value");
    let value = inner.as_ref().unwrap_or(interrupt);
    let schema = interrupt
        .value()
        .get("response_schema")
        .or(interrupt.value().get("responseSchema"))
        .filter(|schema| schema.is_object());
    let first = calls.len();
    match (spelling_of(value.value()), schema) {
        (Some(spelling), _) => {
            let configs = value
                .require(
                    spelling.configs,
                    r#"[{"action_name": "deploy", "allowed_decisions": ["approve"]}]"#,
                )?
                .items();
            for action in value.get(spelling.requests)?.calls()? {
                let config =
                    configs.iter().find(|config| config.value()[spelling.name] == action.value()["name"]);
                config.is_none().then(|| {
                    action
                        .node
                        .error(&format!("no item of \"{}\" names this tool; add one", spelling.configs))
                });
                let allowed = config?.require(spelling.allowed, r#"["approve", "reject"]"#)?.node.list(
                    "decisions",
                    1,
                    usize::MAX,
                );
                let allowed =
                    allowed.iter().filter_map(|word| word.word(&DECISIONS, askpanel_core::json::Node::warn));
                let allowed = Vec::from_iter(allowed.map(|at| DECISIONS[at]));
                let mut call =
                    read_call(calls.len() + 1, &action, &allowed, config?.value()[spelling.schema].clone())?;
                (call.context["isBatched"], call.context["edited"]) = (true.into(), spelling.edited.into());
                calls.push(call);
            }
        }
        (None, Some(schema)) if value.value()["type"] == "tool_approval" => {
            let (allowed, arguments) = decisions_in(schema);
            calls.push(read_call(calls.len() + 1, value, &allowed, arguments)?);
        }
        // A graph's own interrupt, which says what it wants.
        (None, Some(schema)) => {
            let mut call = PendingCall::new(Some(calls.len() + 1), "interrupt", None).with_form(schema);
            (call.question, call.verdicts) = (
                inner.as_ref().map(|inner| as_text(inner.value())).filter(|text| !text.is_empty()),
                vec![verdict(Send, false)],
            );
            calls.push(call);
        }
        (None, None) => {
            interrupt.node.error(
                "expected an interrupt with \"action_requests\", or a whole one with its \"response_schema\"",
            );
            return None;
        }
    }
    let id = &interrupt.value()["id"];
    calls[first..].iter_mut().for_each(|call| call.context["interrupt"] = id.clone());
    Some(())
}

/// The decisions that the response schema of one call allows, and the schema of its arguments.
fn decisions_in(root: &Value) -> (Vec<&'static str>, Value) {
    let branches = root["oneOf"]
        .as_array()
        .or(root["anyOf"].as_array())
        .map_or(std::slice::from_ref(root), Vec::as_slice);
    let member = |schema: &Value, name: &str| merged(&merged(schema, root)?["properties"][name], root);
    let (mut allowed, mut arguments) = (Vec::new(), Value::Null);
    for branch in branches {
        let kind = member(branch, "type").unwrap_or_default();
        allowed.extend(DECISIONS.into_iter().find(|word| kind["const"] == *word || kind["enum"][0] == *word));
        if let Some(schema) = member(branch, "edited_action").and_then(|action| member(&action, "args")) {
            arguments = with_definitions(schema, root);
        }
    }
    (allowed, arguments)
}

fn read_call(number: usize, action: &Written, allowed: &[&str], schema: Value) -> Option<PendingCall> {
    let (name, arguments) =
        (action.name("name", "\"deploy\"")?, action.require("args", r#"{"region": "eu"}"#)?);
    // The default description ends with the call once more.
    let description = action.value()["description"]
        .as_str()
        .and_then(|text| text.split(&format!("\n\nTool: {name}\nArgs: ")).next());
    let allows = |word| allowed.contains(&word);
    let mut call = PendingCall::new(Some(number), name, description)
        .with_input(&arguments, allows("edit").then_some(schema))?;
    let offers = [
        (Allow, allows("approve") || allows("edit")),
        (Deny, allows("reject")),
        (Respond, allows("respond")),
    ];
    call.verdicts = offers
        .into_iter()
        .filter(|(_, is_offered)| *is_offered)
        .map(|(kind, _)| verdict(kind, kind != Allow))
        .collect();
    if call.verdicts.is_empty() {
        action.node.error(&format!(
            "it allows no decision that askpanel knows; allow one of {}",
            DECISIONS.join(", ")
        ));
        return None;
    }
    Some(call.with_context(object(vec![
        ("canApprove", allows("approve").into()),
        ("edited", "edited_action".into()),
    ])))
}

/// Null if the person declined a call that cannot be rejected.
fn write(decisions: &[Decision]) -> String {
    let mut resumes = Vec::new();
    for of_one in
        decisions.chunk_by(|one, next| one.call.context["interrupt"] == next.call.context["interrupt"])
    {
        let Some(mut all) = of_one.iter().map(write_decision).collect::<Option<Vec<_>>>() else {
            return "null".to_owned();
        };
        let context = &of_one[0].call.context;
        let resume = match context["isBatched"] == true {
            true => written::object([("decisions", Some(written::list(all)))]),
            false => all.swap_remove(0),
        };
        let Some(id) = context["interrupt"].as_str() else { return resume };
        resumes.push((id, Some(resume)));
    }
    written::object(resumes)
}

fn write_decision(decision: &Decision) -> Option<String> {
    let (call, context) = (decision.call, &decision.call.context);
    let can_reject = call.verdicts.iter().any(|verdict| verdict.kind == Deny);
    let (word, detail) = match decision.kind().or(can_reject.then_some(Deny))? {
        Send => return Some(decision.input.clone()),
        Allow if context["canApprove"] == true && !decision.is_edited => ("approve", None),
        Allow => {
            let action = written::object([
                ("name", json_of(call.subject.tool.as_str())),
                ("args", Some(decision.input.clone())),
            ]);
            ("edit", Some((context["edited"].as_str()?, Some(action))))
        }
        kind => {
            (if kind == Respond { "respond" } else { "reject" }, Some(("message", json_of(decision.note))))
        }
    };
    Some(written::object([("type", json_of(word))].into_iter().chain(detail)))
}
