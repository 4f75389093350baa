//! The flags that both servers have for their rounds.

use std::path::{Path, PathBuf};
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
    #[arg(long, value_name = "SECS", default_value = "86400", value_parser = super::seconds)]
    ttl: Duration,
}

impl Storage {
    pub fn open(self) -> Result<Rounds, Failure> {
        let path = self.store.or_else(|| Some(state_folder::path()?.join("rounds.db")));
        let path = path.ok_or(Failure::Usage("there is no home folder to keep rounds in; name a --store"))?;
        Rounds::new(Some(path.as_path()).filter(|path| *path != Path::new(":memory:")), self.ttl)
    }
}
