//! The MCP server runs this, so that a diagram cannot hang or crash the server itself.

use std::path::Path;

use askpanel_system::{Failure, input, output};

/// Reads a Mermaid diagram from stdin, and prints its SVG.
pub fn run() -> Result<(), Failure> {
    let source = input::read_bytes(Path::new("-"))?;
    let svg = askpanel_diagrams::draw(&String::from_utf8_lossy(&source));
    output::bytes(svg.ok_or_else(|| Failure::Other("the diagram cannot be drawn".to_owned()))?.as_bytes())
}
