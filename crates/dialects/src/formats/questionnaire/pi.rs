//! The rules of pi's tool. Its error texts are part of its reply, so they are kept to the byte.

use askpanel_core::Report;
use askpanel_core::json::{Node, Object, object};
use serde_json::Value;

const RULES: [(&str, &str); 8] = [
    ("no_questions", "Error: At least one question is required"),
    ("too_many_questions", "Error: At most 4 questions are allowed per invocation"),
    ("duplicate_question", "Error: Question text must be unique within an invocation"),
    ("empty_options", "Error: Each question requires at least 2 options"),
    ("invalid_label", "Error: Option label must not be empty"),
    ("reserved_label", "Error: Option label is reserved (Other, Type something., Next)"),
    ("duplicate_option_label", "Error: Option labels must be unique within a question"),
    ("preview_on_multiselect", "Error: preview is only supported on single-select questions"),
];
const RESERVED: [&str; 3] = ["Other", "Type something.", "Next"];
const MOST: usize = 4;

/// A broken rule is the one error. Whatever else is wrong goes into the log.
pub(super) fn check(root: Node) -> Result<(), Report> {
    if let Some((code, path)) = broken_rule(root.value) {
        let text = RULES.iter().find(|(known, _)| *known == code).map_or("", |(_, text)| text);
        return Err(Report::error(&format!("/questions{path}"), text));
    }
    for question in objects(&root, "questions") {
        check_length(question.require("header", "\"Database\""), 16);
        let Some(options) = question.require("options", "[…]") else { continue };
        if let Some(count) = options.value.as_array().map(Vec::len).filter(|count| *count > MOST) {
            options.error(&format!("pi takes at most {MOST} options, and these are {count}"));
            continue;
        }
        for option in objects(&question.node, "options") {
            check_length(option.get("label"), 60);
            option.require("description", "\"What it means\"");
        }
    }
    Ok(())
}

/// The objects in the list under a key. Anything else there is left for the reader to report.
fn objects<'a>(owner: &Node<'a>, key: &str) -> Vec<Object<'a>> {
    let list = Node { value: &owner.value[key], path: format!("{}/{key}", owner.path), log: owner.log };
    let items = list.value.is_array().then(|| list.items()).flatten().into_iter().flatten();
    items.filter(|item| item.value.is_object()).filter_map(Node::object).collect()
}

/// The first rule that fails, and where.
fn broken_rule(request: &Value) -> Option<(&'static str, String)> {
    let questions = request["questions"].as_array()?;
    let text =
        |list: &'_ [Value], at: usize, key: &str| list[at][key].as_str().map(|text| text.trim().to_owned());
    let repeats = |list: &[Value], at: usize, key: &str| {
        text(list, at, key).is_some()
            && (0..at).any(|earlier| text(list, earlier, key) == text(list, at, key))
    };
    if !(1..=MOST).contains(&questions.len()) {
        return Some((
            if questions.is_empty() { "no_questions" } else { "too_many_questions" },
            String::new(),
        ));
    }
    if let Some(at) = (0..questions.len()).find(|&at| repeats(questions, at, "question")) {
        return Some(("duplicate_question", format!("/{at}/question")));
    }
    questions.iter().enumerate().find_map(|(at, question)| {
        let options = question["options"].as_array().filter(|options| options.len() <= MOST)?;
        let of_label = |option: usize| match text(options, option, "label")?.as_str() {
            "" => Some("invalid_label"),
            label if RESERVED.contains(&label) => Some("reserved_label"),
            _ => repeats(options, option, "label").then_some("duplicate_option_label"),
        };
        let has_preview = options
            .iter()
            .any(|option| option["preview"].as_str().is_some_and(|preview| !preview.is_empty()));
        let code =
            (options.len() < 2).then_some("empty_options").or_else(|| (0..options.len()).find_map(of_label));
        let code =
            code.or((has_preview && question["multiSelect"] == true).then_some("preview_on_multiselect"))?;
        Some((code, format!("/{at}/options")))
    })
}

fn check_length(node: Option<Node>, most: usize) {
    let Some(node) = node else { return };
    let text = node.value.as_str().unwrap_or_default();
    if text.len() > most && has_more_graphemes(text, most) {
        node.error(&format!("pi takes at most {most} characters here; shorten it"));
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn has_more_graphemes(text: &str, most: usize) -> bool {
    unicode_segmentation::UnicodeSegmentation::graphemes(text, true).nth(most).is_some()
}

/// The browser has the tables, which would add 10 kB to every panel.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn has_more_graphemes(text: &str, most: usize) -> bool {
    use wasm_bindgen::prelude::*;
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = Intl)]
        type Segmenter;
        #[wasm_bindgen(constructor, js_namespace = Intl)]
        fn new() -> Segmenter;
        #[wasm_bindgen(method)]
        fn segment(this: &Segmenter, text: &str) -> JsValue;
        #[wasm_bindgen(js_namespace = Array, js_name = from)]
        fn collect(segments: JsValue) -> Vec<JsValue>;
    }
    collect(Segmenter::new().segment(text)).len() > most
}

pub(crate) fn refusal(report: &Report) -> Option<Value> {
    let (code, text) =
        RULES.iter().find(|(_, text)| report.errors.iter().any(|error| error.message == *text))?;
    Some(result(text, Vec::new(), Some(code)))
}

pub(super) fn result(text: &str, answers: Vec<Value>, error: Option<&str>) -> Value {
    let content = object(vec![("type", "text".into()), ("text", text.into())]);
    let is_cancelled = answers.is_empty();
    let details = object(vec![
        ("answers", Value::Array(answers)),
        ("cancelled", is_cancelled.into()),
        ("error", error.into()),
    ]);
    object(vec![("content", Value::Array(vec![content])), ("details", details)])
}
