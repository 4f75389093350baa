//! Numbers as people type and read them.

use serde_json::Value;

use crate::strings::{Message, Text};

/// Up to here a double holds every whole number.
const MAX_EXACT: f64 = 9_007_199_254_740_992.0;

/// What the person's language puts before the fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DecimalMark {
    /// 1.5
    #[default]
    Point,
    /// 1,5
    Comma,
}

impl DecimalMark {
    fn char(self) -> char {
        if self == Self::Comma { ',' } else { '.' }
    }

    /// The number as the person would type it.
    pub fn write(self, number: f64) -> String {
        to_json(number).to_string().chars().map(|c| if c == '.' { self.char() } else { c }).collect()
    }

    /// Reads either mark, and grouped thousands. Asks back where both readings are likely.
    pub fn read(self, typed: &str) -> Result<f64, Message> {
        let text: String = typed.trim().chars().map(|c| self.to_ascii(c)).collect();
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let sign = if mantissa.starts_with('-') { "-" } else { "" };
        let digits = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);

        let (whole, fraction) = match digits.rfind(['.', ',']).map(|at| digits.split_at(at)) {
            // A mark that repeats can only be grouping.
            Some((whole, rest)) if !whole.contains(&rest[..1]) => {
                let could_be_grouping = ungroup(digits).is_some() && !rest.starts_with(self.char());
                if could_be_grouping {
                    let (mark, fraction) = (self.char(), &rest[1..]);
                    return Err(Text::NumberAmbiguous
                        .with("whole", format!("{sign}{whole}{fraction}"))
                        .with("decimal", format!("{sign}{whole}{mark}{fraction}")));
                }
                (whole, &rest[1..])
            }
            _ => (digits, ""),
        };
        let whole = ungroup(whole).filter(|_| is_digits(fraction)).ok_or(Text::NumberUnreadable)?;
        if whole.is_empty() && fraction.is_empty() {
            return Err(Text::NumberUnreadable.into());
        }
        // The JSON reader is in the bundle already, and `str::parse` would bring a second one.
        let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty()).unwrap_or("0");
        let json = format!("{sign}{whole}.{fraction}0e{exponent}");
        let number =
            crate::json::parse(&json).ok().and_then(|value| value.as_f64()).ok_or(Text::NumberUnreadable)?;
        if significant(&json) != significant(&to_json(number).to_string()) {
            return Err(Text::NumberTooPrecise.into());
        }
        Ok(number)
    }

    /// Digits and signs as Arabic and East Asian keyboards type them.
    fn to_ascii(self, c: char) -> char {
        let digit = |zero: char| char::from(b'0' + (c as u32 - zero as u32) as u8);
        match c {
            '٠'..='٩' => digit('٠'),
            '۰'..='۹' => digit('۰'),
            '０'..='９' => digit('０'),
            '−' | '－' => '-',
            '．' => '.',
            '，' => ',',
            '٫' => self.char(),
            '٬' | '\'' | '’' | '\u{a0}' | '\u{202f}' => ' ',
            _ => c.to_ascii_lowercase(),
        }
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a whole number, which may be grouped in threes by one separator.
fn ungroup(text: &str) -> Option<String> {
    let Some(separator) = text.chars().find(|c| ['.', ',', ' '].contains(c)) else {
        return is_digits(text).then(|| text.to_owned());
    };
    let groups: Vec<&str> = text.split(separator).collect();
    let starts_well = (1..=3).contains(&groups[0].len()) && !text.starts_with('0');
    let is_grouped = starts_well && groups[1..].iter().all(|group| group.len() == 3);
    Some(groups.concat()).filter(|digits| is_grouped && is_digits(digits))
}

fn significant(json: &str) -> String {
    let digits: String = json.chars().take_while(|c| *c != 'e').filter(char::is_ascii_digit).collect();
    digits.trim_matches('0').to_owned()
}

/// In the 15 digits that a person can type, so that 0.3 is three times 0.1.
pub fn is_multiple(number: f64, step: f64) -> bool {
    if step.fract() == 0.0 {
        return number % step == 0.0;
    }
    format!("{:.14e}", (number / step).round() * step + 0.0) == format!("{:.14e}", number + 0.0)
}

/// Whole numbers are written without a fraction.
pub fn to_json(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() <= MAX_EXACT { (number as i64).into() } else { number.into() }
}

/// A sum without binary noise: 0.1 + 0.2 is 0.3.
pub(crate) fn add(a: f64, b: f64) -> f64 {
    let (sum, size) = (a + b, a.abs().max(b.abs()));
    let mut scale = 1.0;
    while size * scale < 1e13 && scale < 1e22 {
        scale *= 10.0;
    }
    let rounded = (sum * scale).round() / scale;
    if scale > 1.0 && scale < 1e22 { rounded } else { sum }
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::*;

    #[test]
    fn reads_what_has_one_meaning_in_any_language() {
        for (typed, number) in [
            ("42", 42.0),
            (" -007 ", -7.0),
            ("1.5", 1.5),
            ("1,5", 1.5),
            (",5", 0.5),
            ("5.", 5.0),
            ("0,125", 0.125),
            ("1234,567", 1234.567),
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("1,234,567", 1_234_567.0),
            ("1 234,567", 1234.567),
            ("2E-3", 0.002),
            ("−１２", -12.0),
            ("١٢٫٥", 12.5),
            ("0", 0.0),
            ("1e21", 1e21),
            ("9007199254740992", MAX_EXACT),
        ] {
            assert_eq!((Point.read(typed), Comma.read(typed)), (Ok(number), Ok(number)), "{typed}");
        }
    }

    #[test]
    fn asks_back_when_a_foreign_mark_could_be_grouping() {
        assert_eq!((Point.read("1.234"), Comma.read("1,234")), (Ok(1.234), Ok(1.234)));
        let question = |mark: DecimalMark, typed| mark.read(typed).unwrap_err().to_string();
        assert_eq!(question(Point, "1,234"), "Do you mean 1234 or 1.234? Type it that way.");
        assert_eq!(question(Comma, "-1.234"), "Do you mean -1234 or -1,234? Type it that way.");
    }

    #[test]
    fn refuses_what_it_would_have_to_change() {
        for typed in
            ["", "-", ".", "abc", "1 2", "1,2,3", "1e", "1e999", "NaN", "--1", "0x10", "1.2.3,4", "1e1,2"]
        {
            assert_eq!(Point.read(typed), Err(Text::NumberUnreadable.into()), "{typed}");
        }
        for typed in ["9007199254740993", "0.12345678901234567891", "1e-999"] {
            assert_eq!(Point.read(typed), Err(Text::NumberTooPrecise.into()), "{typed}");
        }
    }

    #[test]
    fn adds_without_noise() {
        assert_eq!(
            [add(0.1, 0.2), add(0.3, -0.1), add(1.1, -1.0), add(0.0, 3.0 * 0.1)],
            [0.3, 0.2, 0.1, 0.3]
        );
        assert_eq!([add(1e15, 1.0), add(1e-20, 1e-20)], [1e15 + 1.0, 2e-20]);
    }
}
