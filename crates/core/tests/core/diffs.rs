use askpanel_core::Tier;
use askpanel_core::form::Edit;
use askpanel_core::kinds::{Hunk, Kind};
use askpanel_diff::{Caption, Cell, Listing, PieceStyle, Row, colors_by_byte, rows};
use serde_json::json;

use crate::*;

fn hunk(before: &str, after: &str) -> Hunk {
    let spec =
        json!({ "files": [{ "path": "f", "hunks": [{ "id": "h", "before": before, "after": after }] }] });
    let Kind::CodeDiff(diff) = checked(single("code_diff", spec)).asks()[0].kind.clone() else {
        unreachable!()
    };
    diff.files[0].hunks[0].clone()
}

/// Each row as text: changed words in brackets, marked blanks as dots, columns apart by a bar.
fn shown(before: &str, after: &str, side_by_side: bool) -> Vec<String> {
    let hunk = hunk(before, after);
    let listing = Listing::new(&hunk);
    let cell = |cell: &Cell| -> String {
        let pieces = listing.pieces(&hunk, cell).into_iter().map(|piece| {
            let text =
                if piece.style == PieceStyle::Blank { piece.text.replace(' ', "·") } else { piece.text };
            if piece.is_changed { format!("[{text}]") } else { text }
        });
        pieces.collect()
    };
    let row = |row: Row| match row {
        Row::Whole(whole) => cell(&whole),
        Row::Pair(cells) => cells.map(|side| side.as_ref().map(cell).unwrap_or_default()).join("|"),
        Row::Fold(lines) => format!("{lines:?}"),
    };
    rows(&hunk, &listing.lines, side_by_side).into_iter().map(row).collect()
}

#[test]
fn marks_changed_words_but_not_lines_that_are_mostly_new() {
    let unified = |before, after| shown(before, after, false);
    assert_eq!(
        unified("let größe = old(1);\n", "let größe = new(1);\n"),
        ["let größe = [old](1);", "let größe = [new](1);"]
    );
    assert_eq!(unified("return first;\n", "panic second;\n"), ["return first;", "panic second;"]);
    assert_eq!(unified("f(a, b)\n", "f(a,\n  b)\n")[1], "f(a,");
    assert_eq!(unified("東京に行く\n", "大阪に行く\n"), ["[東京]に行く", "[大阪]に行く"]);
}

#[test]
fn makes_changes_of_whitespace_and_line_ends_plain() {
    assert_eq!(shown("a\n", "a  \n", false), ["a", "a[··]"]);
    assert_eq!(shown("a\n    b\n", "a  \n\tb\n", false), ["a", "[····]b", "a[··]", "[\t]b"]);
    assert_eq!(shown("a\r\n", "a\n", false), ["a[‹CR›]", "a"]);
    assert_eq!(shown("a b c\r\n", "a b d\r\n", false), ["a b [c]", "a b [d]"]);
    for (before, after, caption) in [
        ("a\n", "\ta\n", Some(Caption::OnlyWhitespace)),
        ("", "\n", Some(Caption::OnlyWhitespace)),
        ("a\r\nb\r\n", "a\nb\n", Some(Caption::OnlyLineEnds)),
        ("a\n", "a", Some(Caption::OnlyLineEnds)),
        ("a\n", "a\n", Some(Caption::Unchanged)),
        ("a\n", "b\n", None),
    ] {
        assert_eq!(Listing::new(&hunk(before, after)).caption, caption, "{before:?} {after:?}");
    }
}

#[test]
fn pairs_lines_side_by_side_and_folds_long_unchanged_runs() {
    let middle: String = (0..11).map(|number| format!("{number}\n")).collect();
    let [before, after] = [format!("x\n{middle}y\n"), format!("p\nq\n{middle}")];
    assert_eq!(
        shown(&before, &after, true),
        ["x|p", "|q", "0|0", "1|1", "2|2", "6..11", "8|8", "9|9", "10|10", "y|"]
    );
}

#[test]
fn past_the_budget_marks_go_and_content_stays() {
    let long = "é ".repeat(300_000);
    let rows = shown(&format!("{long}a"), &format!("{long}b"), false);
    assert!(rows.iter().all(|row| row.len() <= 2000));
    assert!(rows.concat() == format!("{long}a{long}b"));
}

#[test]
fn colors_count_utf16_units() {
    let hunk = hunk("", "😀ab");
    let mut listing = Listing::new(&hunk);
    listing.paint(1, colors_by_byte(&hunk.after, &[0, 0, 0, 3]));
    let pieces = listing.pieces(&hunk, &Cell { line: 0, range: 0..6 });
    let styles: Vec<_> = pieces.iter().map(|piece| (piece.text.as_str(), piece.style)).collect();
    assert_eq!(styles, [("😀a", PieceStyle::Color(0)), ("b", PieceStyle::Color(3))]);
}

#[test]
fn undecided_hunks_can_be_rejected_and_remarks_go_along() {
    let mut form = form_of(single("code_diff", files(&["a b", "c d"])));
    assert_eq!(form.undecided(), 4);
    form.edit_at(0, Edit::DecideAll(0..2, true));
    form.edit_at(0, Edit::Remark(2, " Why? ".into()));
    form.edit_at(0, Edit::Remark(4, "no such hunk".into()));
    assert_eq!(form.undecided(), 2);
    form.edit_at(0, Edit::Leave);
    assert_eq!(form.entry_at(0).fault(), None);
    assert!(form.submit(Tier::Url).is_err() && form.entry_at(0).fault().is_some());
    form.reject_undecided();
    let answer = form.submit(Tier::Url).unwrap().remove(0);
    assert_eq!(*answer.value(), json!({ "accepted": ["a", "b"], "rejected": ["c", "d"] }));
    assert_eq!(answer.as_value()["meta"]["hunkNotes"], json!({ "c": "Why?" }));
}
