//! Prints the text around the prompts. All text from a request goes through `plain`.

use std::io::{Write, stderr};

use askpanel_core::json::printable;
use askpanel_core::kinds::{DiffFile, Hunk, place};
use askpanel_core::tiers::{help_paragraphs, suggestion};
use askpanel_core::{Ask, AskSet};
use askpanel_diff::{Change, lines};
use askpanel_markdown::naming_images;
use crossterm::style::{ContentStyle, Stylize};

/// Escapes control characters, so that the text cannot drive the terminal.
fn plain(text: &str) -> String {
    printable(&text.replace("\r\n", "\n").replace('\t', "    "))
}

/// Escapes a text as `plain` does, and joins its lines for a row of a menu.
pub(crate) fn plain_line(text: &str) -> String {
    plain(text).replace('\n', " ")
}

fn print(style: ContentStyle, text: &str) {
    let _ = writeln!(stderr(), "{}", style.apply(plain(text)));
}

pub(crate) fn title(set: &AskSet) {
    set.meta().title.iter().for_each(|title| print(ContentStyle::new().bold().underlined(), title));
    set.meta().description.iter().for_each(|description| line(description));
}

pub(crate) fn question(ask: &Ask, number: usize, total: usize) {
    heading(&format!("\n{number}/{total} "), ask);
}

/// An ask within a list. A group's row has no number.
pub(crate) fn field(ask: &Ask, row: Option<usize>) {
    heading(&row.map(|row| format!("Row {row}: ")).unwrap_or_default(), ask);
}

fn heading(place: &str, ask: &Ask) {
    let optional = if ask.required || ask.is_tool_argument() { "" } else { " (optional)" };
    let header = ask.meta.header.as_ref().map(|header| format!("[{header}] ")).unwrap_or_default();
    print(ContentStyle::new().bold(), &format!("{place}{header}{}{optional}", naming_images(&ask.prompt)));
    for line in help_paragraphs(ask).into_iter().chain(suggestion(ask)) {
        print(ContentStyle::new(), &naming_images(&line));
    }
}

pub(crate) fn preview(label: &str, preview: &str) {
    print(ContentStyle::new().cyan(), &format!("┌ {label}"));
    naming_images(preview).lines().for_each(|line| print(ContentStyle::new(), &format!("│ {line}")));
}

pub(crate) fn hunk(file: &DiffFile, hunk: &Hunk) {
    print(ContentStyle::new().cyan(), &place(file, hunk));
    for line in lines(hunk) {
        let style = match line.change {
            Change::Kept => ContentStyle::new(),
            Change::Removed => ContentStyle::new().dark_red(),
            Change::Added => ContentStyle::new().dark_green(),
        };
        print(style, &line.unified(hunk));
    }
}

pub(crate) fn line(text: &str) {
    print(ContentStyle::new(), text);
}

pub(crate) fn fault(text: &str) {
    print(ContentStyle::new().red(), text);
}

pub(crate) fn restore() {
    let _ = crossterm::terminal::disable_raw_mode();
    const END_BRACKETED_PASTE: &str = "\x1b[?2004l";
    let _ = writeln!(stderr(), "{END_BRACKETED_PASTE}{}", crossterm::cursor::Show);
}
