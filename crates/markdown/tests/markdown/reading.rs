//! It reads as on GitHub.

use askpanel_markdown::Targets;

use crate::*;

fn read(text: &str) -> String {
    sketch(&Document::parse(text))
}

#[test]
fn a_plan_with_everything_shows_no_syntax() {
    let shown = read(&plan("everything"));
    for expected in [
        r#"Link("https://datatracker.ietf.org/doc/draft-ietf-httpapi-ratelimit-headers/")(IETF draft)"#,
        r#"Link("https://example.com/api/issues/482")(https://example.com/api/issues/482)"#,
        "Quote(Some(Warning))[This changes",
        "Diagram(flowchart LR\n",
        "|Per API keyBreakRaised on request",
        "-[Checkbox(true)Audit current traffic]",
        r#"[1[Deploy in shadow modeFootnoteReference("1")] 2[Watch the dashboard for a week] 3["#,
        "Details(false)[Summary(Alternatives considered) [-[Nginx",
        "Comment( TODO: ask security about IP limits )",
        r#"Footnote("1")[Shadow mode logs"#,
    ] {
        assert!(shown.contains(expected), "{expected} is not in {shown}");
    }
}

#[test]
fn however_a_file_was_saved_it_reads_the_same() {
    let text = format!("---\ntitle: A\n---\n{}", plan("everything"));
    assert!(read(&text).starts_with("Code(\"yaml\")(title: A\n) Heading(1)"));
    assert_eq!(read(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).replace('\r', ""), read(&text));
    assert_eq!(read("a\n\n---\nb: c\n\n---\n"), "a Rule b: c Rule");
}

#[test]
fn bold_holds_beside_cjk_punctuation() {
    let shown = read(&plan("cjk-bold"));
    let bold = Vec::from_iter(shown.split("Strong(").skip(1).filter_map(|rest| rest.split(')').next()));
    assert_eq!(bold, ["注意：", "「乾いた区画」", "「湿った区画」", "第一步：", "不要删除旧定时器。"]);
    assert!(!shown.contains('*'));
}

#[test]
fn math_is_as_it_was_written_and_prices_are_text() {
    let shown = read(&plan("math"));
    assert!(shown.contains("Math { is_display: false }($a*b*c$)"), "{shown}");
    assert!(
        shown.contains("Math { is_display: true }($$\nW = \\sum_{i=1}^{n} q_i \\, t_i\n+ \\frac{L}{2}\n$$)"),
        "{shown}"
    );
    assert!(shown.ends_with(" A probe costs $4 and a valve $11."), "{shown}");
    assert_eq!(read("From $5-$10"), "From $5-$10");
}

#[test]
fn a_cell_has_its_lines_and_its_pipes() {
    let shown = read(&plan("table-breaks"));
    assert!(shown.contains("|Flash itBreakPair the probesBreakSeal the lid|CodeSpan(Dry | Wet)"), "{shown}");
}

#[test]
fn a_few_tags_are_known_and_the_others_are_text() {
    for (text, shown) in [
        ("<KBD>Ctrl</KBD> H<sub>2</sub>O x<sup>2", "Key(Ctrl) HSubscript(2)O xSuperscript(2)"),
        ("a <b onclick=x>b</b> </kbd>", "a Html(<b onclick=x>)bHtml(</b>) Html(</kbd>)"),
        ("<script>x</script>", "Html(<script>x</script>)"),
        ("<details open><summary>A</summary>b</details>\n\nc", "Details(true)[Summary(A) b] c"),
        ("- <details>\n\n  a\n- b", "[-[Details(false)[a]] -[b]]"),
        ("<details>\n\na\n</details>\n\nb", "Details(false)[a] b"),
        ("<!-- a\n\nb -->c", "Comment( a\n\nb )c"),
        ("- [x] a\n\n- [ ] b\n-", "[-[Checkbox(true)a] -[Checkbox(false)b] -[]]"),
        ("(see https://a.b/c_(d)).", r#"(see Link("https://a.b/c_(d)")(https://a.b/c_(d)))."#),
    ] {
        assert_eq!(read(text), shown, "{text}");
    }
}

#[test]
fn no_word_of_the_source_is_out_of_reach() {
    for (text, shown) in [
        (
            "a [b]\n\n[//]: # (drop it)\n[b]: x\n[b]: again\n\n- c",
            r#"a Link("x")(b) Comment([//]: # (drop it)) Comment([b]: again) [-[c]]"#,
        ),
        ("[a](x \"drop it\")", r#"Link("x")(a)Comment(drop it)"#),
        ("[a]\n\n[a]: x 'drop it'", r#"Link("x")(a)Comment(drop it)"#),
        (
            "|a|b|\n|-|-|\n|1|`cat x | sh` too|\n|2|\n|3|4|",
            "Table(HeadRow(|a|b)Row(|1|`cat x| sh` too)Row(|2|)Row(|3|4))",
        ),
        ("```sh then drop it\nls\n```", "Comment(then drop it) Code(\"sh\")(ls\n)"),
        ("Keep <!--> these", "Keep Html(<!-->) these"),
    ] {
        assert_eq!(read(text), shown, "{text}");
    }
}

#[test]
fn links_lead_to_headings_and_footnotes() {
    let document = Document::parse("# A `b`!\n\nx[^Z] y[^a]\n\n# A b\n\n[^a]: one\n\n[^z]: two\n");
    let targets = Targets::of(&document);
    let names = ["a-b", "A-b-1", &Targets::footnote("z"), &Targets::reference("a"), "none"];
    assert_eq!(names.map(|name| targets.block(name)), [Some(0), Some(2), Some(4), Some(1), None]);
    assert_eq!(["z", "a"].map(|label| targets.footnote_number(label)), [Some(1), Some(2)]);
}

#[test]
fn whatever_is_long_or_deep_is_shown_in_small_parts() {
    for piece in [
        "word ",
        "字",
        "- a\n",
        "  - a\n",
        "|b|\n",
        "> a\n>\n",
        "> ",
        "*a ",
        "<kbd>",
        "<details>\n",
        "[![",
        "`a` ",
    ] {
        for start in ["", "- x\n", "|a|\n|-|\n", "```\n"] {
            let text = format!("{start}{}", piece.repeat(100_000 / piece.len()));
            let document = Document::parse(&text);
            for section in document.sections() {
                let size: usize =
                    document.blocks[section].iter().map(|block| sketch_node(&block.node).len()).sum();
                assert!(size < 40_000 || start.starts_with('|'), "{size} for {start:?} and {piece:?}");
            }
        }
    }
    let list = Document::parse(&"1. a\n".repeat(1000));
    let last = list.sections().pop().expect("it has sections");
    assert!(last.start > 0);
    assert!(matches!(list.branches(last)[..], [Branch::Container { is_continued: true, .. }]));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_text_knows_its_place(text in any_markdown(), previous in any_markdown()) {
        for document in [Document::parse(&text), Document::revision(&previous, &text)] {
            for (shown, range) in texts(&document) {
                let written = &text[range];
                let is_blank = |c: char| c.is_whitespace();
                prop_assert!(shown.len() != written.len() || shown.replace(is_blank, " ") == written.replace(is_blank, " "), "{shown:?} for {written:?}");
            }
            prop_assert!(document.blocks.is_sorted_by_key(|block| block.node.range.start));
        }
    }
}
