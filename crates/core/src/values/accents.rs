//! Text as a filter compares it.

/// Latin letters whose stroke or ligature Unicode does not take apart, and how they are typed without it.
const PLAIN: [(char, &str); 11] = [
    ('æ', "ae"),
    ('đ', "d"),
    ('ð', "d"),
    ('ħ', "h"),
    ('ı', "i"),
    ('ł', "l"),
    ('ø', "o"),
    ('œ', "oe"),
    ('ß', "ss"),
    ('þ', "th"),
    ('ς', "σ"),
];

/// Takes the accents off a text that is in lower case, and decomposed as NFKD. Each platform has tables for those two.
pub fn fold(decomposed: &str) -> String {
    let mut folded = String::with_capacity(decomposed.len());
    for c in decomposed.chars().filter(|c| !matches!(c, '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{655}')) {
        match PLAIN.iter().find(|(letter, _)| *letter == c) {
            Some((_, plain)) => folded += plain,
            None => folded.push(c),
        }
    }
    folded
}
