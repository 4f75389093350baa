//! Changing Codex's TOML, and keeping all else as it was written.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::flags;

/// Sets or removes the server `askpanel`. Fields that the person has added to it stay.
pub(super) fn set_server(text: &str, fields: Option<Vec<(&str, Value)>>) -> Result<String, String> {
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| error.to_string())?;
    let before = document.to_string();
    if let Some(fields) = fields {
        let ours = section(section(document.as_table_mut(), "mcp_servers")?, "askpanel")?;
        for (name, value) in fields {
            let old = ours.get(name).and_then(Item::as_value).cloned().unwrap_or("".into());
            let mut value = if value.is_array() {
                flags::merged(&words(&value), &words(&old)).into_iter().collect()
            } else {
                value
            };
            if (words(&old), old.as_str(), old.as_integer())
                != (words(&value), value.as_str(), value.as_integer())
            {
                *value.decor_mut() = old.decor().clone();
                *ours.entry(name).or_insert(Item::None) = value.into();
            }
        }
    } else if let Some(ours) =
        document.get_mut("mcp_servers").and_then(|servers| servers.as_table_like_mut()?.remove("askpanel"))
    {
        // The comments above a table count as its own, and may be about anything.
        let above = ours
            .as_table()
            .and_then(|table| table.decor().prefix()?.as_str())
            .filter(|text| text.contains('#'));
        document
            .set_trailing([above, document.trailing().as_str()].into_iter().flatten().collect::<String>());
    }
    Ok(match document.to_string() {
        same if same == before => text.to_owned(),
        // The library writes line feeds.
        new if text.contains("\r\n") => new.replace("\r\n", "\n").replace('\n', "\r\n"),
        new => new,
    })
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn section<'a>(owner: &'a mut dyn TableLike, name: &str) -> Result<&'a mut dyn TableLike, String> {
    if !owner.contains_key(name) {
        let mut table = Table::new();
        table.set_implicit(true);
        owner.insert(name, table.into());
    }
    owner.get_mut(name).and_then(Item::as_table_like_mut).ok_or_else(|| format!("{name} is not a table"))
}
