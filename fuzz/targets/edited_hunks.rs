//! A file, a change to it, and what is typed in place of each hunk. The reply must be a patch that says just that.
#![no_main]

use askpanel_core::form::{Edit, Form};
use askpanel_core::kinds::{Hunk, Kind};
use askpanel_core::values::DecimalMark;
use askpanel_dialects::{Dialect, Request};
use askpanel_diff::{hunks_between, unified_diff, with_line_feeds};
use askpanel_fuzz::{finish, parts};

fn hunks(request: &Request) -> Vec<Hunk> {
    let Kind::CodeDiff(diff) = &request.set.asks()[0].kind else { panic!("a patch became another type") };
    diff.hunks().cloned().collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [before, after, typed] = parts(text);
    let patch = format!("--- a/file\n+++ b/file\n{}", unified_diff(hunks_between(before, after)));
    let Ok(request) = Request::from_bytes(patch.as_bytes(), Some(Dialect::Patch)) else { return };
    let (id, mut form) = (&request.set.asks()[0].id, Form::new(request.set.clone(), DecimalMark::Point));
    let proposed = hunks(&request);
    for (at, hunk) in proposed.iter().enumerate() {
        form.edit(id, Edit::Rewrite(at, Some(hunk.typed_version(&with_line_feeds(typed)))));
    }
    form.edit(id, Edit::DecideRest(true));
    let answers = finish(&request, form);

    let edits = &answers[0].as_value()["meta"]["edits"];
    let versions =
        proposed.iter().map(|hunk| [&hunk.before, edits[&hunk.id].as_str().unwrap_or(&hunk.after)]);
    let expected: Vec<[&str; 2]> = versions.filter(|[before, after]| before != after).collect();
    let reply = request.reply_bytes(&answers).unwrap();
    if expected.is_empty() {
        return assert_eq!(reply, b"");
    }
    let sent = hunks(&Request::from_bytes(&reply, Some(Dialect::Patch)).unwrap());
    assert_eq!(Vec::from_iter(sent.iter().map(|hunk| [hunk.before.as_str(), &hunk.after])), expected);
});
