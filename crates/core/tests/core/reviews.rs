//! Comments on lines, edited hunks, and documents.

use askpanel_core::kinds::{Hunk, Kind};
use askpanel_core::review::Anchor;
use askpanel_core::tiers::relay_text;
use askpanel_core::{AskSet, draft, validate_answers};
use askpanel_diff::{WholeFile, hunks_between};
use askpanel_markdown::{blocks, earlier_versions, lines_of_quote};
use proptest::prelude::*;

use crate::*;

fn diff(editable: bool) -> Value {
    let hunks = json!([
        { "id": "h", "header": "@@ -10,2 +20,3 @@", "before": "a\nz\n", "after": "b\nc\nz\n" },
        { "id": "i", "before": "x", "after": "y" },
    ]);
    single("code_diff", json!({ "editable": editable, "files": [{ "path": "f", "hunks": hunks }] }))
}

fn hunk_of(before: &str, after: &str) -> Hunk {
    let hunks = json!([{ "id": "h", "header": "@@ -1 +1 @@", "before": before, "after": after }]);
    let set = checked(single("code_diff", json!({ "files": [{ "path": "f", "hunks": hunks }] })));
    let Kind::CodeDiff(diff) = &set.asks()[0].kind else { panic!("not a diff") };
    diff.files[0].hunks[0].clone()
}

fn at(hunk: usize, side: usize, lines: [usize; 2]) -> Anchor {
    Anchor { hunk, side, lines, ..Anchor::default() }
}

#[test]
fn comments_edits_and_undo_outlast_a_reload_and_only_accepted_edits_are_sent() {
    let mut form = form_of(diff(true));
    for edit in [
        Edit::Comment(at(0, 1, [20, 21]), " Why? ".into()),
        Edit::Comment(at(1, 0, [1, 1]), "Keep".into()),
        Edit::Comment(at(0, 0, [12, 12]), "No such line".into()),
        Edit::Rewrite(0, Some("B\nz\n".into())),
        Edit::Rewrite(1, Some("Y".into())),
        Edit::Decide(0, true),
        Edit::DecideAll(0..2, false),
    ] {
        form.edit("a", edit);
    }
    let (stored, mut form) = (draft::write(&form, 0.0).unwrap(), form_of(diff(true)));
    draft::restore(&mut form, &stored);
    form.edit("a", Edit::Undo);
    form.reject_undecided();
    let answers = json!(form.submit(Tier::Url).unwrap());
    assert_eq!(answers[0]["value"], json!({ "accepted": ["h"], "rejected": ["i"] }));
    assert_eq!(answers[0]["meta"]["edits"], json!({ "h": "B\nz\n" }));
    let notes = json!([
        { "hunk": "h", "side": "new", "lines": [20, 21], "text": "Why?" },
        { "hunk": "i", "side": "old", "lines": [1, 1], "text": "Keep" },
    ]);
    assert_eq!(answers[0]["meta"]["lineNotes"], notes);
    assert!(validate_answers(form.set(), &answers).errors.is_empty());
    assert_eq!(paths(&validate_answers(&checked(diff(false)), &answers).errors), ["/0/meta/edits/h"]);
}

#[test]
fn a_comment_off_its_hunk_is_refused() {
    let meta = json!({ "lineNotes": [{ "hunk": "h", "side": "old", "lines": [11, 12], "text": "?" }] });
    let value = json!({ "accepted": ["h", "i"], "rejected": [] });
    let answers =
        json!([{ "id": "a", "type": "ask_code_diff", "status": "answered", "value": value, "meta": meta }]);
    assert_eq!(
        paths(&validate_answers(&checked(diff(true)), &answers).errors),
        ["/0/meta/lineNotes/0/lines"]
    );
}

#[test]
fn an_editor_keeps_line_ends_and_the_last_line() {
    for (before, after, typed, version) in [
        ("a\r\nz\r\n", "b\r\nz\r\n", "b\nnew", "b\r\nnew\r\nz\r\n"),
        ("a\nz\n", "z\n", "back", "back\nz\n"),
        ("a\nz\n", "b\nz\n", "", "z\n"),
        ("a", "b", "b\nc", "b\nc"),
    ] {
        let hunk = hunk_of(before, after);
        assert_eq!(
            (hunk.typed_version(typed), hunk.to_editor(version)),
            (version.to_owned(), typed.to_owned())
        );
    }
}

#[test]
fn context_has_the_numbers_of_both_sides() {
    let mut hunk = hunk_of("c\n", "C\nCC\n");
    hunk.header = Some("@@ -3 +3,2 @@".into());
    let whole = WholeFile::new("a\nb\nc\nd\ne", &[hunk.clone()]).unwrap();
    let below = whole.context(1, 1..2).hunk;
    assert_eq!([whole.gap_lines(0), whole.gap_lines(1)], [2, 2]);
    assert_eq!((below.header.as_deref(), below.after.as_str()), (Some("@@ -5 +6 @@"), "e"));
    assert!(WholeFile::new("another\nfile\naltogether\n", &[hunk]).is_none());
}

#[test]
fn a_document_has_a_limit_and_can_be_relayed() {
    let of = |bytes| AskSet::from_value(single("document", json!({ "markdown": "x".repeat(bytes) })));
    assert!(of(1 << 20).is_ok());
    assert!(of((1 << 20) + 1).unwrap_err().to_string().contains("1 MiB"));
    let text = relay_text(&of(3).unwrap());
    assert!(text.contains("1│ xxx") && text.contains(r#""approved": true or false"#), "{text}");
}

#[test]
fn selected_words_give_their_own_lines() {
    let text = "Intro\n\nOne **bold\nword** and\nmore\n";
    let block = &blocks(text)[1];
    assert_eq!(lines_of_quote(text, [block; 2], "word and", [""; 2]), [4, 4]);
    assert_eq!(lines_of_quote(text, [block; 2], "bold word", [""; 2]), [3, 4]);
    let table = "| a | low |\n| - | - |\n| b | low |\n| c | low |\n";
    assert_eq!(lines_of_quote(table, [&blocks(table)[0]; 2], "low", ["alowb", "alowblowclow"]), [3, 3]);
}

#[test]
fn a_comment_finds_its_words_again_after_they_were_erased_and_brought_back() {
    let mut form = form_of(single("document", json!({ "markdown": "One\n\nTwo\n", "editable": true })));
    form.edit("a", Edit::Comment(Anchor { quote: "Two".into(), ..at(0, 0, [3, 3]) }, "No".into()));
    for edit in [
        Edit::Rewrite(0, Some(String::new())),
        Edit::Rewrite(0, Some("One\n\nTwo\n".into())),
        Edit::Approve(false),
    ] {
        form.edit("a", edit);
    }
    assert_eq!(form.entry_at(0).value().unwrap()["comments"][0]["lines"], json!([3, 3]));
}

#[test]
fn front_matter_is_code_and_long_tables_and_lists_go_on_as_such() {
    let shown = |text: &str| blocks(text).iter().map(|block| block.markdown(text)).collect::<Vec<_>>();
    assert_eq!(shown("---\ntitle: A\n---\n# B\n"), ["```yaml\n---\ntitle: A\n---", "# B"]);
    assert_eq!(shown(&format!("|a|\n|-|\n{}", "|b|\n".repeat(239)))[2], "|a|\n|-|\n|b|");
    assert_eq!(shown(&format!("- a\n{}", "    - b\n".repeat(120)))[1], "-\n    - b");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_hunks_between_two_texts_make_one_of_the_other(before in "([a-c]?\r?\n){0,30}z?", after in "([a-c]?\r?\n){0,30}z?") {
        let (mut text, hunks) = (before.clone(), hunks_between(&before, &after));
        hunks.iter().rev().for_each(|(bytes, hunk)| text.replace_range(bytes.clone(), &hunk.after));
        prop_assert_eq!(&text, &after);
        let hunks: Vec<Hunk> = hunks.into_iter().map(|(_, hunk)| hunk).collect();
        prop_assert_eq!(&WholeFile::new(&before, &hunks).unwrap().texts[1], &after);
    }

    #[test]
    fn every_line_of_a_document_is_in_one_block(text in "((# |- |1\\. |  |```|~~~|===|a|é)*\n){0,12}", previous in "((- |a|b)*\n){0,8}") {
        let found = blocks(&text);
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let holding = found.iter().filter(|block| (block.lines[0]..=block.lines[1]).contains(&number));
            prop_assert_eq!(holding.count(), 1, "{}", line);
        }
        prop_assert_eq!(earlier_versions(&previous, &text, &found).len(), found.len());
        prop_assert!(earlier_versions(&text, &text, &found).iter().all(Option::is_none));
    }
}
