use super::asking::Asking;
use crate::failure::Failure;
use crate::input::{self, Source};
use crate::output;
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
    let request = match source.read() {
        Ok(Some(request)) => request,
        Ok(None) if asking.exit_status && source.dialect.is_none() => return Err(Failure::NotApproved),
        Err(empty @ Failure::Empty(_)) if asking.exit_status => {
            output::failure(&empty);
            return Err(Failure::NotApproved);
        }
        nothing => return nothing.map(drop),
    };
    let outcome = asking.ask(&request, input::name(&source.file), Reply::new, false)?;
    outcome.print()?;
    asking.judge(&request, &outcome)
}
