use askpanel_core::form::spans;
use serde_json::{Value, json};

use crate::*;

/// `s` is a small ask, `w` a wide one and `d` a diff; `h` and `f` are a wide and a small one with a span.
fn widths(layout: &str, asks: &str) -> String {
    let spanned = |ask: Value, span: &str| with(ask, "meta", json!({ "specVersion": "0.1.0", "span": span }));
    let asks = asks.char_indices().map(|(at, letter)| {
        let text = |multiline: bool| ask(&at.to_string(), "text", json!({ "multiline": multiline }));
        match letter {
            'd' => ask(&at.to_string(), "code_diff", files(&["h"])),
            'h' => spanned(text(true), "half"),
            'f' => spanned(text(false), "full"),
            _ => text(letter == 'w'),
        }
    });
    let set = checked(with(set_of(asks), "meta", json!({ "layout": layout })));
    spans(&set).iter().map(|span| &span.as_str()[..1]).collect()
}

#[test]
fn pairs_asks_in_order_and_leaves_no_hole() {
    assert_eq!(widths("auto", "sswsssds"), "hhfhhfff");
    assert_eq!(widths("auto", "shfs"), "hhff");
    assert_eq!(widths("grid", "swdwf"), "hhfff");
    assert_eq!(widths("single", "sshh"), "ffff");
}
