//! Edits Codex's TOML settings, and keeps the rest of the text as it was written.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::user_flags;

/// The fields that Codex reads for a server. Any other field in askpanel's table was meant for the table above it.
const SERVER_FIELDS: [&str; 14] = [
    "command",
    "args",
    "env",
    "env_vars",
    "cwd",
    "enabled",
    "required",
    "enabled_tools",
    "disabled_tools",
    "default_tools_approval_mode",
    "tools",
    "startup_timeout_sec",
    "startup_timeout_ms",
    "tool_timeout_sec",
];

/// Sets or removes the server `askpanel`. Fields that the person has added to it stay.
pub(super) fn set_server(text: &str, fields: Option<Vec<(&str, Value)>>) -> Result<String, String> {
    let mut document: DocumentMut =
        text.replace("\r\n", "\n").parse().map_err(|error: toml_edit::TomlError| error.to_string())?;
    let before = document.to_string();
    if let Some(fields) = fields {
        add_table(&mut document)?;
        let ours = section(section(document.as_table_mut(), "mcp_servers")?, "askpanel")?;
        for (name, value) in fields {
            if user_flags::THEIRS_TO_SET.contains(&name) && ours.contains_key(name) {
                continue;
            }
            let old = ours.get(name).and_then(Item::as_value).cloned().unwrap_or("".into());
            let mut value = if value.is_array() {
                user_flags::merge(&words(&value), &words(&old)).into_iter().collect()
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
        ours.as_table().into_iter().for_each(|ours| preserve_user_text(&mut document, ours));
    }
    Ok(match document.to_string() {
        same if same == before => text.to_owned(),
        // `toml_edit` writes only line feeds.
        new if text.contains("\r\n") => new.replace('\n', "\r\n"),
        new => new,
    })
}

/// Adds askpanel's table at the very end. Above a commented-out setting, it would capture that once it is uncommented.
fn add_table(document: &mut DocumentMut) -> Result<(), String> {
    let (below, is_blank) =
        (document.trailing().as_str().unwrap_or_default().to_owned(), document.to_string().is_empty());
    let mut last = 0;
    each_table(document.as_table_mut(), &mut |table| last = last.max(table.position().unwrap_or(0)));
    section(document.as_table_mut(), "mcp_servers")?;
    if let Some(servers) =
        document["mcp_servers"].as_table_mut().filter(|servers| !servers.contains_key("askpanel"))
    {
        let mut ours = Table::new();
        ours.set_position(Some(last + 1));
        ours.decor_mut().set_prefix(if is_blank { below } else { below + "\n" });
        servers.insert("askpanel", ours.into());
        document.set_trailing("");
    }
    Ok(())
}

/// Keeps the person's text when askpanel's table is removed: the comments above it, and stray settings as comments.
fn preserve_user_text(document: &mut DocumentMut, ours: &Table) {
    let above = ours.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default();
    let mut preserved = above
        .strip_suffix('\n')
        .filter(|rest| rest.is_empty() || rest.ends_with('\n'))
        .unwrap_or(above)
        .to_owned();
    let mut strays = ours.clone();
    strays.retain(|name, _| !SERVER_FIELDS.contains(&name));
    if !strays.get_values().is_empty() {
        preserved += "# This stood in askpanel's table, where it had no effect:\n";
        preserved.extend(strays.to_string().lines().map(|line| format!("# {line}\n")));
    }
    let mut next = None;
    each_table(document.as_table_mut(), &mut |table| {
        next = next.into_iter().chain(table.position().filter(|at| Some(*at) > ours.position())).min();
    });
    if next.is_none() {
        let below = preserved + document.trailing().as_str().unwrap_or_default();
        return document.set_trailing(below);
    }
    each_table(document.as_table_mut(), &mut |table| {
        if table.position() == next {
            let own = table.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default();
            let prefix = format!("{preserved}{own}");
            table.decor_mut().set_prefix(prefix);
        }
    });
}

/// Visits each table that has a heading.
fn each_table(owner: &mut Table, visit: &mut dyn FnMut(&mut Table)) {
    for (_, item) in owner.iter_mut() {
        let tables: Vec<&mut Table> = match item {
            Item::Table(table) => vec![table],
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            Item::None | Item::Value(_) => continue,
        };
        for table in tables {
            if !table.is_implicit() && !table.is_dotted() {
                visit(table);
            }
            each_table(table, visit);
        }
    }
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
