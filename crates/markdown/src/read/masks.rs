//! Hides from the parser what it would misread.
//!
//! A mask is as long as what it covers. So the parser's positions hold for the source, from which all text is taken.

use std::borrow::Cow;

use super::Syntax;

/// Punctuation, like the signs that it covers, and no mark in Markdown.
const NO_MARK: &str = "%";

struct Masked<'a>(Cow<'a, str>);

impl Masked<'_> {
    fn cover(&mut self, at: usize, mask: &str) {
        self.0.to_mut().replace_range(at..at + mask.len(), mask);
    }
}

pub(super) fn apply(source: &str, syntax: Syntax) -> Cow<'_, str> {
    let mut masked = Masked(source.into());
    let body = source.strip_prefix('\u{feff}').unwrap_or(source);
    if body.len() < source.len() {
        masked.cover(0, "\n\n\n");
    }
    cjk_punctuation(source, &mut masked);
    match syntax {
        Syntax::GitHub => {
            front_matter(source, source.len() - body.len(), &mut masked);
            display_math(source, &mut masked);
        }
        Syntax::Prose => stray_signs(source, &mut masked),
    }
    masked.0
}

/// Each line, and the byte at which it starts.
fn lines(text: &str, mut start: usize) -> impl Iterator<Item = (usize, &str)> {
    text[start..].split_inclusive('\n').map(move |line| {
        start += line.len();
        (start - line.len(), line)
    })
}

/// CommonMark takes `**注意：**本` for no emphasis, as it expects a space after such a sign. A letter needs none.
fn cjk_punctuation(source: &str, masked: &mut Masked) {
    if source.is_ascii() {
        return;
    }
    let is_sign = |c: &char| matches!(c, '\u{3001}'..='\u{303f}' | '\u{ff01}'..='\u{ff65}' | '“' | '”' | '‘' | '’' | '…' | '・');
    for (at, _) in source.match_indices(['*', '~']) {
        if let Some(sign) = source[..at].chars().next_back().filter(is_sign) {
            masked.cover(at - sign.len_utf8(), "字");
        }
        if source[at + 1..].chars().next().filter(is_sign).is_some() {
            masked.cover(at + 1, "字");
        }
    }
}

/// The YAML with which many a file starts becomes a fence. The parser's own option would also find it further down.
fn front_matter(source: &str, start: usize, masked: &mut Masked) {
    let mut lines = lines(source, start);
    let is_yaml = lines.next().is_some_and(|(_, line)| line.trim_end() == "---")
        && lines.next().is_some_and(|(_, line)| line.contains(':'));
    if let Some((end, _)) = is_yaml.then(|| lines.find(|(_, line)| line.trim_end() == "---")).flatten() {
        [start, end].into_iter().for_each(|at| masked.cover(at, "~~~"));
    }
}

/// Between two lines of `$$`, a line that starts with `+` or `-` is a part of the formula, and no list.
fn display_math(source: &str, masked: &mut Masked) {
    if !source.contains("$$") {
        return;
    }
    let mut starts: Option<Vec<usize>> = None;
    for (start, line) in lines(source, 0) {
        let unquoted = line.trim_start_matches([' ', '\t', '>']);
        match (unquoted.trim_end(), &mut starts) {
            ("$$", None) => starts = Some(Vec::new()),
            ("$$", Some(_)) => starts.take().into_iter().flatten().for_each(|at| masked.cover(at, "x")),
            (text, _) if text.is_empty() || text.starts_with("```") || text.starts_with("~~~") => {
                starts = None
            }
            (text, Some(starts))
                if text.starts_with(|c: char| c.is_ascii_digit() || "+-*#=|<".contains(c)) =>
            {
                starts.push(start + line.len() - unquoted.len());
            }
            _ => {}
        }
    }
}

/// In a sentence, `C:\temp`, `Vec<T>`, `&amp;`, `$HOME` and `[a]: b` mean just what they say.
fn stray_signs(source: &str, masked: &mut Masked) {
    for (at, sign) in source.match_indices(['\\', '<', '&', '$', ':']) {
        let is_stray = match sign {
            "\\" => !source[at + 1..].starts_with('|'),
            ":" => source[..at].ends_with(']'),
            _ => true,
        };
        if is_stray {
            masked.cover(at, NO_MARK);
        }
    }
    // A lone line is a sentence, even if it starts as "# of workers" or "> 5 GB" does.
    let rest = source.trim_start_matches(|c: char| c.is_ascii_digit());
    let starts_block =
        rest.starts_with(['#', '>', '-', '+', '.', ')']) || rest.starts_with("* ") || rest.starts_with("~~~");
    if !source.contains('\n')
        && (starts_block || rest.strip_prefix("```").is_some_and(|info| !info.contains('`')))
    {
        masked.cover(source.len() - rest.len(), NO_MARK);
    }
}
