//! The Agent Client Protocol's `session/request_permission`, or its params, in versions 1 and 2. The reply is its result.

use askpanel_core::call::Verdict;
use askpanel_core::call::VerdictKind::{Allow, Cancel, Deny};
use askpanel_core::json::{Ids, Node};
use askpanel_core::permission::ChangedFile;
use askpanel_diff::{hunks_between, reveal};
use serde_json::Value;

use super::pending::{CAPABILITIES, Decision, PendingCall, PendingCalls, verdict};
use super::written::{self, Written, json_of};
use crate::build::non_blank;
use crate::format::{Format, Syntax};

const METHOD: &str = "session/request_permission";
/// In the order in which they are offered, so that the first yes is the one that grants least.
const KINDS: [&str; 4] = ["allow_once", "allow_always", "reject_once", "reject_always"];
const MAX_OPTIONS: usize = 20;

pub(crate) const FORMAT: Format = Format {
    capabilities: CAPABILITIES,
    is_approval: true,
    syntax: Syntax::Json {
        looks_like: |request| request["method"] == METHOD || request["options"][0].get("optionId").is_some(),
        convert: |request, reading| {
            PendingCalls::converted(PendingCalls::convert(&request, reading, read, write))
        },
    },
};

fn read(root: &Written) -> Option<Vec<PendingCall>> {
    let inner = root.get("params");
    let params = inner.as_ref().unwrap_or(root);
    let (request, subject) = (params.value(), &params.value()["subject"]);
    let tool_call = params.get("toolCall").or_else(|| params.get("subject")?.get("toolCall"));
    let told = tool_call.as_ref().map_or(&Value::Null, Written::value);
    let Some(title) =
        non_blank(&request["title"]).or(non_blank(&told["title"])).or(non_blank(&told["toolCallId"]))
    else {
        params.node.error("expected a \"toolCall\" or a \"title\"");
        return None;
    };
    let content = || told["content"].as_array().into_iter().flatten();
    let texts = [&request["description"]]
        .into_iter()
        .chain(content().map(|part| &part["content"]["text"]))
        .filter_map(non_blank);
    let mut call = PendingCall::new(None, title, Some(&Vec::from_iter(texts).join("\n")));
    if let Some(input) = tool_call.as_ref().and_then(|call| call.get("rawInput")) {
        call = call.with_input(&input, None)?;
    }
    call.question = Some(title.to_owned());
    call.subject.command = non_blank(&subject["command"]).map(str::to_owned);
    call.subject.folder = non_blank(&subject["cwd"]).map(str::to_owned);
    call.subject.files = content().filter(|part| part["type"] == "diff").map(changed_file).collect();
    call.verdicts = read_options(
        &params.require("options", r#"[{"optionId": "yes", "name": "Allow", "kind": "allow_once"}]"#)?.node,
    );
    Some(vec![call])
}

fn changed_file(diff: &Value) -> ChangedFile {
    let text = |key: &str| diff[key].as_str().unwrap_or_default();
    let (path, before, after) = match non_blank(&diff["path"]) {
        Some(path) => (path, text("oldText"), text("newText").to_owned()),
        // What is allowed must be seen, in whatever form it comes.
        None => ("diff", "", format!("{diff:#}")),
    };
    let hunks = hunks_between(before, &after).into_iter().map(|(_, hunk)| hunk).collect();
    ChangedFile { path: path.to_owned(), note: None, hunks }
}

/// Without a way to refuse, there is one to cancel.
fn read_options(list: &Node) -> Vec<Verdict> {
    let mut ids = Ids::default();
    let mut options = Vec::new();
    for option in list.list("options", 1, MAX_OPTIONS).into_iter().filter_map(Node::object) {
        let id = option.require("optionId", "\"yes\"").and_then(|id| ids.claim_text(id, "id"));
        let name = option.require("name", "\"Allow\"").and_then(|name| name.filled_str());
        let rank = option.require("kind", "\"allow_once\"").and_then(|kind| kind.word(&KINDS, Node::error));
        options.extend(rank.zip(id.zip(name)));
    }
    options.sort_by_key(|(rank, _)| *rank);
    let to_verdict = |(rank, (id, name)): (usize, (&str, &str))| Verdict {
        value: format!("option:{id}").into(),
        name: Some(reveal(name)),
        ..verdict(if rank < 2 { Allow } else { Deny }, false)
    };
    let mut verdicts = Vec::from_iter(options.into_iter().map(to_verdict));
    verdicts.extend(verdicts.iter().all(|verdict| verdict.kind == Allow).then(|| verdict(Cancel, false)));
    verdicts
}

fn write(decisions: &[Decision]) -> String {
    let id = decisions[0].verdict.and_then(|verdict| verdict.value.as_str()?.strip_prefix("option:"));
    let outcome = [
        ("outcome", json_of(if id.is_some() { "selected" } else { "cancelled" })),
        ("optionId", json_of(id)),
    ];
    written::object([("outcome", Some(written::object(outcome)))])
}
