//! Changing Codex's TOML, and keeping all else as it was written.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

/// Sets or removes the server `askpanel`. Fields that the person has added to it stay.
pub(super) fn set_server(text: &str, fields: Option<Vec<(&str, Value)>>) -> Result<String, String> {
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| error.to_string())?;
    let before = document.to_string();
    if let Some(fields) = fields {
        let ours = section(section(document.as_table_mut(), "mcp_servers")?, "askpanel")?;
        for (name, value) in fields {
            if ours
                .get(name)
                .and_then(Item::as_value)
                .is_none_or(|old| old.clone().decorated("", "").to_string() != value.to_string())
            {
                ours.insert(name, value.into());
            }
        }
    } else if let Some(servers) = document.get_mut("mcp_servers").and_then(Item::as_table_like_mut) {
        servers.remove("askpanel");
    }
    Ok(match document.to_string() {
        same if same == before => text.to_owned(),
        // The library writes line feeds.
        new if text.contains("\r\n") => new.replace("\r\n", "\n").replace('\n', "\r\n"),
        new => new,
    })
}

fn section<'a>(owner: &'a mut dyn TableLike, name: &str) -> Result<&'a mut dyn TableLike, String> {
    if !owner.contains_key(name) {
        let mut table = Table::new();
        table.set_implicit(true);
        owner.insert(name, table.into());
    }
    owner.get_mut(name).and_then(Item::as_table_like_mut).ok_or_else(|| format!("{name} is not a table"))
}
