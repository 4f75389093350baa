//! A comment stays on its words.

use askpanel_markdown::{NumberedText, Quote};

use crate::*;

fn quote(lines: [usize; 2], words: &str, occurrence: usize) -> Quote {
    Quote { lines, words: words.to_owned(), occurrence }
}

/// The quote after each version in turn.
fn followed(start: Quote, versions: &[&str]) -> Quote {
    let step = |quote, pair: &[&str]| NumberedText::new(pair[0]).follow(&NumberedText::new(pair[1]))(&quote);
    versions.windows(2).fold(start, step)
}

#[test]
fn the_same_words_twice_in_a_line_are_two_quotes() {
    let text = plan("repeated-words");
    let document = Document::parse(&text);
    let quotes = text
        .match_indices("the valve")
        .filter_map(|(at, words)| document.quote_selection(at..at + words.len()));
    assert_eq!(
        Vec::from_iter(quotes.map(|quote| (quote.lines[0], quote.occurrence))),
        [(3, 0), (4, 0), (5, 1), (5, 2)]
    );
}

#[test]
fn a_selection_keeps_marks_in_pairs_and_a_block_its_marker() {
    let text = "- One **bold\n  word** and\n  - two\n";
    let document = Document::parse(text);
    let selecting =
        |from: &str, to: &str| document.quote_selection(text.find(from)?..text.find(to)? + to.len());
    assert_eq!(selecting("bold", "and"), Some(quote([1, 2], "**bold\n  word** and", 0)));
    assert_eq!(selecting("word", "word"), Some(quote([2, 2], "word", 0)));
    assert_eq!(document.quote_block(1), Some(quote([3, 3], "- two", 0)));
}

#[test]
fn the_quote_of_a_long_block_is_its_start_and_stands_for_all_of_it() {
    let text = format!("a\n\n{}", "Some words.\n".repeat(50));
    let document = Document::parse(&text);
    let quote = document.quote_block(1).expect("it has words");
    assert_eq!((quote.lines, quote.words.len()), ([3, 52], 300));
    assert_eq!(document.bytes_of(&quote), 3..text.len());
    assert_eq!(followed(quote, &[&text, &format!("b\n{text}")]).lines, [4, 53]);
}

#[test]
fn lines_far_past_the_end_are_no_fault() {
    assert_eq!(followed(quote([1, usize::MAX], "b", 0), &["a\nb\n", "\n\na\nb\n"]), quote([4, 4], "b", 0));
}

#[test]
fn a_quote_stays_where_its_words_were_edited() {
    let others = "the valve\n\n";
    let versions = |lines: &[&str]| Vec::from_iter(lines.iter().map(|line| format!("{others}{line}\n")));
    for (lines, occurrence, expected) in [
        (&["Shut the valve now", "Shut the tap now"][..], 0, quote([3, 3], "the tap", 0)),
        (
            &["the valve.", "the v.", "the .", "the t.", "the tap.", "the tap ."],
            0,
            quote([3, 3], "the tap", 0),
        ),
        (&["the valve, the valve", "the tap, the valve"], 1, quote([3, 3], "the tap", 0)),
        (&["the valve, the valve", "the tap, the valve"], 2, quote([3, 3], "the valve", 0)),
        (&["A the valve B the valve", "A B the valve"], 1, quote([3, 3], "A B the valve", 0)),
        (&["the valve", "New\n\nthe valve"], 0, quote([5, 5], "the valve", 0)),
        (&["Shut the valve", "Shut "], 0, quote([3, 3], "the valve", 0)),
        (&["Shut the valve\nand", "Shut \nand", "Shut \nand the valve"], 0, quote([4, 4], "the valve", 0)),
    ] {
        let versions = versions(lines);
        let versions = Vec::from_iter(versions.iter().map(String::as_str));
        assert_eq!(followed(quote([3, 3], "the valve", occurrence), &versions), expected, "{lines:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_selection_is_in_the_source_at_its_lines(
        text in any_markdown(), previous in any_markdown(), ends in any::<[prop::sample::Index; 2]>(),
    ) {
        let document = Document::revision(&previous, &text);
        // A selection may start or end at any character, and within a text that is not as it was written, at its ends.
        let places = Vec::from_iter(texts(&document).into_iter().flat_map(|(shown, range)| {
            let inner = shown.char_indices().map(|(at, _)| range.start + at).filter(|_| shown.len() == range.len());
            Vec::from_iter(inner.chain([range.start, range.end]))
        }));
        let mut ends = ends.map(|end| if places.is_empty() { 0 } else { *end.get(&places) });
        ends.sort_unstable();
        let selected = document.quote_selection(ends[0]..ends[1]);
        let found = selected.as_ref().and_then(|quote| document.source.find(quote)).unwrap_or_default();
        prop_assert!(text[found].contains(text[ends[0]..ends[1]].trim()));

        let (edited, blocks) = (NumberedText::new(&previous), 0..document.blocks.len());
        for quote in selected.into_iter().chain(blocks.filter_map(|block| document.quote_block(block))) {
            let lines = String::from_iter(text.split_inclusive('\n').take(quote.lines[1]).skip(quote.lines[0] - 1));
            let count = lines.matches(&quote.words).count();
            prop_assert!(if quote.occurrence == 0 { count == 1 } else { count >= quote.occurrence.max(2) }, "{quote:?}");

            let Quote { lines: [first, last], words, .. } = document.source.follow(&edited)(&quote);
            prop_assert!(!words.is_empty() && 1 <= first && first <= last && last <= previous.split_inclusive('\n').count().max(1));
        }
    }
}
