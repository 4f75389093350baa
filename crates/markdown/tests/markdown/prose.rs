//! Telling the Markdown in a question from what only looks like it.

use crate::*;

#[test]
fn keeps_the_marks_that_were_meant_and_shows_the_rest() {
    for (text, shown, plain) in [
        (
            "Drop `a_*`, **not** __init__.py?",
            "Drop CodeSpan(a_*), Strong(not) __init__.py?",
            "Drop a_*, not __init__.py?",
        ),
        ("**Run `x*` _now_.** *.rs", "Strong(Run CodeSpan(x*) Emphasis(now).) *.rs", "Run x* now. *.rs"),
        ("これは**重要**です", "これはStrong(重要)です", "これは重要です"),
        (
            "See [the *docs*](https://a.b/c?d&e)",
            r#"See Link("https://a.b/c?d&e")(the Emphasis(docs))"#,
            "See the docs",
        ),
        ("Which?\n- a_b\n- c", "Which? [-[a_b] -[c]]", "Which?\na_b\nc"),
        ("Run:\n```sh\nrm *_ $a\n```", "Run: Code(\"sh\")(rm *_ $a\n)", "Run:\nrm *_ $a"),
        (
            r"`a` C:\*\ <b> &amp; $x$ f[0](1)",
            r"CodeSpan(a) C:\*\ <b> &amp; $x$ f[0](1)",
            r"a C:\*\ <b> &amp; $x$ f[0](1)",
        ),
        ("`a`\n\n[b]: c", "CodeSpan(a) [b]: c", "a\n[b]: c"),
    ] {
        let document = Document::prose(text).expect(text);
        assert_eq!([sketch(&document), document.plain_text()], [shown, plain]);
    }
    for text in [
        "__init__.py",
        "*.rs or *.py",
        "*foo.* x",
        "- 5",
        "# of _pods",
        "a\nb",
        "**/*.ts **/*.js",
        "2*3*4",
        "~a~",
    ] {
        assert!(Document::prose(text).is_none(), "{text}");
    }
}

#[test]
fn a_drawing_in_a_preview_keeps_its_shape() {
    for drawing in [
        "┌──┐\n│ *a* │\n└──┘",
        "+--+\n| a |\n+--+",
        "pkg/\n  __init__.py\n  a.py",
        "pkg\n|-- __init__.py\n`-- a.py",
    ] {
        let shown = sketch(&Document::preview(&format!("**Layout**\n\n{drawing}")));
        assert_eq!(shown, format!("Strong(Layout) Code(\"\")({drawing}\n)"));
    }
    assert_eq!(sketch(&Document::preview("# Adds __init__.py")), "Heading(1)(Adds __init__.py)");
    assert!(sketch(&Document::preview("| a |\n|-- |\n| b |")).starts_with("Table"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn loses_no_letter(text in r"([aé字 \n\t#>.*_`~\[\]()\\<&$:-]|\*\*|\]\(http://\)){0,40}") {
        let letters = |text: &str| text.chars().filter(|c| "aé字\\<&$".contains(*c)).collect::<String>();
        // What follows an opening fence names its language.
        if let Some(document) = Document::prose(&text).filter(|_| !text.contains("```") && !text.contains("~~~")) {
            prop_assert_eq!(letters(&document.plain_text()), letters(&text));
        }
    }
}
