//! Reviews the plan in a call of `ExitPlanMode`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::thread;
use std::time::Duration;

use askpanel_core::Status;
use askpanel_git::project_around;
use askpanel_reviews::{History, Project, Replies, document_request, summarize};
use askpanel_system::Failure;
use serde_json::Value;

use super::verdict::Verdict;
use crate::hook::session::Session;

const TRANSCRIPT_TRIES: usize = 20;
const RETRY_DELAY: Duration = Duration::from_millis(50);

/// Returns whether an edit is to the plan's own file. Only the transcript names that file.
pub(super) fn is_edit_of_plan_file(event: &Value) -> bool {
    let plan_file = || {
        let lines = BufReader::new(File::open(event["transcript_path"].as_str()?).ok()?)
            .lines()
            .map_while(Result::ok);
        let notes = lines
            .filter(|line| line.contains("planFilePath"))
            .filter_map(|line| serde_json::from_str::<Value>(&line).ok());
        notes.filter_map(|note| note["attachment"]["planFilePath"].as_str().map(str::to_owned)).last()
    };
    if event["permission_mode"] != "plan" {
        return false;
    }
    // Claude Code writes the transcript slightly after it calls the hook.
    let found = (0..TRANSCRIPT_TRIES).find_map(|_| {
        plan_file().or_else(|| {
            thread::sleep(RETRY_DELAY);
            None
        })
    });
    found.is_some_and(|path| event["tool_input"]["file_path"] == path)
}

pub(super) fn review(input: &Value, session: &Session) -> Result<Verdict, Failure> {
    let plan = input["plan"].as_str().unwrap_or_default();
    let project = Project { base: session.folder.clone(), roots: vec![project_around(&session.folder)] };
    let history = input["planFilePath"].as_str().and_then(History::of_document);
    let request = document_request(plan, Some(&project)).and_then(|mut request| {
        history
            .iter()
            .try_for_each(|history| history.recall(&mut request, &Replies::default()))
            .map(|()| request)
    });
    let (request, answers) = session.ask(request)?;
    let Some(answer) = answers.first() else {
        return Err(Failure::Other("the plan got no answer".to_owned()));
    };
    history.into_iter().for_each(|history| history.record_now(&request.set, answer));
    let summary = summarize(&request.set, answer);
    let mut remarks: Vec<String> =
        summary["comments"].as_array().into_iter().flatten().map(describe).collect();
    remarks.extend(answer.note().map(|note| format!("- {note}")));

    if summary["approved"] == true {
        let mut input = input.clone();
        input["plan"] = answer.value().get("edited").unwrap_or(&input["plan"]).clone();
        let note_for_model = if remarks.is_empty() {
            String::new()
        } else {
            format!("The person approved the plan, with these comments:\n{}", remarks.join("\n"))
        };
        return Ok(Verdict::Allow { input, note_for_model });
    }
    let opening = match answer.status() {
        Status::Answered => "The person asks for changes to the plan. Revise it, and present it again.",
        _ => "The person declined the plan. Ask what they want before you go on.",
    };
    remarks.extend(
        summary["edits"]
            .as_str()
            .map(|edits| format!("They edited it, and the lines above are those of their version:\n{edits}")),
    );
    remarks.insert(0, opening.to_owned());
    Ok(Verdict::Deny(remarks.join("\n")))
}

fn describe(comment: &Value) -> String {
    let (text, lines) = (comment["text"].as_str().unwrap_or_default(), &comment["lines"]);
    match &comment["quote"] {
        quote if quote == "" => format!("- On the whole: {text}"),
        quote => {
            let which = comment["occurrence"].as_u64().map(|number| format!(" (match {number} there)"));
            format!("- Lines {}-{}, {quote}{}: {text}", lines[0], lines[1], which.unwrap_or_default())
        }
    }
}
