//! A Markdown document as a reviewer sees it.

mod blocks;
mod quotes;
mod review;

pub use blocks::{Block, blocks, earlier_versions};
pub use quotes::lines_of_quote;
pub use review::DocumentReview;
#[cfg(feature = "extensions")]
pub(crate) use review::line_count;
