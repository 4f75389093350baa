use std::path::{Path, PathBuf};

use askpanel_core::{Report, validate_answers};
use askpanel_dialects::validate_strictly;
use askpanel_system::{Failure, input, output};
use serde_json::json;

use crate::arguments::check_one_stdin;

/// Check a set of questions, or answers to it, and list every problem
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel validate questions.json --answers answers.json")]
pub struct Arguments {
    /// An AskSet as JSON, or - for stdin
    file: PathBuf,
    /// Check these answers too: a list, or the {token, answers} that a panel copies
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Print {ok, errors, warnings}, each entry with a JSON Pointer and a message
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { file, answers, json }: Arguments) -> Result<(), Failure> {
    check_one_stdin(&file, answers.as_deref())?;
    let reports = check(&file, answers.as_deref())?;
    let is_ok = reports.iter().all(|(_, report)| report.is_ok());
    if json {
        let mut all = Report::default();
        for (_, report) in reports {
            all.errors.extend(report.errors);
            all.warnings.extend(report.warnings);
        }
        output::json(&json!(all))?;
    } else {
        for (source, report) in reports {
            output::problems(&source, &report);
            output::result(&format!("{source}: {}\n", if report.is_ok() { "valid" } else { "invalid" }))?;
        }
    }
    if is_ok { Ok(()) } else { Err(Failure::InvalidAndReported) }
}

/// Returns the name and the report of each input. Answers are not checked if the AskSet is invalid.
fn check(file: &Path, answers: Option<&Path>) -> Result<Vec<(String, Report)>, Failure> {
    let set = match validate_strictly(&input::read_bytes(file)?) {
        Ok(set) => set,
        Err(report) => return Ok(vec![(input::name(file), report)]),
    };
    let mut reports = vec![(input::name(file), Report::of_warnings(set.warnings()))];
    if let Some(path) = answers {
        let report =
            input::read_json(path)?.map_or_else(|report| report, |answers| validate_answers(&set, &answers));
        reports.push((input::name(path), report));
    }
    Ok(reports)
}
