//! What the options of a select and the items of a ranking share.

use serde_json::Value;

use crate::json::Shape;

/// A list of either.
pub(super) const CHOICES: Shape = Shape::List(&Shape::Choice(&[
    ("id", Shape::Text),
    ("label", Shape::Text),
    ("description", Shape::Text),
    ("icon", Shape::Text),
    ("color", Shape::Text),
    ("preview", Shape::Text),
    ("image", Shape::Text),
    ("freeText", Shape::Flag),
    ("agentGuess", Shape::Any),
]));

/// Sorted positions with one more, or without it if it was there.
pub(super) fn toggled(mut picks: Vec<usize>, option: usize) -> Vec<usize> {
    match picks.binary_search(&option) {
        Ok(at) => drop(picks.remove(at)),
        Err(at) => picks.insert(at, option),
    }
    picks
}

/// A label and its description on one line.
pub(super) fn title(label: &str, description: Option<&str>) -> String {
    description.map_or_else(|| label.to_owned(), |description| format!("{label}: {description}"))
}

/// A choice as an agent relays it.
pub(super) fn relayed(id: &str, title: &str) -> String {
    format!("- {title} [{}]", Value::from(id))
}

/// The labels of what is picked, as one text.
pub(super) fn join_picked<'a, T>(choices: &'a [T], picks: &[usize], label: fn(&'a T) -> &'a str) -> String {
    picks.iter().filter_map(|&at| choices.get(at)).map(label).collect::<Vec<_>>().join(", ")
}
