//! The flags that both servers have for their rounds.

use std::path::PathBuf;
use std::time::Duration;

use askpanel_server::StoreOptions;

use super::values;

#[derive(clap::Args)]
pub struct StoreFlags {
    /// The SQLite file for rounds, :memory:, or a postgres:// URL [default: ASKPANEL_STORE, or askpanel/rounds.db in your state folder]
    #[arg(long, value_name = "PATH")]
    store: Option<PathBuf>,
    /// How long a round and its answers are kept
    #[arg(long, value_name = "SECS", default_value = "86400", value_parser = values::seconds)]
    ttl: Duration,
}

impl From<StoreFlags> for StoreOptions {
    fn from(StoreFlags { store, ttl }: StoreFlags) -> Self {
        Self { path: store, ttl }
    }
}
