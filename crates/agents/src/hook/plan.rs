//! Reviews a plan, whichever agent it is from.

use std::fs;
use std::path::Path;

use askpanel_core::Status;
use askpanel_core::kinds::WorkMode;
use askpanel_git::project_around;
use askpanel_reviews::{History, Project, Replies, document_request, summarize};
use askpanel_system::Failure;
use serde_json::Value;

use super::session::Session;
use super::text;
use super::text_file::read_text;

pub(super) enum PlanVerdict {
    Approved(Approval),
    /// With what the model is to be told.
    SentBack(String),
}

pub(super) struct Approval {
    /// The plan, if the person has changed it.
    pub(super) edited: Option<String>,
    /// Their comments as a list, or nothing.
    pub(super) comments: String,
    pub(super) mode: Option<WorkMode>,
}

impl Approval {
    /// Returns the plan with the person's edits and comments, for an agent that takes no other words with an approval.
    /// It is `None` if there are none.
    pub(super) fn amended(&self, plan: &str) -> Option<String> {
        if self.comments.is_empty() {
            return self.edited.clone();
        }
        let plan = self.edited.as_deref().unwrap_or(plan).trim_end();
        Some(format!("{plan}\n\n## The person's comments, given with their approval\n\n{}\n", self.comments))
    }
}

/// `name` is the same for each version of a plan. `modes` are the ways in which the agent can be told to go on.
pub(super) fn review(
    plan: &str,
    name: Option<&str>,
    modes: &[WorkMode],
    session: &Session,
) -> Result<PlanVerdict, Failure> {
    let project = Project { base: session.folder.clone(), roots: vec![project_around(&session.folder)] };
    let history = name.and_then(History::of_document);
    let request = document_request(plan, Some(&project)).and_then(|mut request| {
        if !modes.is_empty() {
            request.add_to_review(|spec| spec["modes"] = modes.iter().map(|mode| mode.as_str()).collect());
        }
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
        let edited = answer.value()["edited"].as_str().map(str::to_owned);
        let mode = WorkMode::from_word(text(&answer.value()["mode"]));
        return Ok(PlanVerdict::Approved(Approval { edited, comments: remarks.join("\n"), mode }));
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
    Ok(PlanVerdict::SentBack(remarks.join("\n")))
}

/// Reviews a plan that its agent will read from a file. What the person adds to their approval is written there.
///
/// Returns what the model is to be told, if it may not go on.
pub(super) fn review_file(path: &Path, session: &Session) -> Result<Option<String>, Failure> {
    let plan =
        read_text(path)?.ok_or_else(|| Failure::Other(format!("there is no plan at {}", path.display())))?;
    let approval = match review(&plan, path.to_str(), &[], session)? {
        PlanVerdict::Approved(approval) => approval,
        PlanVerdict::SentBack(reason) => return Ok(Some(reason)),
    };
    let is_unchanged = read_text(path).is_ok_and(|now| now.as_ref() == Some(&plan));
    if is_unchanged && approval.amended(&plan).is_none_or(|amended| fs::write(path, amended).is_ok()) {
        return Ok(None);
    }
    session.mark_not_applied("The plan's file changed during your review, or could not be written. The model has been told to present it again.".to_owned());
    let approved = approval.amended(&plan).unwrap_or(plan);
    Ok(Some(format!(
        "The plan's file is not what the person approved. Make it so, and present it again. They approved:\n{approved}"
    )))
}

fn describe(comment: &Value) -> String {
    let (words, lines) = (text(&comment["text"]), &comment["lines"]);
    match &comment["quote"] {
        quote if quote == "" => format!("- On the whole: {words}"),
        quote => {
            let which = comment["occurrence"].as_u64().map(|number| format!(" (match {number} there)"));
            format!("- Lines {}-{}, {quote}{}: {words}", lines[0], lines[1], which.unwrap_or_default())
        }
    }
}
