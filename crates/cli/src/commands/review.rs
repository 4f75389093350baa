use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use askpanel_git::{Changes, Repository};
use askpanel_server::Receipt;
use askpanel_system::{Failure, output};
use serde_json::json;

use crate::answers::{Reply, check_approval, collect_answers};
use crate::arguments::AskFlags;

/// Review changes in git, and print those that were accepted as a patch
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel review --stage -- src")]
pub struct Arguments {
    /// A commit, or a range such as main..HEAD [default: what is not staged, with untracked files]
    rev: Option<String>,
    /// Stage what was accepted. The work tree is never touched
    #[arg(long)]
    stage: bool,
    /// Print {patch, comments, answers}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: AskFlags,
    /// Only these files or folders
    #[arg(last = true, value_name = "PATH")]
    paths: Vec<OsString>,
}

pub fn run(Arguments { rev, stage, json, flags, paths }: Arguments) -> Result<(), Failure> {
    let repository = Repository::for_paths(Path::new("."), paths, rev.as_deref())?;
    rev.iter().filter(|_| stage).try_for_each(|rev| repository.check_stageable(rev))?;
    let index = stage.then(|| repository.staged_files()).transpose()?;
    let source = format!("the review of {}", rev.as_deref().unwrap_or("the work tree"));
    let Changes { request, left_out, is_complete } = repository.changes(rev.as_deref())?;
    let Some(request) = request else {
        output::warnings(&source, &left_out);
        output::message(&match (rev, left_out.is_empty()) {
            (_, false) => "There is nothing else to review.".to_owned(),
            (Some(rev), true) => format!("There is nothing to review in {rev}."),
            (None, true) => "There is nothing to review: nothing has changed there.".to_owned(),
        });
        if json {
            output::json(&json!({ "patch": "", "comments": [], "answers": [] }))?;
        }
        return if flags.exit_status { Err(Failure::NotApproved) } else { Ok(()) };
    };
    output::warnings(&source, request.set.warnings());
    let mut outcome =
        collect_answers(&flags, &request, source, if json { Reply::review_json } else { Reply::new }, stage)?;
    let patch = request.reply_bytes(&outcome.answers).unwrap_or_default();
    let staged = index.map(|index| repository.stage(&patch, &index));
    let message = if patch.is_empty() {
        "Nothing was accepted, so nothing is staged."
    } else {
        "Staged what was accepted."
    };
    if let Some(round) = outcome.round.take() {
        round.finish(Some(match &staged {
            Some(Err(reason)) => Receipt::failed(format!(
                "Nothing was staged: {reason}. Run the review again, or give what `askpanel last` prints to `git apply --cached`."
            )),
            _ => Receipt::done(message),
        }));
    }
    match staged {
        Some(Ok(())) if !json && io::stdout().is_terminal() => outcome.reply.print_remarks(),
        _ => outcome.print()?,
    }
    match staged {
        Some(Ok(())) => output::message(message),
        Some(Err(reason)) => {
            let again = if outcome.is_saved { ", and `askpanel last` prints it again" } else { "" };
            let advice = "to stage its patch, give that to `git apply --cached` at the top of the repository";
            return Err(Failure::Other(format!(
                "nothing was staged: {reason}\nThe review is on stdout{again}; {advice}"
            )));
        }
        None => {}
    }
    // A review with files left out is no approval: a push after exit 0 would include changes that nobody saw.
    if flags.exit_status && !is_complete {
        return Err(Failure::NotApproved);
    }
    check_approval(&flags, &request.set, &outcome.answers)
}
