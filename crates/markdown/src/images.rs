//! Pictures that Markdown carries inside itself.

use std::ops::Range;

const FORMATS: [&str; 5] = ["png", "jpeg", "webp", "gif", "svg+xml"];
/// A longer description is taken for text that only looks like an image.
const MOST_ALT_BYTES: usize = 500;

/// Whether this is a `data:` URL of a PNG, JPEG, WebP, GIF or SVG.
pub fn is_inline_image(url: &str) -> bool {
    let format = url.strip_prefix("data:image/").and_then(|rest| Some(&rest[..rest.find([';', ','])?]));
    format.is_some_and(|format| FORMATS.iter().any(|known| known.eq_ignore_ascii_case(format)))
}

/// Each `![alt](data:image/…)` in Markdown: where it is, and its description.
pub fn images_in(markdown: &str) -> Vec<(Range<usize>, &str)> {
    let (mut images, mut end) = (Vec::new(), 0);
    while let Some(middle) = markdown[end..].find("](data:image/").map(|at| end + at) {
        let start = markdown[end..middle].rfind("![").map(|at| end + at);
        let url =
            markdown[middle + 2..].split(|c: char| c == ')' || c.is_whitespace()).next().unwrap_or_default();
        end = middle + 2 + url.len();
        let Some(start) = start.filter(|_| is_inline_image(url) && markdown[end..].starts_with(')')) else {
            continue;
        };
        let alt = &markdown[start + 2..middle];
        if alt.len() <= MOST_ALT_BYTES && !alt.contains([']', '\n']) {
            images.push((start..end + 1, alt));
        }
    }
    images
}

/// Markdown with the words for each image's description in place of that image.
pub fn without_images(markdown: &str, words: fn(&str) -> String) -> String {
    let (mut text, mut end) = (String::new(), 0);
    for (place, alt) in images_in(markdown) {
        text += &markdown[end..place.start];
        text += &words(alt);
        end = place.end;
    }
    text + &markdown[end..]
}

/// The same for a tier that has only text.
pub fn naming_images(markdown: &str) -> String {
    without_images(markdown, |alt| format!("[A picture that cannot be shown here: {alt}]"))
}
