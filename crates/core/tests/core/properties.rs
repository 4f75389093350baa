use askpanel_core::internal::{DecimalMark, Edit, Input, Mark, draft, lines, parse, spans};
use askpanel_core::kinds::Kind;
use askpanel_core::{AskSet, Tier, validate_answers, validate_ask_set};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::*;

fn any_json() -> impl Strategy<Value = Value> {
    let words = vec!["", "red", "canary", "2027-01-31", "0.2.0", "ask_rank", "url(x)", "(", "\u{0}é"];
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-3..30).prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        select(words).prop_map(Value::from),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            (select(vec!["id", "min", "max", "x"]), inner).prop_map(|(key, value)| json!({ key: value })),
        ]
    })
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(index, item)| pointers(item, format!("{at}/{index}"), all))
        }
        Value::Object(map) => map.iter().for_each(|(key, item)| pointers(item, format!("{at}/{key}"), all)),
        _ => {}
    }
    all.push(at);
}

/// The ten-type example with one place replaced, or given an unknown field.
fn mutated_set() -> impl Strategy<Value = Value> {
    mutated(&[RELEASE])
}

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

fn mutated(examples: &'static [&'static str]) -> impl Strategy<Value = Value> {
    (select(examples), any::<Index>(), any_json(), any::<bool>()).prop_map(|(example, place, value, adds)| {
        let (mut set, mut places) = (serde_json::from_str(example).unwrap(), Vec::new());
        pointers(&set, String::new(), &mut places);
        match set.pointer_mut(place.get(&places).as_str()).unwrap() {
            Value::Object(map) if adds => drop(map.shift_insert(0, "unknown".into(), value)),
            place => *place = value,
        }
        set
    })
}

pub fn any_edit() -> impl Strategy<Value = Edit> {
    let text = select(vec!["", " ", "7", "1,5", "2027-03-01", "2027-03-01T10:00:00Z", "teal", "url(x)", "é"]);
    let input = prop_oneof![
        Just(Input::Empty),
        text.clone().prop_map(|text| Input::Text(text.into())),
        Just(Input::Unreadable("tael".into())),
        prop_oneof![(0..9).prop_map(f64::from), any::<f64>()].prop_map(Input::Number),
        any::<bool>().prop_map(Input::Flag),
        prop::collection::vec(0..4usize, 0..4).prop_map(Input::Picks),
        prop::collection::vec(any::<Option<bool>>(), 0..4).prop_map(Input::Verdicts),
    ];
    prop_oneof![
        4 => input.prop_map(Edit::Set),
        1 => (0..6usize).prop_map(Edit::Pick),
        1 => (0..3usize, prop::option::of(0..4usize)).prop_map(|(row, option)| Edit::PickIn(row, option)),
        1 => prop::option::of(0..4usize).prop_map(Edit::PickInRest),
        1 => (0..4usize, 0..4usize).prop_map(|(from, to)| Edit::Move(from, to)),
        1 => (0..3usize, any::<bool>()).prop_map(|(hunk, verdict)| Edit::Decide(hunk, verdict)),
        1 => (0..3usize, text.clone()).prop_map(|(hunk, remark)| Edit::Remark(hunk, remark.into())),
        1 => (0..3usize, 0..4usize).prop_map(|(from, to)| Edit::DecideAll(from..to, true)),
        1 => (0..4usize, text.clone()).prop_map(|(row, text)| Edit::Type(row, text.into())),
        1 => (-12..12).prop_map(Edit::Step),
        1 => text.prop_map(|note| Edit::Note(note.into())),
        1 => select(vec![Edit::DecideRest(true), Edit::Toggle(Mark::Skip), Edit::Toggle(Mark::Later)]),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_set_is_refused_with_a_reason_or_written_back_whole(value in mutated_set()) {
        let text = value.to_string();
        match text.parse::<AskSet>() {
            Ok(set) => prop_assert_eq!(serde_json::to_string(&set).unwrap(), text),
            Err(report) => prop_assert!(!report.is_ok() && report == validate_ask_set(&value)),
        }
    }

    #[test]
    fn any_request_is_refused_or_reads_the_same_again_and_can_be_replied_to(
        value in mutated(DIALECTS),
        dialect in prop::option::weighted(0.3, select(Dialect::words())),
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

    #[test]
    fn a_panel_can_lay_out_whatever_it_reads(value in mutated_set()) {
        let Ok(set) = read_for_panel(value) else { return Ok(()) };
        prop_assert_eq!(spans(&set).len(), set.asks().len());
        for ask in set.asks() {
            match &ask.kind {
                Kind::Slider(slider) => prop_assert!((slider.min..=slider.max).contains(&slider.resting_value())),
                Kind::CodeDiff(diff) => for hunk in diff.hunks() {
                    let after = lines(hunk).into_iter().filter(|line| line.change != askpanel_core::internal::Change::Removed);
                    prop_assert!(after.map(|line| &hunk.after[line.range]).eq(hunk.after.split_terminator('\n')));
                },
                _ => {}
            }
        }
    }

    #[test]
    fn whatever_a_form_submits_is_valid_and_survives_a_draft(edits in prop::collection::vec((0..11usize, any_edit()), 0..80)) {
        let mut form = form_of(release());
        edits.into_iter().for_each(|(index, edit)| form.edit_at(index, edit));
        for id in form.blocked().invalid {
            form.edit(&id, Edit::Toggle(Mark::Skip));
        }
        form.skip_open();
        let answers = form.submit(Tier::Url).unwrap();
        prop_assert_eq!(validate_answers(&checked(release()), &json!(answers)), Default::default());

        let mut restored = form_of(release());
        draft::restore(&mut restored, &draft::write(&form, 0.0).unwrap());
        prop_assert_eq!(restored.submit(Tier::Url).unwrap(), answers);
    }

    #[test]
    fn a_number_reads_back_as_it_was_shown(number in prop_oneof![-2e3_f64..2e3, prop::num::f64::NORMAL], places in 0..5) {
        let scale = 10_f64.powi(places);
        for number in [number, (number % 1e6 * scale).round() / scale] {
            for mark in [DecimalMark::Point, DecimalMark::Comma] {
                prop_assert_eq!(mark.read(&mark.write(number)), Ok(number));
            }
        }
    }
}
