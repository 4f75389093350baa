//! A hunk as a reviewer sees it.

mod hidden;
mod hunk;
mod lines;
mod listing;
mod rows;
mod words;

pub use hidden::reveal;
pub use hunk::Hunk;
pub use lines::{Change, Line, line_counts, lines};
pub use listing::{Listing, Piece, PieceStyle};
pub use rows::{Cell, Row, rows, run_rows};
