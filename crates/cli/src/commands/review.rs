use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use serde_json::json;

use super::asking::Asking;
use crate::failure::Failure;
use crate::git::Repository;
use crate::output;
use crate::reply::Reply;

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
    asking: Asking,
    /// Only these files or folders
    #[arg(last = true, value_name = "PATH")]
    paths: Vec<OsString>,
}

pub fn run(Arguments { rev, stage, json, asking, paths }: Arguments) -> Result<(), Failure> {
    let repository = Repository::around(Path::new("."))?;
    rev.iter().filter(|_| stage).try_for_each(|rev| repository.check_stageable(rev))?;
    let index = stage.then(|| repository.staged_files()).transpose()?;
    let Some(request) = repository.review(rev.as_deref(), &paths)? else {
        output::message(&repository.why_nothing(rev.as_deref()));
        return if json {
            output::json(&json!({ "patch": "", "comments": [], "answers": [] }))
        } else {
            Ok(())
        };
    };
    let source = format!("the review of {}", rev.as_deref().unwrap_or("the work tree"));
    output::warnings(&source, request.set.warnings());
    let outcome = asking.ask(&request, source, if json { Reply::of_review } else { Reply::new })?;
    let patch = request.reply_bytes(&outcome.answers).unwrap_or_default();
    let staged = index.map(|index| repository.stage(&patch, &index));
    match staged {
        Some(Ok(())) if !json && io::stdout().is_terminal() => outcome.reply.print_remarks(),
        _ => outcome.print()?,
    }
    match staged {
        Some(Ok(())) if patch.is_empty() => output::message("Nothing was accepted, so nothing is staged."),
        Some(Ok(())) => output::message("Staged what was accepted."),
        Some(Err(reason)) => {
            let again = if outcome.is_kept { ", and `askpanel last` prints it again" } else { "" };
            let advice = "to stage its patch, give that to `git apply --cached` at the top of the repository";
            return Err(Failure::Other(format!(
                "nothing was staged: {reason}\nThe review is on stdout{again}; {advice}"
            )));
        }
        None => {}
    }
    asking.judge(&request, &outcome)
}
