use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use askpanel_core::json::parse_bytes;
use askpanel_git::{Changes, Repository, Scope};
use askpanel_reviews::{History, Replies};
use askpanel_server::Receipt;
use askpanel_system::{Failure, input, output};
use serde_json::json;

use crate::answers::{Reply, check_approval, collect_answers};
use crate::arguments::AskFlags;

/// Review changes in git, and print those that were accepted as a patch
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel review --stage -- src")]
pub struct Arguments {
    /// A commit, or a range such as main..HEAD [default: what is not staged, with untracked files]
    #[arg(group = "scope")]
    rev: Option<String>,
    /// Review what is staged
    #[arg(long, group = "scope", conflicts_with = "stage")]
    staged: bool,
    /// Review all that differs from HEAD, staged or not, with untracked files
    #[arg(long, group = "scope", conflicts_with = "stage")]
    all: bool,
    /// Review a pull request, read through gh. Nothing is posted
    #[arg(long, value_name = "N", group = "scope", conflicts_with_all = ["stage", "paths"])]
    pr: Option<u64>,
    /// Stage what was accepted. The work tree is never touched
    #[arg(long)]
    stage: bool,
    /// Replies to the last review's comments, as [{"id": "c1", "text": "Done"}]; - is stdin
    #[arg(long, value_name = "FILE")]
    replies: Option<PathBuf>,
    /// Print {patch, comments, answers}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: AskFlags,
    /// Only these files or folders
    #[arg(last = true, value_name = "PATH")]
    paths: Vec<OsString>,
}

fn read_replies(file: &Path) -> Result<Replies, Failure> {
    let replies = parse_bytes(&input::read_bytes(file)?).and_then(|replies| Replies::read(&replies));
    replies.map_err(|report| Failure::Invalid(input::name(file), report))
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { rev, staged, all, pr, stage, replies, json, flags, paths } = arguments;
    let (scope, subject) = match (&rev, pr) {
        (Some(rev), _) => (Scope::Revision(rev), rev.clone()),
        (_, Some(number)) => (Scope::PullRequest(number), format!("pull request {number}")),
        _ if staged => (Scope::Staged, "the staged changes".to_owned()),
        _ => (if all { Scope::All } else { Scope::Unstaged }, "the work tree".to_owned()),
    };
    let replies = replies.as_deref().map(read_replies).transpose()?.unwrap_or_default();
    let repository = Repository::for_paths(Path::new("."), paths, rev.as_deref())?;
    rev.iter().filter(|_| stage).try_for_each(|rev| repository.check_stageable(rev))?;
    let index = stage.then(|| repository.staged_files()).transpose()?;
    let source = format!("the review of {subject}");
    let Changes { request, left_out, is_complete } = repository.changes(scope)?;
    let Some(mut request) = request else {
        output::warnings(&source, &left_out);
        output::message(&match scope {
            _ if !left_out.is_empty() => "There is nothing else to review.".to_owned(),
            Scope::Revision(_) | Scope::PullRequest(_) => format!("There is nothing to review in {subject}."),
            Scope::Staged => "There is nothing to review: nothing is staged there.".to_owned(),
            Scope::Unstaged | Scope::All => {
                "There is nothing to review: nothing has changed there.".to_owned()
            }
        });
        if json {
            output::json(&json!({ "patch": "", "comments": [], "answers": [] }))?;
        }
        return if flags.exit_status { Err(Failure::NotApproved) } else { Ok(()) };
    };
    output::warnings(&source, request.set.warnings());
    let series = pr.map(|number| number.to_string()).unwrap_or_default();
    let history = History::of_changes(repository.top(), &series, staged || repository.is_of_some_paths());
    let recalled = history.iter().try_for_each(|history| history.recall(&mut request, &replies));
    recalled.map_err(|report| Failure::Invalid("the replies".to_owned(), report))?;
    let mut outcome =
        collect_answers(&flags, &request, source, if json { Reply::review_json } else { Reply::new }, stage)?;
    history
        .into_iter()
        .zip(&outcome.answers)
        .for_each(|(history, answer)| history.record_now(&request.set, answer));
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
