use askpanel_core::form::{Edit, Mark, spans};
use askpanel_core::kinds::Kind;
use askpanel_core::values::DecimalMark;
use askpanel_core::{AskSet, Tier, draft, validate_answers, validate_ask_set};
use askpanel_diff::lines;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::*;

/// The ten-type example with one place replaced, or given an unknown field.
fn mutated_set() -> impl Strategy<Value = Value> {
    mutated(&[RELEASE])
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
    fn a_panel_can_lay_out_whatever_it_reads(value in mutated_set()) {
        let Ok(set) = read_for_panel(value) else { return Ok(()) };
        prop_assert_eq!(spans(&set).len(), set.asks().len());
        for ask in set.asks() {
            match &ask.kind {
                Kind::Slider(slider) => prop_assert!((slider.min..=slider.max).contains(&slider.resting_value())),
                Kind::CodeDiff(diff) => for hunk in diff.hunks() {
                    let after = lines(hunk).into_iter().filter(|line| line.change != askpanel_diff::Change::Removed);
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
