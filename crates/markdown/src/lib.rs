//! What askpanel needs to know of Markdown before it is rendered.
//!
//! It cuts a document into [`blocks`] to comment on, finds a quote's lines, and tells the Markdown in a question
//! from what only looks like it ([`Markup`]). It renders nothing, and knows nothing of asks.

mod blocks;
mod images;
mod prose;
mod quotes;

pub use blocks::{Block, blocks, earlier_versions};
pub use images::{images_in, is_inline_image, naming_images, without_images};
pub use prose::Markup;
pub use quotes::{QuoteFinder, lines_of_quote};
