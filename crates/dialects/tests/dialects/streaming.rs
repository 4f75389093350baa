use askpanel_dialects::Tail;

use crate::*;

#[test]
fn every_prefix_gives_the_asks_that_are_whole_and_no_others() {
    for text in [RELEASE, include_str!("../../../../examples/dialects/questions.json")] {
        let whole = Request::from_bytes(text.as_bytes(), None).unwrap().set;
        let mut counts = Vec::new();
        for (end, _) in text.trim_end().char_indices() {
            if let Some(part) = Reader::full().so_far(&text[..end], None, Tail::Settled) {
                assert!(whole.continues(&part.set), "{}", &text[..end]);
                counts.push(part.set.asks().len());
            }
        }
        counts.dedup();
        assert_eq!(counts, Vec::from_iter(1..=whole.asks().len()));
    }
}

#[test]
fn a_last_ask_that_a_parser_has_closed_counts_once_it_has_settled_and_lacks_nothing() {
    let first = ask("a", "text", json!({}));
    let count = |last: Value, tail| {
        Reader::full()
            .so_far(&set_of([first.clone(), last]).to_string(), None, tail)
            .unwrap()
            .set
            .asks()
            .len()
    };
    assert_eq!([Tail::Growing, Tail::Settled].map(|tail| count(ask("b", "text", json!({})), tail)), [1, 2]);
    for unfinished in
        [json!({}), json!({ "id": "b", "type": "ask_text", "prompt": "Wh" }), ask("b", "select", json!({}))]
    {
        assert_eq!(count(unfinished, Tail::Settled), 1);
    }
}
