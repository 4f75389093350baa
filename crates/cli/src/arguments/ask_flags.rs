//! The flags that `ask` and `review` share.

use std::path::PathBuf;
use std::time::Duration;

use super::values;

#[derive(clap::Args)]
pub struct AskFlags {
    /// Where to ask
    #[arg(long, value_enum, default_value = "url")]
    pub tier: TierFlag,
    /// Print the link without opening a browser
    #[arg(long)]
    pub no_open: bool,
    /// The port on loopback; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub port: u16,
    /// The SQLite file in which the inbox finds the round, or :memory: [default: ASKPANEL_STORE, or askpanel/rounds.db in your state folder]
    #[arg(long, value_name = "PATH")]
    pub store: Option<PathBuf>,
    /// Give up after this many seconds, and exit 3
    #[arg(long, value_name = "SECS", value_parser = values::seconds)]
    pub timeout: Option<Duration>,
    /// Exit 5 unless every required ask was answered, every confirm and document has a yes, and every change was accepted as it is
    #[arg(long)]
    pub exit_status: bool,
}

#[derive(Clone, clap::ValueEnum)]
pub enum TierFlag {
    /// A page in a browser
    Url,
    /// This terminal
    Tui,
}
