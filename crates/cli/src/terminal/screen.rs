//! What is printed around the prompts. Request text gets here only through `plain`.

use std::io::{Write, stderr};

use askpanel_core::internal::{Change, help_paragraphs, lines, naming_images, place, printable, suggestion};
use askpanel_core::kinds::{DiffFile, Hunk};
use askpanel_core::{Ask, AskSet};
use crossterm::style::{ContentStyle, Stylize};

/// Text that cannot drive the terminal.
fn plain(text: &str) -> String {
    printable(&text.replace("\r\n", "\n").replace('\t', "    "))
}

/// The same for a row of a menu.
pub(super) fn plain_line(text: &str) -> String {
    plain(text).replace('\n', " ")
}

fn print(style: ContentStyle, text: &str) {
    let _ = writeln!(stderr(), "{}", style.apply(plain(text)));
}

pub(super) fn title(set: &AskSet) {
    set.meta().title.iter().for_each(|title| print(ContentStyle::new().bold().underlined(), title));
}

pub(super) fn question(ask: &Ask, number: usize, total: usize) {
    let optional = if ask.required || ask.stands_as_proposed() { "" } else { " (optional)" };
    let header = ask.meta.header.as_ref().map(|header| format!("[{header}] ")).unwrap_or_default();
    print(
        ContentStyle::new().bold(),
        &format!("\n{number}/{total} {header}{}{optional}", naming_images(&ask.prompt)),
    );
    for line in help_paragraphs(ask).into_iter().chain(suggestion(ask)) {
        print(ContentStyle::new(), &naming_images(&line));
    }
}

pub(super) fn preview(label: &str, preview: &str) {
    print(ContentStyle::new().cyan(), &format!("┌ {label}"));
    naming_images(preview).lines().for_each(|line| print(ContentStyle::new(), &format!("│ {line}")));
}

pub(super) fn hunk(file: &DiffFile, hunk: &Hunk) {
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

pub(super) fn line(text: &str) {
    print(ContentStyle::new(), text);
}

pub(super) fn fault(text: &str) {
    print(ContentStyle::new().red(), text);
}

pub(super) fn restore() {
    let _ = crossterm::terminal::disable_raw_mode();
    const END_BRACKETED_PASTE: &str = "\x1b[?2004l";
    let _ = writeln!(stderr(), "{END_BRACKETED_PASTE}{}", crossterm::cursor::Show);
}
