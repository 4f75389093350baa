//! Many problems in few words, as a model pays for each.

use askpanel_core::Problem;
use serde_json::{Value, json};

/// Up to this many bytes of them, each is given by itself.
const MOST_BYTES_WHOLE: usize = 3_000;
const MOST_KINDS: usize = 10;
const MOST_PATHS: usize = 3;
const MOST_MESSAGE_BYTES: usize = 200;
const MOST_PATH_BYTES: usize = 60;

pub fn warnings(warnings: &[Problem]) -> Value {
    let all = warnings.iter().map(|warning| (warning.path.as_str(), warning.message.as_str()));
    by_kind(all.collect())
        .into_iter()
        .map(|(path, message)| json!({ "path": path, "message": message }))
        .collect()
}

/// Each starts with its path, if it has one.
pub fn errors(errors: &[String]) -> Vec<String> {
    let all = errors
        .iter()
        .map(|error| error.split_once(": ").filter(|_| error.starts_with('/')).unwrap_or(("", error)));
    let line = |(path, message): (String, String)| {
        if path.is_empty() { message } else { format!("{path}: {message}") }
    };
    by_kind(all.collect()).into_iter().map(line).collect()
}

/// Without what differs from one place to the next: numbers, and whatever is quoted.
fn kind_of(path: &str, message: &str) -> String {
    path.chars()
        .chain(message.split('"').step_by(2).flat_map(str::chars))
        .filter(|c| !c.is_ascii_digit())
        .collect()
}

fn cut(text: &str, most: usize) -> String {
    let start = (0..=most).rev().find_map(|end| text.get(..end)).unwrap_or_default();
    if start == text { text.to_owned() } else { format!("{start}…") }
}

fn by_kind(problems: Vec<(&str, &str)>) -> Vec<(String, String)> {
    if problems.iter().map(|(path, message)| path.len() + message.len()).sum::<usize>() <= MOST_BYTES_WHOLE {
        return problems.into_iter().map(|(path, message)| (path.to_owned(), message.to_owned())).collect();
    }
    let (mut kinds, mut others) = (Vec::<(String, &str, Vec<&str>)>::new(), 0);
    for (path, message) in problems {
        let kind = kind_of(path, message);
        match kinds.iter().position(|(known, ..)| *known == kind) {
            Some(at) => kinds[at].2.push(path),
            None if kinds.len() < MOST_KINDS => kinds.push((kind, message, vec![path])),
            None => others += 1,
        }
    }
    let in_words = |(_, message, paths): (String, &str, Vec<&str>)| {
        let first: Vec<String> =
            paths.iter().take(MOST_PATHS).map(|path| cut(path, MOST_PATH_BYTES)).collect();
        let more = if paths.len() > 1 {
            format!(" ({} like this; next at {})", paths.len(), first[1..].join(", "))
        } else {
            String::new()
        };
        (first[0].clone(), cut(message, MOST_MESSAGE_BYTES) + &more)
    };
    let rest = (others > 0).then(|| (String::new(), format!("and {others} of other kinds")));
    kinds.into_iter().map(in_words).chain(rest).collect()
}
