//! Draws a Mermaid diagram as SVG, for an `<img>`. There it runs no script and fetches nothing.
//!
//! A browser has this as a module of its own, `engine-diagrams`. The MCP server calls it for a chat widget, which has no room for it.

/// The time that a layout takes grows far faster than its diagram.
const MOST_STATEMENTS: usize = 200;

/// `None` if the source is wrong, too long, or of a kind that cannot be drawn.
pub fn draw(source: &str) -> Option<String> {
    let statements = source.split(['\n', ';', '&']).filter(|statement| !statement.trim().is_empty());
    if statements.count() > MOST_STATEMENTS {
        return None;
    }
    // The source is an agent's, and a fault in the library must not end a server.
    with_own_size(&std::panic::catch_unwind(|| mermaid_svg::render(source).ok()).ok()??)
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
        assert_eq!(draw(&format!("flowchart LR\n{}", "a --> b\n".repeat(MOST_STATEMENTS))), None);
    }
}
