//! Shortens a long list of problems by grouping similar ones, because a model pays for every token.

use askpanel_core::Problem;
use serde_json::{Value, json};

/// A list of up to this many bytes is not shortened.
const MAX_BYTES_WHOLE: usize = 3_000;
const MAX_KINDS: usize = 10;
const MAX_PATHS: usize = 3;
const MAX_MESSAGE_BYTES: usize = 200;
const MAX_PATH_BYTES: usize = 60;

pub fn warnings(warnings: &[Problem]) -> Value {
    let all = warnings.iter().map(|warning| (warning.path.as_str(), warning.message.as_str()));
    group_by_kind(all.collect())
        .into_iter()
        .map(|(path, message)| json!({ "path": path, "message": message }))
        .collect()
}

/// Shortens a list of errors. An error that has a path starts with it.
pub fn errors(errors: &[String]) -> Vec<String> {
    let all = errors
        .iter()
        .map(|error| error.split_once(": ").filter(|_| error.starts_with('/')).unwrap_or(("", error)));
    let line = |(path, message): (String, String)| {
        if path.is_empty() { message } else { format!("{path}: {message}") }
    };
    group_by_kind(all.collect()).into_iter().map(line).collect()
}

/// Returns what similar problems have in common: the text without numbers and quoted parts.
fn kind_of(path: &str, message: &str) -> String {
    path.chars()
        .chain(message.split('"').step_by(2).flat_map(str::chars))
        .filter(|c| !c.is_ascii_digit())
        .collect()
}

fn truncate(text: &str, max_bytes: usize) -> String {
    let start = (0..=max_bytes).rev().find_map(|end| text.get(..end)).unwrap_or_default();
    if start == text { text.to_owned() } else { format!("{start}…") }
}

fn group_by_kind(problems: Vec<(&str, &str)>) -> Vec<(String, String)> {
    if problems.iter().map(|(path, message)| path.len() + message.len()).sum::<usize>() <= MAX_BYTES_WHOLE {
        return problems.into_iter().map(|(path, message)| (path.to_owned(), message.to_owned())).collect();
    }
    let (mut kinds, mut others) = (Vec::<(String, &str, Vec<&str>)>::new(), 0);
    for (path, message) in problems {
        let kind = kind_of(path, message);
        match kinds.iter().position(|(known, ..)| *known == kind) {
            Some(at) => kinds[at].2.push(path),
            None if kinds.len() < MAX_KINDS => kinds.push((kind, message, vec![path])),
            None => others += 1,
        }
    }
    let describe = |(_, message, paths): (String, &str, Vec<&str>)| {
        let first: Vec<String> =
            paths.iter().take(MAX_PATHS).map(|path| truncate(path, MAX_PATH_BYTES)).collect();
        let more = if paths.len() > 1 {
            format!(" ({} like this; next at {})", paths.len(), first[1..].join(", "))
        } else {
            String::new()
        };
        (first[0].clone(), truncate(message, MAX_MESSAGE_BYTES) + &more)
    };
    let rest = (others > 0).then(|| (String::new(), format!("and {others} of other kinds")));
    kinds.into_iter().map(describe).chain(rest).collect()
}
