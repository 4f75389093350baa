use super::asking::Asking;
use crate::failure::Failure;
use crate::input::{self, Source};
use crate::reply::Reply;

/// Ask the questions, and print the reply
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel ask questions.json --timeout 600 > answers.json")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    asking: Asking,
}

pub fn run(Arguments { source, asking }: Arguments) -> Result<(), Failure> {
    let Some(request) = source.read()? else {
        // Whatever should have written the questions may have failed, and that is no approval.
        let is_doubtful = asking.exit_status && source.dialect.is_none();
        return if is_doubtful { Err(Failure::NotApproved) } else { Ok(()) };
    };
    let outcome = asking.ask(&request, input::name(&source.file), Reply::new)?;
    outcome.print()?;
    asking.judge(&request, &outcome)
}
