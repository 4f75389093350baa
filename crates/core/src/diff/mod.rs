//! A hunk as a reviewer sees it.

mod edited;
mod hidden;
mod hunk;
mod lines;
mod listing;
mod rows;
mod words;

pub use edited::{changed_words, with_line_ends_of, with_line_feeds};
pub use hidden::reveal;
pub use hunk::Hunk;
pub use lines::{Change, Line, line_counts, lines};
pub use listing::{Listing, Piece, PieceStyle};
pub use rows::{Cell, Row, rows, run_rows};
