//! Reads Markdown into a [`Document`]: one tree, in which every piece of text knows its place in the source.
//!
//! A view renders that tree, a comment is a [`Quote`] of its source, and [`Document::revision`] marks in it what has
//! changed since another version. This crate renders nothing, and knows nothing of asks.

mod compare;
mod document;
mod images;
mod node;
mod previews;
mod prose;
mod quotes;
mod read;
mod split;
mod targets;

pub use document::{Alert, Block, Branch, Container, ContainerKind, Document};
pub use images::{images_in, is_inline_image, naming_images, without_images};
pub use node::{Align, Kind, Node, Revised};
pub use quotes::{NumberedText, Quote};
pub use targets::Targets;
