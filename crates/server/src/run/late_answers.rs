//! A hook's wait for the answers to a round that the MCP server opened.

use std::path::PathBuf;

use askpanel_system::{Failure, signals};
use tokio::runtime::Runtime;

use crate::rounds::{COMMAND_ROUND_TTL, Receipt, Rounds};
use crate::store::{SecretHash, StoreLocation};

/// Answers that their model has not fetched. Whoever hands them on must call [`Self::finish`].
pub struct LateAnswers {
    /// The answers, as a message to the model.
    pub message: String,
    rounds: Rounds,
    key: SecretHash,
    runtime: Runtime,
}

impl LateAnswers {
    /// Blocks until the round has ended. It is `None` if the model has fetched the answers, or if there are none.
    pub fn wait(store: Option<PathBuf>, token: &str) -> Result<Option<Self>, Failure> {
        let (runtime, key) = (Runtime::new().map_err(Failure::io("start"))?, SecretHash::from(token));
        let rounds = runtime.block_on(Rounds::new(&StoreLocation::named(store)?, COMMAND_ROUND_TTL))?;
        let message = runtime.block_on(async {
            tokio::select! {
                message = rounds.message_to_wake(key) => message,
                _ = signals::wait_for_parent_exit() => None,
            }
        });
        Ok(message.map(|message| Self { message, rounds, key, runtime }))
    }

    /// Tells the person what came of their answers.
    pub fn finish(self, receipt: Receipt) {
        let _ = self.runtime.block_on(self.rounds.send_receipt(self.key, &receipt));
    }
}
