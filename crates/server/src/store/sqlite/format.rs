//! A file has its format's version in `user_version`.

use rusqlite::Transaction;

use super::migrations;
use crate::store::schema::{FORMAT_VERSION, SCHEMA, unknown_format};

/// "askp", to tell our files from other programs'.
const APPLICATION_ID: i64 = 0x6173_6b70;

/// Creates the schema in a new file, or migrates a file of an earlier format.
pub(super) fn prepare(setup: &Transaction) -> Result<(), Box<dyn std::error::Error>> {
    let number = |sql| setup.query_row(sql, [], |row| row.get::<_, i64>(0));
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    let steps = match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, FORMAT_VERSION) => return Ok(()),
        (0, 0) if tables == 0 => SCHEMA.to_owned(),
        (APPLICATION_ID, 1) => migrations::FROM_FORMAT_1.concat(),
        (APPLICATION_ID, 2) => migrations::FROM_FORMAT_2.concat(),
        (APPLICATION_ID, version) => return Err(unknown_format(version).into()),
        _ => return Err("it is another program's database; name another --store".into()),
    };
    let marks = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};");
    Ok(setup.execute_batch(&(steps + &marks))?)
}
