//! What must hold of any request that is read.

use askpanel_core::form::{Edit, Form, Input};
use askpanel_core::json::parse;
use askpanel_core::kinds::{Hunk, Kind};
use askpanel_core::tiers::relay_text;
use askpanel_core::values::DecimalMark;
use askpanel_core::{Answer, Tier, validate_answers, validate_ask_set};
use askpanel_dialects::Request;
use askpanel_diff::{Listing, Row, rows};

/// It is a valid set, reads the same again, and can be shown, answered and replied to.
pub fn exercise(request: &Request) -> Vec<Answer> {
    let set = &request.set;
    assert_eq!(validate_ask_set(set.as_value()).errors, []);
    if let Some(source) = request.to_value() {
        let again = Request::from_value(source, Some(request.dialect())).unwrap();
        assert_eq!(again.set.as_value(), set.as_value());
    }
    relay_text(set);

    let mut form = Form::new(set.clone(), DecimalMark::Point);
    for ask in set.asks() {
        if let Kind::CodeDiff(diff) = &ask.kind {
            diff.hunks().for_each(list);
        }
        let guess = form.suggestion(&ask.id).cloned().map(Edit::Set);
        let edits = [
            Edit::Set(Input::Text("1".into())),
            Edit::Set(Input::Flag(true)),
            Edit::Pick(0),
            Edit::Step(1),
            Edit::DecideRest(true),
        ];
        for edit in edits.into_iter().chain(guess) {
            form.edit(&ask.id, edit);
        }
    }
    finish(request, form)
}

/// Skips what is open, and submits. A server must take the answers.
pub fn finish(request: &Request, mut form: Form) -> Vec<Answer> {
    form.skip_open();
    let answers = form.submit(Tier::Url).unwrap_or_else(|_| form.decline_all(None, Tier::Url));
    let submission = parse(&request.submission(None, &answers)).unwrap();
    assert_eq!(validate_answers(&request.set, &submission).errors, []);
    answers
}

/// Several texts in one input, with `====` between them. Those that are missing are empty.
pub fn parts<const N: usize>(text: &str) -> [&str; N] {
    let mut parts = text.splitn(N, "====\n");
    [(); N].map(|()| parts.next().unwrap_or_default())
}

fn list(hunk: &Hunk) {
    let listing = Listing::new(hunk);
    for row in rows(hunk, &listing.lines, true) {
        if let Row::Pair(cells) = row {
            cells.iter().flatten().for_each(|cell| drop(listing.pieces(hunk, cell)));
        }
    }
}
