//! What real git makes of replies is tested with the command, in `crates/cli/tests/cli/review/patch_dialect.rs`.

use askpanel_core::form::{Edit, Form};
use askpanel_core::{Tier, validate_ask_set};
use askpanel_dialects::Request;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::*;

const PLAIN: &str = "--- old/a.txt\t2027-01-31 09:30:00\n+++ new/a.txt\t2027-01-31 09:31:00\n\
    @@ -1,2 +1,4 @@\n one\n+a\n+b\n two\n@@ -10,3 +12,2 @@ title\n ten\n-eleven\n\n";

fn read(patch: &str) -> Result<Request, String> {
    Request::from_bytes(patch.as_bytes(), None).map_err(|report| report.to_string())
}

fn reply(request: &Request, accepts: impl Fn(usize) -> bool) -> Vec<u8> {
    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    (0..form.undecided()).for_each(|hunk| form.edit_at(0, Edit::Decide(hunk, accepts(hunk))));
    request.reply_bytes(&form.submit(Tier::Url).unwrap()).unwrap()
}

#[test]
fn corrects_the_offsets_of_what_follows_a_rejected_hunk() {
    let request = read(PLAIN).unwrap();
    assert_eq!(reply(&request, |_| true), PLAIN.as_bytes());
    assert_eq!(reply(&request, |_| false), b"");
    assert!(
        reply(&request, |hunk| hunk == 1).ends_with(b"09:31:00\n@@ -10,3 +10,2 @@ title\n ten\n-eleven\n\n")
    );
    let second = json!({ "id": "h2", "header": "@@ -10,3 +12,2 @@ title", "before": "ten\neleven\n\n", "after": "ten\n\n" });
    assert_eq!(request.set.as_value()["asks"][0]["spec"]["files"][0]["hunks"][1], second);
}

#[test]
fn sends_back_nothing_that_was_not_shown() {
    let mail = format!("\u{feff}Subject: x\n\n    rm: 1c1\n---\nOnly in new: b\n{PLAIN}-- \n2.47\n");
    let request = read(&mail).unwrap();
    assert_eq!(reply(&request, |_| true), PLAIN.as_bytes());
    assert_eq!(
        request.set.warnings()[0].message,
        "line 5: left out, as the diff does not hold the change: \"Only in new: b\""
    );
}

#[test]
fn names_the_line_where_a_diff_is_broken() {
    for (patch, error) in [
        (PLAIN.replace("+1,4", "+1,3"), "line 3: this hunk has more lines than it says"),
        (PLAIN.replace("-1,2 +1,4", "-1,1 +1,2"), "line 3: this hunk has more lines than it says"),
        (PLAIN.replace("-1,2 +1,4", "-1,3 +1,5"), "line 3: this hunk has fewer lines than it says"),
        (PLAIN[..PLAIN.len() - 9].to_owned(), "line 8: this hunk has fewer lines than it says"),
        (PLAIN.replace("-10,3", "-ten"), "line 8: expected a hunk's header"),
        ("--- a\n+++ b\n@@ -1 +1 @@\n same\n".to_owned(), "line 3: this hunk adds and removes nothing"),
        ("@@ -1 +1 @@\n-a\n+b\n".to_owned(), "line 1: this hunk follows no file"),
        ("diff --git a/a b/a\nindex 1..2 100644\n".to_owned(), "line 1: this file has no change"),
        ("diff --cc a\n".to_owned(), "line 1: a merge's combined diff"),
        ("\x1b[1mdiff --git a/a b/a\x1b[m\n".to_owned(), "line 1: the diff has terminal colours"),
        (" a.txt | 2 +-\n 1 file changed\n".to_owned(), "this is neither JSON nor a unified diff"),
        ("\u{feff} {\"asks\": [}".to_owned(), "not valid JSON: expected value at line 1"),
    ] {
        let actual = read(&patch).unwrap_err();
        assert!(actual.starts_with(error), "{patch}: {actual}");
    }
}

#[test]
fn says_what_else_a_change_does() {
    let hunk = "@@ -1 +1 @@\n-a\n+b\n";
    for (head, path, note) in [
        ("--- old/a\t2027-01-31 09:30:00\n+++ new/a\t1970-01-01 01:00:00 +0100\n", "old/a", "deleted file"),
        ("--- old/a\t1969-12-31 19:00:00 -0500\n+++ new/a\n", "new/a", "new file"),
        ("--- a.orig\n+++ a\n", "a", "compared with a.orig"),
        ("diff --git a/x b/x\n--- a/x\n+++ b/y\n", "y", "renamed from x"),
        ("diff --git a/x b/x\nindex 1..2 120000\n--- a/x\n+++ b/x\n", "x", "symbolic link"),
    ] {
        let request = read(&format!("{head}{hunk}")).unwrap();
        let file = &request.set.as_value()["asks"][0]["spec"]["files"][0];
        assert_eq!([&file["path"], &file["note"]], [path, note]);
    }
    let swap =
        "diff --git a/x b/x\ndeleted file mode 100644\njunk\ndiff --git a/x b/x\nnew file mode 120000\n";
    assert_eq!(reply(&read(swap).unwrap(), |hunk| hunk == 0), swap.replace("junk\n", "").as_bytes());
    let twice = read(&format!("{PLAIN}{PLAIN}")).unwrap();
    assert!(twice.set.warnings()[0].message.starts_with("several changes are to \"new/a.txt\""));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_diff_is_refused_or_gives_a_reply_that_reads_the_same(
        damage in prop::collection::vec((any::<Index>(), 0..9usize, select(vec!["", "\n", "-", "+", "\\ ", "é", "\r", "\"", "diff --git ", "0", "new file mode 1\n"])), 1..4),
    ) {
        let mut patch = format!("{PLAIN}{}", include_str!("../../../../examples/retry.patch")).into_bytes();
        for (at, length, text) in damage {
            let at = at.index(patch.len());
            patch.splice(at..patch.len().min(at + length), text.bytes());
        }
        let Ok(request) = Request::from_bytes(&patch, None) else { return Ok(()) };
        prop_assert!(validate_ask_set(request.set.as_value()).is_ok());
        let again = Request::from_bytes(&reply(&request, |_| true), None).unwrap();
        prop_assert_eq!(again.set.as_value(), request.set.as_value());
    }
}

#[test]
fn an_edited_hunk_still_ends_in_context() {
    let request = Request::from_bytes(b"--- a/f\n+++ b/f\n@@ -5,3 +5,3 @@\n a\n-b\n+B\n z\n", None).unwrap();
    let reply = reply_after(
        &request,
        vec![(0, Edit::Rewrite(0, Some("a\nb\nz\nnew\nz\n".into()))), (0, Edit::Decide(0, true))],
    );
    assert_eq!(reply, "--- a/f\n+++ b/f\n@@ -5,3 +5,5 @@\n a\n b\n+z\n+new\n z\n");
}
