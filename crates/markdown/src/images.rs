//! Pictures that Markdown carries inside itself.

use std::ops::Range;

use crate::node::Kind;
use crate::read::{Syntax, read};

const FORMATS: [&str; 5] = ["png", "jpeg", "webp", "gif", "svg+xml"];

/// Whether this is a `data:` URL of a PNG, JPEG, WebP, GIF or SVG.
pub fn is_inline_image(url: &str) -> bool {
    let format = url.strip_prefix("data:image/").and_then(|rest| Some(&rest[..rest.find([';', ','])?]));
    format.is_some_and(|format| FORMATS.iter().any(|known| known.eq_ignore_ascii_case(format)))
}

/// Each `![alt](data:image/…)` in Markdown: where it is, and its description.
pub fn images_in(markdown: &str) -> Vec<(Range<usize>, String)> {
    let mut images = Vec::new();
    if markdown.contains("](data:image/") {
        for block in read(markdown, Syntax::Prose).blocks {
            block.node.walk(&mut |node| {
                let is_image = matches!(node.kind, Kind::Image(_));
                images.extend(is_image.then(|| (node.range.clone(), node.plain_text())));
                !is_image
            });
        }
    }
    images
}

/// Markdown with the words for each image's description in place of that image.
pub fn without_images(markdown: &str, words: fn(&str) -> String) -> String {
    let (mut text, mut end) = (String::new(), 0);
    for (place, alt) in images_in(markdown) {
        text += &markdown[end..place.start];
        text += &words(&alt);
        end = place.end;
    }
    text + &markdown[end..]
}

/// The same for a tier that has only text.
pub fn naming_images(markdown: &str) -> String {
    without_images(markdown, |alt| format!("[A picture that cannot be shown here: {alt}]"))
}
