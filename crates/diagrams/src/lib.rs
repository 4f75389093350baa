//! Draws a Mermaid diagram as SVG, for an `<img>`. There it runs no script and fetches nothing.
//!
//! A few lines of source can make the library run for ever, or overflow its stack. So it is never called where that
//! would matter: a browser runs it in a worker (`engine-diagrams`), and the MCP server in a process of its own.

/// A larger picture is too slow to show, and too dense to read.
const MOST_SVG_BYTES: usize = 500_000;

/// `None` if the source is wrong, or of a kind that cannot be drawn, or if the picture is too large.
pub fn draw(source: &str) -> Option<String> {
    // The line for today needs a clock, and wasm has none.
    let is_gantt = source.lines().any(|line| line.trim() == "gantt");
    let source = format!("{source}{}", if is_gantt { "\ntodayMarker off" } else { "" });
    with_own_size(&mermaid_svg::render(&source).ok().filter(|svg| svg.len() <= MOST_SVG_BYTES)?)
}

/// The library's SVG is as wide as what holds it, which in an `<img>` is nothing.
fn with_own_size(svg: &str) -> Option<String> {
    let view_box = svg.split_once(r#"viewBox=""#)?.1.split_once('"')?.0;
    let [_, _, width, height] = Vec::from_iter(view_box.split(' '))[..] else { return None };
    Some(svg.replacen(r#"width="100%""#, &format!(r#"width="{width}" height="{height}""#), 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_what_it_can_and_refers_to_nothing_outside() {
        let svg = draw("flowchart LR\n  Probe --> Hub\n  Hub -->|dry| Valve\n").expect("it is drawn");
        assert!(
            svg.starts_with("<svg") && svg.contains("Valve") && !svg.contains(r#"width="100%""#),
            "{svg}"
        );
        assert!(!svg.contains("@import") && !svg.contains("href"), "{svg}");
        assert_eq!(draw("no diagram"), None);
        assert_eq!(draw("packet-beta\n0-99999: \"a\""), None);
    }
}
