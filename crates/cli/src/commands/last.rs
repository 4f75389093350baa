use askpanel_system::{Failure, output};

use crate::answers::last_reply::{self, LastReply};

/// Print the last reply that `ask` or `review` gave in this folder again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel last > reply.json")]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<(), Failure> {
    let LastReply { answered_at, source, secrets, reply, .. } = last_reply::load()?;
    let Some(reply) = reply else {
        return Err(Failure::Other(format!(
            "the last reply, to {source}, had a secret, and was not kept; ask again"
        )));
    };
    output::message(&format!("The reply to {source}, from {answered_at}"));
    for id in secrets {
        output::message(&format!("warning: the answer to {id:?} is missing, as a secret is never kept"));
    }
    reply.print()
}
