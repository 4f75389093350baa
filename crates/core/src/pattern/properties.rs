//! Unicode's properties, as in `\p{L}`, of which the regex engine has no tables.

use std::collections::BTreeSet;
use std::fmt::Write;

/// The inside of a class which, among the characters of one text, has just those with the property, or without it.
///
/// `None` if there is no such property.
pub(super) fn class_for(name: &str, is_wanted: bool, text: &str) -> Option<String> {
    let (has_it, mut present) = (property(name)?, BTreeSet::new());
    // `collect` would bring a sorting algorithm into the engine.
    present.extend(text.chars());
    // A class may not be empty.
    let absent = ('\0'..=char::MAX).rev().find(|c| !present.contains(c))?;
    let mut class = format!("\\x{{{:x}}}", u32::from(absent));
    let judged: Vec<(u32, bool)> = present.into_iter().map(|c| (c.into(), has_it(c) == is_wanted)).collect();
    for run in judged.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1) {
        let _ = write!(class, "\\x{{{:x}}}-\\x{{{:x}}}", run[0].0, run[run.len() - 1].0);
    }
    Some(class)
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn property(name: &str) -> Option<impl Fn(char) -> bool> {
    use regex_syntax::hir::{Class, HirKind};
    // With a second member, a class of one character does not become a literal.
    let parsed = regex_syntax::parse(&format!("[\\p{{{name}}}\\x{{10fffe}}]")).ok()?;
    let HirKind::Class(Class::Unicode(class)) = parsed.into_kind() else { return None };
    Some(move |c| {
        let ranges = class.ranges();
        ranges.get(ranges.partition_point(|range| range.end() < c)).is_some_and(|range| range.start() <= c)
    })
}

/// The browser has the tables.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn property(name: &str) -> Option<impl Fn(char) -> bool> {
    use wasm_bindgen::prelude::*;
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = RegExp)]
        type Matcher;
        #[wasm_bindgen(constructor, catch, js_class = "RegExp")]
        fn new(pattern: &str, flags: &str) -> Result<Matcher, JsValue>;
        #[wasm_bindgen(method, js_class = "RegExp")]
        fn test(this: &Matcher, text: &str) -> bool;
    }
    let compile = |kind| Matcher::new(&format!("\\p{{{kind}{name}}}"), "u").ok();
    let matcher = compile("").or_else(|| compile("Script="))?;
    Some(move |c: char| matcher.test(c.encode_utf8(&mut [0; 4])))
}
