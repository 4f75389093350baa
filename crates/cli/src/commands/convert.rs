use std::path::PathBuf;

use askpanel_core::read_answers;
use askpanel_system::{Failure, input, output};

use crate::answers::Reply;
use crate::arguments::{RequestFile, check_one_stdin};

/// Print the AskSet that a request becomes, or with answers the reply
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel convert questions.json --answers answers.json")]
pub struct Arguments {
    #[command(flatten)]
    file: RequestFile,
    /// Answers to that AskSet: a list, or the {token, answers} that a panel copies
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
}

pub fn run(Arguments { file, answers }: Arguments) -> Result<(), Failure> {
    check_one_stdin(&file.file, answers.as_deref())?;
    let Some(request) = file.read()? else { return Ok(()) };
    let Some(path) = answers else { return output::json(request.set.as_value()) };
    let answers = input::read_json(&path)?.and_then(|answers| read_answers(&request.set, &answers));
    Reply::new(&request, &answers.map_err(|report| Failure::Invalid(input::name(&path), report))?).print()
}
