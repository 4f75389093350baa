//! Where the store is.

use std::env;
use std::path::{Path, PathBuf};

use askpanel_system::{Failure, state_folder};

/// It has no `Debug`, as a URL may hold a password.
pub enum StoreLocation {
    /// A file, or `None` for memory.
    Sqlite(Option<PathBuf>),
    Postgres(String),
}

impl StoreLocation {
    /// Reads the value of `--store`, or else of `ASKPANEL_STORE`. Without either it is the file in the state folder.
    pub fn named(flag: Option<PathBuf>) -> Result<Self, Failure> {
        let no_home = Failure::Usage("there is no home folder to keep rounds in; name a --store");
        Self::read(flag)?.ok_or(no_home)
    }

    /// The same for a command that needs the store on its own machine. It is `None` for memory, and if there is no home folder.
    pub fn file_named(flag: Option<PathBuf>) -> Result<Option<PathBuf>, Failure> {
        match Self::read(flag)? {
            Some(Self::Postgres(_)) => Err(Failure::Usage(
                "only `serve`, `mcp`, `inbox` and `pair` can use Postgres; name a file with --store",
            )),
            Some(Self::Sqlite(file)) => Ok(file),
            None => Ok(None),
        }
    }

    fn read(flag: Option<PathBuf>) -> Result<Option<Self>, Failure> {
        let variable = env::var_os("ASKPANEL_STORE").filter(|named| !named.is_empty()).map(PathBuf::from);
        let default = || Some(state_folder::path()?.join("rounds.db"));
        let Some(named) = flag.or(variable).or_else(default) else { return Ok(None) };
        let text = named.to_string_lossy().trim().to_owned();
        let is_postgres =
            |scheme: &str| ["postgres", "postgresql"].iter().any(|known| known.eq_ignore_ascii_case(scheme));
        // As a file, a database's address would give each replica a store of its own, with a password in its name.
        let is_address = ["://", "host=", "dbname=", "password="].iter().any(|mark| text.contains(mark))
            || text.split_once(':').is_some_and(|(scheme, _)| is_postgres(scheme));
        match text.split_once("://") {
            Some((scheme, rest)) if is_postgres(scheme) => {
                Ok(Some(Self::Postgres(format!("postgres://{rest}"))))
            }
            _ if is_address => Err(Failure::Usage(
                "the store must be the path of a file, or a URL that starts with postgres://",
            )),
            _ => Ok(Some(Self::Sqlite(Some(named).filter(|file| file != Path::new(":memory:"))))),
        }
    }
}
