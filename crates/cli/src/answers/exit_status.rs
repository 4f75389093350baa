//! What `--exit-status` counts as an approval.

use askpanel_core::call::Call;
use askpanel_core::kinds::Kind;
use askpanel_core::{Answer, Ask, AskSet, Ending, Status};
use askpanel_system::Failure;

use crate::arguments::AskFlags;

/// Fails if `--exit-status` was given and the answers are not an approval.
pub fn check_approval(flags: &AskFlags, set: &AskSet, answers: &[Answer]) -> Result<(), Failure> {
    if flags.exit_status && !is_approved(set, answers) { Err(Failure::NotApproved) } else { Ok(()) }
}

/// An unanswered confirm is not a yes, even if it is optional. Hidden asks do not count.
fn is_approved(set: &AskSet, answers: &[Answer]) -> bool {
    if !set.calls().is_empty() {
        let is_allowed =
            |call: &Call| call.verdict_in(set, answers).is_some_and(|verdict| verdict.kind.approves());
        return set.calls().iter().all(is_allowed);
    }
    let is_satisfied = |ask: &Ask| {
        let answer =
            answers.iter().find(|answer| answer.id() == ask.id && answer.status() == Status::Answered);
        if answers.iter().any(|answer| answer.id() == ask.id && answer.is_hidden()) {
            true
        } else if matches!(ask.kind, Kind::Confirm(_)) {
            answer.is_some_and(|answer| *answer.value() == true)
        } else if matches!(ask.kind, Kind::CodeDiff(_)) {
            answer.is_some_and(|answer| {
                answer.value()["rejected"][0].is_null() && answer.as_value()["meta"]["edits"].is_null()
            })
        } else if matches!(ask.kind, Kind::Document(_)) {
            answer.is_some_and(|answer| answer.value()["approved"] == true)
        } else {
            answer.is_some() || !ask.required
        }
    };
    // A dialog whose fields are all optional can still be declined or dismissed.
    let is_dismissed = set.capabilities().reply_on_dismissal
        && answers.iter().all(|answer| answer.value().is_null() && answer.ending() != Some(Ending::Empty));
    !is_dismissed && set.asks().iter().all(is_satisfied)
}
