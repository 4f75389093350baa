//! A hunk as a reviewer sees it.

mod hidden;
mod lines;
mod listing;
mod rows;
mod words;

pub use hidden::reveal;
pub use lines::{Change, Line, line_counts, lines};
pub use listing::{Ink, Listing, Piece};
pub use rows::{Cell, Row, rows, run_rows};
