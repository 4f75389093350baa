//! Characters that would be invisible or would reorder a line. A reviewer must see what they accept.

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
    let mut previous = ' ';
    text.chars().map(move |c| {
        // One selector after a symbol makes it an emoji, which shows.
        let makes_emoji = c == '\u{fe0f}' && previous > '\u{2000}' && !is_hidden(previous);
        previous = c;
        (c, is_hidden(c) && !makes_emoji)
    })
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
}
