//! Comments on lines, edited hunks, and documents.

use askpanel_core::kinds::{Hunk, Kind};
use askpanel_core::review::Anchor;
use askpanel_core::tiers::relay_text;
use askpanel_core::{AskSet, draft, read_answers, validate_answers};
use askpanel_diff::{WholeFile, hunks_between};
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
fn comments_edits_and_undo_outlast_a_reload_and_a_rejected_edit_is_only_a_suggestion() {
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
    assert_eq!(answers[0]["meta"]["rejectedEdits"], json!({ "i": "Y" }));
    let notes = json!([
        { "hunk": "h", "side": "new", "lines": [20, 21], "text": "Why?" },
        { "hunk": "i", "side": "old", "lines": [1, 1], "text": "Keep" },
    ]);
    assert_eq!(answers[0]["meta"]["lineNotes"], notes);
    assert!(validate_answers(form.set(), &answers).errors.is_empty());
    assert_eq!(
        paths(&validate_answers(&checked(diff(false)), &answers).errors),
        ["/0/meta/edits/h", "/0/meta/rejectedEdits/i"]
    );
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
fn the_lines_around_a_hunk_take_comments_if_its_file_has_a_source() {
    let mut set = diff(false);
    set["asks"][0]["spec"]["files"][0]["source"] = "".into();
    let mut form = form_of(set);
    form.edit("a", Edit::Comment(at(0, 1, [3, 3]), "And this".into()));
    form.edit("a", Edit::DecideRest(true));
    let answers = json!(form.submit(Tier::Url).unwrap());
    assert_eq!(answers[0]["meta"]["lineNotes"][0]["lines"], json!([3, 3]));
    assert!(validate_answers(form.set(), &answers).errors.is_empty());
}

#[test]
fn an_earlier_verdict_decides_nothing_until_it_is_given_again() {
    let mut set = diff(false);
    set["asks"][0]["spec"]["earlierVerdicts"] = json!({ "h": true, "i": false });
    let mut form = form_of(set);
    assert!(form.entry_at(0).is_untouched());
    form.edit("a", Edit::AcceptAgain);
    assert_eq!([0, 1].map(|hunk| form.entry_at(0).input.verdict(hunk)), [Some(true), None]);
}

#[test]
fn two_comments_on_the_same_words_in_a_line_stay_two() {
    let set = single("document", json!({ "markdown": "the valve, the valve\n" }));
    let mut form = form_of(set.clone());
    for (occurrence, text) in [(2, "Second"), (1, "First")] {
        let anchor = Anchor { quote: "the valve".into(), occurrence, ..at(0, 0, [1, 1]) };
        form.edit("a", Edit::Comment(anchor, text.into()));
    }
    let (stored, mut form) = (draft::write(&form, 0.0).unwrap(), form_of(set.clone()));
    draft::restore(&mut form, &stored);
    form.edit("a", Edit::Approve(false));
    let answers = json!(form.submit(Tier::Url).unwrap());
    let comment = |occurrence, text| json!({ "quote": "the valve", "lines": [1, 1], "occurrence": occurrence, "text": text });
    assert_eq!(answers[0]["value"]["comments"], json!([comment(1, "First"), comment(2, "Second")]));
    assert_eq!(json!(read_answers(&checked(set), &answers).unwrap()), answers);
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
fn a_comment_finds_its_words_again_after_they_were_erased_and_brought_back() {
    let mut form = form_of(single("document", json!({ "markdown": "Two\n\nTwo\n", "editable": true })));
    form.edit("a", Edit::Comment(Anchor { quote: "Two".into(), ..at(0, 0, [3, 3]) }, "No".into()));
    for edit in [
        Edit::Rewrite(0, Some(String::new())),
        Edit::Rewrite(0, Some("Two\n\nTwo\n".into())),
        Edit::Approve(false),
    ] {
        form.edit("a", edit);
    }
    assert_eq!(form.entry_at(0).value().unwrap()["comments"][0]["lines"], json!([3, 3]));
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
}
