//! The flags that both servers have for their rounds.

use std::path::PathBuf;
use std::time::Duration;

use crate::failure::Failure;
use crate::rounds::Rounds;
use crate::state_folder;

#[derive(clap::Args)]
pub struct Storage {
    /// The SQLite file for rounds, or :memory: [default: askpanel/rounds.db in your state folder]
    #[arg(long, value_name = "PATH")]
    store: Option<PathBuf>,
    /// How long a round and its answers are kept
    #[arg(long, value_name = "SECS", default_value = "86400", value_parser = super::flags::seconds)]
    ttl: Duration,
}

impl Storage {
    pub fn open(self) -> Result<Rounds, Failure> {
        Rounds::new(state_folder::store(self.store)?.as_deref(), self.ttl)
    }
}
