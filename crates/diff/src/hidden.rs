//! Characters that would be invisible or would reorder a line. A reviewer must see what they accept.

const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';
const KEYCAP: char = '\u{20e3}';
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// The text, with each such character spelled out.
pub fn reveal(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for (c, is_hidden) in characters(text) {
        if is_hidden { spell(c, &mut shown) } else { shown.push(c) }
    }
    shown
}

/// Each character, and whether it is hidden.
pub(super) fn characters(text: &str) -> impl Iterator<Item = (char, bool)> {
    let (mut rest, mut previous) = (text.chars(), ' ');
    std::iter::from_fn(move || {
        let c = rest.next()?;
        let is_unseen = is_hidden(c) && !shapes(previous, c, rest.clone().next().unwrap_or(' '));
        // An emoji's selector is part of it, so a joiner after that still joins the emoji.
        if is_unseen || c != EMOJI_SELECTOR || rest.as_str().starts_with(EMOJI_SELECTOR) {
            previous = c;
        }
        Some((c, is_unseen))
    })
}

/// Whether an invisible character shows in how its neighbours are drawn.
fn shapes(before: char, c: char, after: char) -> bool {
    let are_both = |is_kind: fn(char) -> bool| is_kind(before) && is_kind(after);
    match c {
        EMOJI_SELECTOR => (before > '\u{2000}' && !is_hidden(before)) || after == KEYCAP,
        JOINER if are_both(is_pictograph) => true,
        JOINER | NON_JOINER => are_both(is_cursive) || are_both(is_indic) || is_virama(before),
        _ => false,
    }
}

fn is_pictograph(c: char) -> bool {
    matches!(c as u32, 0x2194 | 0x2195 | 0x2600..=0x27BF | 0x2B1B | 0x1F300..=0x1FAFF)
}

/// The letters and vowel signs of Arabic, Persian, Urdu and Syriac.
fn is_cursive(c: char) -> bool {
    matches!(c as u32, 0x620..=0x65F | 0x66E..=0x6D3 | 0x6D5 | 0x710..=0x77F | 0x8A0..=0x8FF)
}

/// From Devanagari to Sinhala.
fn is_indic(c: char) -> bool {
    matches!(c as u32, 0x900..=0xDFF) && (c.is_alphabetic() || is_virama(c))
}

/// The sign that takes a consonant's vowel away. A joiner after it picks the consonant's form, even at a word's end.
fn is_virama(c: char) -> bool {
    matches!(c as u32, 0x94D | 0x9CD | 0xA4D | 0xACD | 0xB4D | 0xBCD | 0xC4D | 0xCCD | 0xD4D | 0xDCA)
}

pub(super) fn spell(c: char, shown: &mut String) {
    if c == '\r' { *shown += "‹CR›" } else { *shown += &format!("‹U+{:04X}›", c as u32) }
}

/// Controls, Unicode's default-ignorable code points, and spaces that pass for the ordinary one.
fn is_hidden(c: char) -> bool {
    matches!(c as u32,
        0..=8 | 0xA..=0x1F | 0x7F..=0xA0 | 0xAD | 0x34F | 0x61C | 0x115F | 0x1160 | 0x17B4 | 0x17B5
        | 0x180B..=0x180F | 0x2000..=0x200F | 0x2028..=0x202F | 0x205F..=0x206F | 0x2800 | 0x3164
        | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFFB | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A
        | 0xE0000..=0xE0FFF)
}

#[cfg(test)]
mod tests {
    #[test]
    fn spells_out_what_cannot_be_seen_and_leaves_the_rest() {
        let shown = super::reveal("a\u{202e}b\u{3164}\u{a0}\u{e0101}\r\t é ❤\u{fe0f}\u{fe0f}x\u{fe0f}");
        assert_eq!(shown, "a‹U+202E›b‹U+3164›‹U+00A0›‹U+E0101›‹CR›\t é ❤\u{fe0f}‹U+FE0F›x‹U+FE0F›");
    }

    #[test]
    fn spells_out_a_joiner_only_where_it_joins_nothing() {
        // `+` stands for the joiner, and `|` for the non-joiner.
        let with_joiners = |text: &str| text.replace('+', "\u{200d}").replace('|', "\u{200c}");
        for text in
            ["👩+💻", "🏳\u{fe0f}+🌈", "🧑🏽+⚕\u{fe0f}", "می|خواهم", "क्+ष क्|ष", "അവന്+ ", "1\u{fe0f}\u{20e3}"]
        {
            assert_eq!(super::reveal(&with_joiners(text)), with_joiners(text));
        }
        for text in ["ad+min", "ad|min", "+👩", "👩+", "👩+a", "👩|💻", "👩++💻", "م|a", "م||م", "中+文"]
        {
            let spelled = text.replace('+', "‹U_200D›").replace('|', "‹U_200C›").replace('_', "+");
            assert_eq!(super::reveal(&with_joiners(text)), spelled);
        }
    }
}
