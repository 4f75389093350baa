//! Syntax colours, by the numbers of [`SYNTAX_CLASSES`](askpanel_ui::SYNTAX_CLASSES).

use synoptic::TokOpt;

/// The highlighter's time grows faster than a line's length. A text with a longer line stays plain.
const LONGEST_LINE: usize = 1000;

/// One colour for each UTF-16 unit of the text.
pub(super) fn colors(path: &str, text: &str) -> Option<Vec<u8>> {
    let each_unit = |(run, color): (&str, u8)| std::iter::repeat_n(color, run.encode_utf16().count());
    Some(runs(path, text).into_iter().flat_map(each_unit).collect())
}

/// The whole text in runs, each with its colour. `path` may also be the name of a language.
fn runs<'a>(path: &str, text: &'a str) -> Vec<(&'a str, u8)> {
    let is_short = text.split('\n').all(|line| line.len() <= LONGEST_LINE);
    // With tabs one column wide, a token has as many characters as its source.
    let highlighter = is_short.then(|| synoptic::from_extension(&extension(path), 1)).flatten();
    let Some(mut highlighter) = highlighter else { return vec![(text, 0)] };
    let lines: Vec<String> = text.split('\n').map(String::from).collect();
    highlighter.run(&lines);
    let mut runs = Vec::new();
    for (number, mut rest) in text.split_inclusive('\n').enumerate() {
        for token in highlighter.line(number, &lines[number]) {
            let end =
                rest.char_indices().nth(token.text().chars().count()).map_or(rest.len(), |(end, _)| end);
            runs.push((&rest[..end], color(&token)));
            rest = &rest[end..];
        }
        runs.push((rest, 0));
    }
    runs.retain(|(run, _)| !run.is_empty());
    runs
}

fn extension(path: &str) -> String {
    let ending = path.rsplit(['.', '/']).next().unwrap_or_default().to_ascii_lowercase();
    match ending.as_str() {
        "rust" => "rs",
        "python" | "pyi" => "py",
        "javascript" | "mjs" | "cjs" | "jsx" => "js",
        "typescript" | "mts" | "cts" => "ts",
        "shell" | "zsh" => "sh",
        "kotlin" | "kts" => "kt",
        "csharp" => "cs",
        "jsonc" | "jsonl" => "json",
        "scss" => "css",
        ending => ending,
    }
    .to_owned()
}

fn color(token: &TokOpt) -> u8 {
    let TokOpt::Some(_, kind) = token else { return 0 };
    match kind.as_str() {
        "comment" => 1,
        "string" | "character" => 2,
        "keyword" => 3,
        "digit" | "boolean" | "key" | "heading" => 4,
        "function" | "macro" | "attribute" => 5,
        "struct" | "namespace" | "tag" | "table" => 6,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_by_path_or_language() {
        for name in ["src/main.RS", "rust"] {
            let runs = runs(name, "\tlet é = \"😀\"; // why\n");
            for expected in [("let", 3), ("\"😀\"", 2), ("// why", 1)] {
                assert!(runs.contains(&expected), "{runs:?}");
            }
        }
        assert!(runs("notes.unknown", "let a").iter().all(|(_, color)| *color == 0));
    }

    #[test]
    fn any_text_comes_back_whole() {
        const PARTS: [&str; 28] = [
            "\"", "'", "`", "```", "\"\"\"", "\\", "/*", "*/", "//", "#", "<!--", "-->", "${", "#{", "{",
            "}", "f\"", "\t", "\n", "\r\n", " ", "é", "😀", "漢", "\u{301}", "if", "a(", "1.5",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for language in
            "rs py rb js ts go c cpp cs kt swift php dart lua css html md toml yaml sh sql xml json"
                .split(' ')
        {
            for _ in 0..100 {
                let text: String =
                    (0..random.usize(..24)).map(|_| PARTS[random.usize(..PARTS.len())]).collect();
                assert_eq!(runs(language, &text).iter().map(|(run, _)| *run).collect::<String>(), text);
                assert_eq!(colors(language, &text).unwrap().len(), text.encode_utf16().count());
            }
        }
    }
}
