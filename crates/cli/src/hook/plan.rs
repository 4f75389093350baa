//! A plan that an agent wants to carry out.

use askpanel_core::Status;
use serde_json::Value;

use super::person::Person;
use super::verdict::Verdict;
use crate::failure::Failure;
use crate::kept::versions;
use crate::reviews;

pub(super) fn review(input: &Value, person: &Person) -> Result<Verdict, Failure> {
    let plan = input["plan"].as_str().unwrap_or_default();
    let (request, answers) = person.ask(reviews::of_document(plan, input["planFilePath"].as_str()))?;
    let Some(answer) = answers.first() else {
        return Err(Failure::Other("the plan got no answer".to_owned()));
    };
    input["planFilePath"].as_str().into_iter().for_each(|name| versions::keep(name, plan));
    let brief = reviews::brief(&request.set, answer);
    let mut remarks: Vec<String> = brief["comments"].as_array().into_iter().flatten().map(in_words).collect();
    remarks.extend(answer.note().map(|note| format!("- {note}")));

    if brief["approved"] == true {
        let mut input = input.clone();
        input["plan"] = answer.value().get("edited").unwrap_or(&input["plan"]).clone();
        let news = if remarks.is_empty() {
            String::new()
        } else {
            format!("The person approved the plan, with these comments:\n{}", remarks.join("\n"))
        };
        return Ok(Verdict::Allow { input, news });
    }
    let opening = match answer.status() {
        Status::Answered => "The person asks for changes to the plan. Revise it, and present it again.",
        _ => "The person declined the plan. Ask what they want before you go on.",
    };
    remarks.extend(
        brief["edits"]
            .as_str()
            .map(|edits| format!("They edited it, and the lines above are those of their version:\n{edits}")),
    );
    remarks.insert(0, opening.to_owned());
    Ok(Verdict::Deny(remarks.join("\n")))
}

fn in_words(comment: &Value) -> String {
    let (text, lines) = (comment["text"].as_str().unwrap_or_default(), &comment["lines"]);
    match &comment["quote"] {
        quote if quote == "" => format!("- On the whole: {text}"),
        quote => format!("- Lines {}-{}, {quote}: {text}", lines[0], lines[1]),
    }
}
