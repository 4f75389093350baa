use std::{env, fs};

use askpanel_core::schema::{answers_schema, ask_set_schema};

#[test]
fn the_schema_files_are_current() {
    for (name, schema) in [("askset", ask_set_schema()), ("answers", answers_schema())] {
        let path = format!("{}/../../schema/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
        let generated = format!("{schema:#}\n");
        if env::var_os("UPDATE_SCHEMA").is_some() {
            fs::write(&path, &generated).unwrap();
        }
        let is_current = fs::read_to_string(&path).unwrap() == generated;
        assert!(is_current, "{name}.schema.json is stale; run `UPDATE_SCHEMA=1 cargo test -p askpanel-core`");
    }
}
