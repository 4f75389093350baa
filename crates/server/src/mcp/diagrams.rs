//! Draws a document's diagrams for the chat widget, which has no room for that code and may not run wasm.

use std::env::current_exe;
use std::process::Stdio;
use std::time::Duration;

use askpanel_core::SafeImage;
use askpanel_core::kinds::Kind;
use askpanel_dialects::Request;
use askpanel_markdown::{self as markdown, Document};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::time::timeout;

const MOST_DIAGRAMS: usize = 10;
const MOST_TIME_EACH: Duration = Duration::from_secs(2);

/// Uses a process of its own, as a diagram can hang or crash what draws it.
async fn draw(source: &str) -> Option<SafeImage> {
    let mut command = Command::new(current_exe().ok()?);
    command.arg("draw-diagram").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut drawing = command.kill_on_drop(true).spawn().ok()?;
    drawing.stdin.take()?.write_all(source.as_bytes()).await.ok()?;
    let printed = drawing.wait_with_output().await.ok().filter(|printed| printed.status.success())?;
    SafeImage::of_file("diagram.svg", &printed.stdout)
}

/// Puts each diagram that can be drawn among the document's `images`.
pub(super) async fn add_diagrams(request: &mut Request) {
    let Kind::Document(spec) = &request.set.asks()[0].kind else { return };
    let blocks = Document::parse(&spec.markdown).blocks.into_iter();
    let diagrams = blocks.filter(|block| block.node.kind == markdown::Kind::Diagram).take(MOST_DIAGRAMS);
    let mut images = Vec::new();
    for source in Vec::from_iter(diagrams.map(|block| block.node.plain_text())) {
        images
            .extend(timeout(MOST_TIME_EACH, draw(&source)).await.ok().flatten().map(|image| (source, image)));
    }
    if !images.is_empty() {
        request.add_to_review(|spec| {
            images.iter().for_each(|(source, image)| spec["images"][source] = image.as_str().into())
        });
    }
}
