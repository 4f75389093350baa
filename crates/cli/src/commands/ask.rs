use askpanel_system::{Failure, input, output};

use crate::answers::{Reply, check_approval, collect_answers};
use crate::arguments::{AskFlags, RequestFile};

/// Ask the questions, and print the reply
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel ask questions.json --timeout 600 > answers.json")]
pub struct Arguments {
    #[command(flatten)]
    file: RequestFile,
    #[command(flatten)]
    flags: AskFlags,
}

pub fn run(Arguments { file, flags }: Arguments) -> Result<(), Failure> {
    let request = match file.read_to_show() {
        Ok(Some(request)) => request,
        Ok(None) if flags.exit_status && file.dialect.is_none() => return Err(Failure::NotApproved),
        Err(empty @ Failure::Empty(_)) if flags.exit_status => {
            output::failure(&empty);
            return Err(Failure::NotApproved);
        }
        nothing => return nothing.map(drop),
    };
    let outcome = collect_answers(&flags, &request, input::name(&file.file), Reply::new, false)?;
    outcome.print()?;
    check_approval(&flags, &request.set, &outcome.answers)
}
