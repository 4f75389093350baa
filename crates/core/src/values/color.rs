use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::json::{Node, quote};

const FUNCTIONS: [&str; 10] = ["rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color"];

/// A CSS colour in the spec's safe grammar, which cannot load anything or leave its declaration.
///
/// ```
/// use askpanel_core::SafeColor;
///
/// assert_eq!(SafeColor::parse(" #0a84ff ").as_ref().map(SafeColor::as_str), Some("#0a84ff"));
/// assert_eq!(SafeColor::parse("url(//example.com/pixel)"), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SafeColor(String);

impl SafeColor {
    /// Trims the text, and returns `None` if it is outside the grammar.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let safe = if let Some(digits) = text.strip_prefix('#') {
            (3..=8).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        } else if let Some((name, arguments)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) {
            FUNCTIONS.contains(&name)
                && arguments.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".,%/ +-".contains(&byte))
        } else {
            !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        safe.then(|| Self(text.to_owned()))
    }

    /// The colour as CSS.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn read(node: Node) -> Option<Self> {
        let text = node.str()?;
        let color = Self::parse(text);
        if color.is_none() {
            node.error_unless_panel(&format!(
                "{} is not a safe colour; use a form like \"#0a84ff\", \"teal\" or \"rgb(10 132 255)\"",
                quote(text)
            ));
        }
        color
    }
}

impl JsonSchema for SafeColor {
    fn schema_name() -> Cow<'static, str> {
        "SafeColor".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let functions = FUNCTIONS.join("|");
        json_schema!({
            "description": "A CSS colour: hex, a name, or a colour function with plain arguments.",
            "type": "string",
            "pattern": format!(r"^\s*(#[0-9A-Fa-f]{{3,8}}|[A-Za-z]+|({functions})\([-+0-9A-Za-z.,%/ ]*\))\s*$"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accepts_plain_colours_only() {
        for safe in ["#abc", "#AABBCC80", "Teal", "rgb(1, 2, 3)", "oklch(70% .1 -20 / 50%)", "\tred\n"] {
            assert!(SafeColor::parse(safe).is_some(), "{safe}");
        }
        for hostile in [
            "",
            "#ab",
            "#abcdefabc",
            "url(x)",
            "var(--x)",
            "rgb(var(--x))",
            "red;top:0",
            "red blue",
            "RGB(1,2,3)",
            "rgb(1,2,3) url(x)",
            "rgb(1\n)",
            "u\\72l(x)",
            "rgb(1,2,3",
            "réd",
        ] {
            assert_eq!(SafeColor::parse(hostile), None, "{hostile}");
        }
    }
}
