//! An option's preview, which is often a drawing with no fence around it.

use crate::document::Document;
use crate::read::{Syntax, read};

impl Document {
    /// Reads Markdown in which a box drawing or a file tree keeps its shape, and `__init__.py` its underscores.
    pub fn preview(text: &str) -> Self {
        let text = text.replace("\r\n", "\n");
        let fence = |part: &str| if is_drawing(part) { format!("```\n{part}\n```") } else { part.to_owned() };
        let fenced = match text.contains("```") || text.contains("~~~") {
            true => text,
            false => {
                Vec::from_iter(text.split("\n\n").map(|part| fence(part.trim_matches('\n')))).join("\n\n")
            }
        };
        // A lone line is a sentence in a question, but here it may well be a heading.
        let source = fenced + "\n";
        Self::of(&source, read(&source, Syntax::Prose))
    }
}

fn is_drawing(text: &str) -> bool {
    let has_strokes = |line: &str| {
        line.contains(|c| ('\u{2500}'..='\u{259f}').contains(&c))
            || (line.contains("+--") || line.contains("`-- "))
            || (line.contains("|-- ") && !line.trim_end().ends_with('|'))
    };
    let is_in_folder = |(folder, next): (&str, &str)| {
        let is_item = next.trim_start().starts_with(['-', '*', '+']);
        folder.trim_end().ends_with('/') && next.starts_with([' ', '\t']) && !is_item
    };
    text.lines().any(has_strokes) || text.lines().zip(text.lines().skip(1)).any(is_in_folder)
}
