use std::path::PathBuf;

use askpanel_core::read_answers;

use crate::failure::Failure;
use crate::input::{self, Source};
use crate::output;
use crate::reply::Reply;

/// Print the AskSet that a request becomes, or with answers the reply
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel convert questions.json --answers answers.json")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Answers to that AskSet: a list, or the {token, answers} that a panel copies
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
}

pub fn run(Arguments { source, answers }: Arguments) -> Result<(), Failure> {
    input::check_one_stdin(&source.file, answers.as_deref())?;
    let Some(request) = source.read()? else { return Ok(()) };
    let Some(path) = answers else { return output::json(request.set.as_value()) };
    let answers = input::json(&path)?.and_then(|answers| read_answers(&request.set, &answers));
    Reply::new(&request, &answers.map_err(|report| Failure::Invalid(input::name(&path), report))?).print()
}
