//! A revision is the new version, with its changes marked in place.

use crate::*;

fn compared(previous: &str, text: &str) -> String {
    sketch(&Document::revision(previous, text))
}

fn marks(sketch: &str) -> Vec<&str> {
    let mark = |(at, _)| {
        let rest: &str = &sketch[at..];
        let end = if rest.starts_with("{+") { "+}" } else { rest.starts_with("{-").then_some("-}")? };
        Some(&rest[..rest.find(end)? + 2])
    };
    sketch.match_indices('{').filter_map(mark).collect()
}

#[test]
fn an_added_step_is_one_added_step() {
    let shown = compared(
        "For thirty days.\n\n1. Add\n2. Write\n3. Read\n",
        "For seven days.\n\n1. Add\n2. Flag\n3. Write\n4. Read\n",
    );
    assert_eq!(shown, "For {-thirty-}{+seven+} days. [1[Add] 2[{+Flag+}] 3[Write] 4[Read]]");
}

#[test]
fn words_cells_lines_and_items_are_marked() {
    let shown = compared(&plan("everything"), &plan("everything-revised"));
    let short = Vec::from_iter(marks(&shown).into_iter().map(|mark| mark.lines().next().unwrap_or_default()));
    assert_eq!(
        short,
        [
            "{-exhaust the database pool-}",
            "{+starve every other client+}",
            "{-Heading(2)(Architecture)-}",
            "{-Diagram(flowchart LR",
            "{-60-}",
            "{+120+}",
            "{+, { retryAfter }+}",
            "{-Configuration-}",
            "{+Tiers+}",
            "{-600-}",
            "{+900+}",
            "{-100-}",
            "{+150+}",
            "{-Checkbox(false)-}",
            "{+Checkbox(true)+}",
            "{+Checkbox(false)Load test+}",
            "{-Watch the dashboard for a week-}",
            "{+Heading(2)(Metrics)+}",
            "{+We export CodeSpan(limited_total) per tier.+}",
        ]
    );
    assert!(shown.contains("-[{-Watch the dashboard for a week-}] 2[Enforce"), "{shown}");
}

#[test]
fn what_only_a_link_or_a_style_changes_is_marked_and_a_new_wrapping_is_not() {
    assert_eq!(
        compared("See [it](a) now", "See [it](b) now"),
        r#"See {-Link("a")(it)-}{+Link("b")(it)+} now"#
    );
    assert_eq!(compared("Do not go", "Do **not** go"), "Do {-not-}{+Strong(not)+} go");
    assert_eq!(compared("**Do it now**", "**Do it later**"), "Strong(Do it {-now-}{+later+})");
    assert_eq!(Document::revision("one two\nthree", "one\ntwo three").changes(), [0; 0]);
    assert_eq!(Document::revision("> [!NOTE]\n> a", "> [!CAUTION]\n> a").changes(), [0]);
}

#[test]
fn a_cell_is_compared_with_the_one_under_the_same_heading() {
    let shown = compared(
        "|Risk|Chance|Owner|Gone|\n|-|-|-|-|\n|Lost rows|high|Bob|x|\n|Slow|low|Ann|y|",
        "|Risk|Impact|Chance|Owner|\n|-|-|-|-|\n|Lost rows|severe|low|Bob|",
    );
    let rows = "HeadRow(|Risk|{+Impact+}|Chance|Owner|{-Gone-})Row(|Lost rows|{+severe+}|{-high-}{+low+}|Bob|{-x-}){-Row(|Slow||low|Ann|y)-}";
    assert_eq!(shown, format!("Table({rows})"));
}

#[test]
fn a_rewritten_sentence_is_replaced_whole() {
    let shown = compared(
        "It runs at night. We retry each batch three times.",
        "It runs at night. A failed batch is never tried.",
    );
    assert_eq!(
        shown,
        "It runs at night. {-We retry each batch three times-}{+A failed batch is never tried+}."
    );
}

#[test]
fn a_huge_line_gets_word_marks_only_where_they_are_cheap() {
    let line = |seed: usize| {
        String::from_iter((0..60_000).map(|at| ["ab ", "cd ", "ef "][(at * at + seed * at / 7) % 3]))
    };
    let one_word = compared(&format!("{0} old {0}", line(0)), &format!("{0} new {0}", line(0)));
    assert_eq!(marks(&one_word), ["{-old-}", "{+new+}"]);
    // One mark for each part that it is shown in, and not thousands.
    assert!(marks(&compared(&line(0), &line(1))).len() < 100);
}

/// Each has its own number as a word, and starts a block.
fn block(shape: usize, number: usize, word: &str) -> String {
    match shape {
        0 => format!("## Part n{number} {word}\n\n"),
        1 => format!("Some **text** n{number} with\n{word} in it.\n\n"),
        2 => format!("- item n{number} {word}\n\n"),
        3 => format!("1. step n{number} {word}\n\n"),
        4 => format!("```\nlet n{number} = {word};\nend\n```\n\n"),
        5 => format!("| n{number} | b |\n|-|-|\n| {word} | c |\n\n"),
        _ => format!("> quoted n{number} {word}\n\n"),
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn only_the_blocks_that_were_edited_are_marked(blocks in prop::collection::vec((0..7usize, 0..9usize), 1..30)) {
        let (mut previous, mut text) = (String::new(), String::new());
        for (number, (shape, edit)) in blocks.iter().copied().enumerate() {
            previous += &if edit == 0 { String::new() } else { block(shape, number, "old") };
            text += &if edit == 1 { String::new() } else { block(shape, number, if edit == 2 { "new" } else { "old" }) };
        }
        let revision = Document::revision(&previous, &text);
        for (number, (_, edit)) in blocks.iter().enumerate() {
            let is_it = |node: &&Node| sketch_node(node).split(|c: char| !c.is_alphanumeric()).any(|word| word == format!("n{number}"));
            let marks = Vec::from_iter(revision.blocks.iter().map(|block| &block.node).filter(is_it).map(|node| node.revised != Revised::Kept));
            prop_assert!(!marks.is_empty() && marks.iter().all(|is_marked| *is_marked == (*edit < 3)), "{number} in {}", sketch(&revision));
        }
    }

    #[test]
    fn a_revision_shows_all_of_the_new_version(text in any_markdown(), previous in any_markdown(), cut in 0..40usize) {
        let edited = String::from_iter(text.chars().take(cut).chain(previous.chars().take(3)).chain(text.chars().skip(cut + 2)));
        let words = |document: &Document| String::from_iter(texts(document).into_iter().map(|(text, _)| text));
        for previous in [&previous, &edited] {
            prop_assert_eq!(words(&Document::revision(previous, &text)), words(&Document::parse(&text)));
        }
        prop_assert!(Document::revision(&text, &text).changes().is_empty());
    }
}
