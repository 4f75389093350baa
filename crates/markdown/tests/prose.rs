//! Telling the Markdown in a question from what only looks like it.

use askpanel_markdown::Markup;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn keeps_the_marks_that_were_meant_and_escapes_the_rest() {
    for (text, markdown, plain) in [
        (
            "Drop `a_*`, **not** __init__.py?",
            r"Drop `a_*`, **not** \_\_init\_\_.py?",
            "Drop a_*, not __init__.py?",
        ),
        ("**Run `x*` _now_.** *.rs", r"**Run `x*` _now_.** \*.rs", "Run x* now. *.rs"),
        ("これは**重要**です", "これは**重要**です", "これは重要です"),
        ("See [the *docs*](https://a.b/c_d)", "See [the *docs*](https://a.b/c_d)", "See the docs"),
        ("Which?\n- a_b\n2. c", "Which?\n- a\\_b\n2. c", "Which?\n- a_b\n2. c"),
        ("Run:\n```sh\nrm *_\n```", "Run:\n```sh\nrm *_\n```", "Run:\nrm *_\n"),
    ] {
        let markup = Markup::read(text).unwrap();
        assert_eq!((&markup.markdown[..], &markup.plain[..]), (markdown, plain));
    }
    for text in ["__init__.py", "*.rs or *.py", "*foo.* x", "- 5", "# of pods", "a\nb", "**/*.ts **/*.js"] {
        assert_eq!(Markup::read(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn loses_no_letter(text in r"([aé字1 \n\t#>.*_`~\[\]()\\-]|\*\*|```|\]\(http://\)){0,40}") {
        let letters = |text: &str| text.chars().filter(|c| "aé字1".contains(*c)).collect::<String>();
        if let Some(markup) = Markup::read(&text) {
            prop_assert_eq!(letters(&markup.markdown), letters(&text));
        }
    }
}
