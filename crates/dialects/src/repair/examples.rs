//! Something to copy beside each error that is left.

use askpanel_core::Report;

/// By the names of the fields that take them.
const EXAMPLES: &[(&str, &str)] = &[
    ("id", r#""region""#),
    ("prompt question message", r#""Which region?""#),
    ("type", r#""ask_text""#),
    ("label header title", r#""Europe""#),
    ("options items rows", r#"[{"id": "eu", "label": "Europe"}, {"id": "us", "label": "America"}]"#),
    ("asks", r#"[{"id": "go", "type": "ask_confirm", "prompt": "Deploy?", "spec": {}}]"#),
    (
        "questions",
        r#"[{"question": "Which region?", "header": "Region", "options": [{"label": "Europe"}, {"label": "America"}]}]"#,
    ),
    ("accept", r#"["image/*"]"#),
    ("spec meta labels", "{}"),
    ("required multiple multiSelect multiline integer time allowCustom custom isSecret secret", "true"),
    ("min max step minLen maxLen maxBytes", "5"),
    ("help description placeholder unit affirm deny consequence before after path", r#""some text""#),
];

/// A vague refusal sends a model into a loop of retries, so each error gets something to copy.
pub(crate) fn add_examples(mut report: Report) -> Report {
    for error in &mut report.errors {
        let key = error.path.rsplit('/').find(|part| part.parse::<usize>().is_err()).unwrap_or_default();
        let example = EXAMPLES.iter().find(|(keys, _)| keys.split(' ').any(|known| known == key));
        // In an MCP form, "required" is a list.
        let needs_one = !error.path.starts_with("/requestedSchema/required")
            && error.message.starts_with("expected")
            && !error.message.contains("such as");
        if let Some((_, example)) = example.filter(|_| needs_one) {
            error.message += &format!("; for example, \"{key}\": {example}");
        }
    }
    report
}
