use askpanel_core::json::parse;
use askpanel_core::{validate_answers, validate_ask_set};
use proptest::prelude::*;
use proptest::sample::select;

use crate::*;

const DIALECTS: &[&str] = &[
    RELEASE,
    include_str!("../../../../examples/dialects/questions.json"),
    include_str!("../../../../examples/dialects/mcp-form.json"),
    include_str!("../../../../examples/dialects/park.json"),
    include_str!("../../../../examples/dialects/approval.json"),
    include_str!("../../../../examples/dialects/tool-call.json"),
    include_str!("../../../../examples/setup-interview.json"),
    include_str!("../../../../examples/bug-report.json"),
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_request_is_refused_or_reads_the_same_again_and_can_be_replied_to(
        value in mutated(DIALECTS),
        dialect in prop::option::weighted(0.3, select(Dialect::NAMES)),
        edits in prop::collection::vec((0..3usize, any_edit()), 0..12),
    ) {
        let request = match request_in(dialect.unwrap_or_default(), value) {
            Ok(request) => request,
            Err(report) => return if report.is_ok() { Err(TestCaseError::fail("no reason")) } else { Ok(()) },
        };
        prop_assert!(validate_ask_set(request.set.as_value()).is_ok());
        let again = Request::from_value(request.to_value().unwrap(), Some(request.dialect())).unwrap();
        prop_assert_eq!(again.set.as_value(), request.set.as_value());
        let mut form = Form::new(request.set.clone(), DecimalMark::Point);
        edits.into_iter().for_each(|(index, edit)| form.edit_at(index, edit));
        let answers = form.submit(Tier::Url).unwrap_or_else(|_| form.decline_all(None, Tier::Url));
        prop_assert_eq!(validate_answers(&request.set, &parse(&request.submission(None, &answers)).unwrap()).errors, []);
    }
}
