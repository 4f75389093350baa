//! Each limit, just under and just over.
//!
//! The caps on memory and time stop a runaway. They are far above what is needed, and are no measure of speed.

use serde_json::{Value, json};

use crate::support::requests::{ask, one_ask, set_of, with};
use crate::support::{Invocation, Machine, assert_lacks};

fn capped(machine: &Machine, line: &str) -> Invocation {
    machine.askpanel_after("ulimit -v 524288; ulimit -t 60", line)
}

/// `request` makes a request of a size, and `most` is the largest size that is allowed.
#[track_caller]
fn assert_limit(most: usize, refusal: &str, request: impl Fn(usize) -> String) {
    let machine = Machine::new();
    let convert = |size| capped(&machine, "convert -").stdin(request(size)).run();
    assert_lacks(&convert(most).assert_code(0).stderr, "limit");
    convert(most + 1).assert_exit(1, refusal);
}

/// Makes a thing for each of the ids "0", "1" and so on.
fn times(count: usize, make: impl Fn(&str) -> Value) -> Vec<Value> {
    (0..count).map(|at| make(&at.to_string())).collect()
}

fn labelled(count: usize) -> Vec<Value> {
    times(count, |id| json!({ "id": id, "label": id }))
}

#[test]
fn nesting() {
    assert_limit(64, "limit of 64 levels", |size| {
        let deep = (1..size).fold(json!(0), |inner, _| json!([inner]));
        with(one_ask("a", "text"), json!({ "deep": deep })).to_string()
    });
}

mod slow {
    use super::*;
    use crate::support::assert_matches;
    use crate::support::requests::answered;

    const MIB: usize = 1 << 20;

    #[test]
    fn bytes() {
        let request = one_ask("a", "text").to_string();
        assert_limit(16 * MIB, "limit of 16 MiB", |size| request.clone() + &" ".repeat(size - request.len()));
    }

    #[test]
    fn asks() {
        assert_limit(5000, "limit of 5000", |size| {
            set_of(times(size, |id| ask(id, "confirm", json!({})))).to_string()
        });
    }

    #[test]
    fn options() {
        assert_limit(10_000, "limit of 10000", |size| {
            set_of([ask("a", "select", json!({ "options": labelled(size) }))]).to_string()
        });
    }

    #[test]
    fn ranked_items() {
        assert_limit(10_000, "limit of 10000", |size| {
            set_of([ask("a", "rank", json!({ "items": labelled(size) }))]).to_string()
        });
    }

    #[test]
    fn hunks() {
        assert_limit(20_000, "limit of 20000", |size| {
            let hunks = times(size, |id| json!({ "id": id, "after": "x" }));
            set_of([ask("a", "code_diff", json!({ "files": [{ "path": "a", "hunks": hunks }] }))]).to_string()
        });
    }

    #[test]
    fn a_text_answer_under_a_pattern_that_would_backtrack_for_ever() {
        let machine = Machine::new();
        machine.write("request.json", set_of([ask("a", "text", json!({ "pattern": "(a+)+$" }))]).to_string());
        for (value, code, refusal) in [
            ("a".repeat(MIB + 1), 1, "limit of 1 MiB"),
            ("a".repeat(MIB - 1) + "!", 1, "expected format"),
            ("a".repeat(MIB), 0, ""),
        ] {
            let answers = json!([answered("a", "text", value)]);
            let validate = capped(&machine, "validate request.json --answers -").stdin_json(&answers);
            validate.run().assert_exit(code, refusal);
        }
    }

    #[test]
    fn a_sloppy_request_over_a_limit_is_refused_in_little_memory() {
        let list = |count, item: &str| format!("[{}]", vec![item; count].join(","));
        let select =
            |count| format!(r#"{{"type":"select","prompt":"?","options":{}}}"#, list(count, r#""a""#));
        let selects = [vec![select(4000); 300], vec![select(10_001)]].concat().join(",");
        let question = format!(r#"{{"question":"?","choices":{}}}"#, list(1_000_000, r#""a""#));
        let machine = Machine::new();
        for (words, request) in [
            ("/asks: 900000 asks", format!(r#"{{"asks":{}}}"#, list(900_000, r#"{"prompt":"?"}"#))),
            ("/asks/300/spec/options: 10001 options", format!(r#"{{"asks":[{selects}]}}"#)),
            ("/questions/0/options: 1000000 options", format!(r#"{{"questions":[{question}]}}"#)),
        ] {
            let convert =
                machine.askpanel_after("ulimit -v 292968; ulimit -t 20", "convert -").stdin(request);
            let said = convert.run().assert_code(1).stderr;
            assert_matches(said.trim(), &format!("^error: stdin: {words} are over the limit.*$"));
        }
    }
}
