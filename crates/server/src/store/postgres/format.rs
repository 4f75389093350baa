//! A database has its format's version in the table `format`.

use std::error::Error;

use tokio_postgres::Client;

use crate::store::schema::{FORMAT_VERSION, SCHEMA, unknown_format};

/// "askp". Replicas that start together take turns at this lock, so one makes the tables and the others find them.
const SETUP_LOCK: i64 = 0x6173_6b70;

/// Creates the schema `askpanel` and its tables, unless they are there.
pub(super) async fn prepare(client: &Client) -> Result<(), Box<dyn Error>> {
    // It is not a transaction's lock, as a transaction that waited for it may not see the tables that came meanwhile.
    client.execute("SELECT pg_advisory_lock($1)", &[&SETUP_LOCK]).await?;
    let query = "SELECT current_setting('server_encoding'), to_regnamespace('askpanel') IS NOT NULL, to_regclass('format') IS NOT NULL";
    let found = client.query_one(query, &[]).await?;
    let (encoding, has_schema, has_tables): (&str, bool, bool) =
        (found.try_get(0)?, found.try_get(1)?, found.try_get(2)?);
    if encoding != "UTF8" {
        return Err(format!("its encoding is {encoding}; create the database with ENCODING 'UTF8'").into());
    }
    if !has_tables {
        // An administrator may have made the schema, for a user who may not.
        let schema = if has_schema { "" } else { "CREATE SCHEMA askpanel;" };
        let format = format!("CREATE TABLE format AS SELECT {FORMAT_VERSION}::bigint AS version;");
        // Statements that are sent together are one transaction.
        client.batch_execute(&[schema, &SCHEMA.replace("BLOB", "BYTEA"), &format].concat()).await?;
    }
    let version = client.query_one("SELECT version FROM format", &[]).await?.try_get(0)?;
    client.execute("SELECT pg_advisory_unlock($1)", &[&SETUP_LOCK]).await?;
    if version == FORMAT_VERSION { Ok(()) } else { Err(unknown_format(version).into()) }
}
