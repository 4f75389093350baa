//! A hunk as a reviewer sees it.

mod between;
mod cautions;
mod edited;
mod hidden;
mod hunk;
mod lines;
mod listing;
mod paths;
mod rows;
mod search;
mod whole_file;
mod words;

pub use between::{changes_between, hunks_between, unified_diff};
pub use cautions::cautions_in;
pub use edited::{changed_words, with_line_ends_of, with_line_feeds};
pub use hidden::reveal;
pub use hunk::Hunk;
pub(crate) use lines::align;
pub use lines::{Change, Line, line_counts, lines};
pub use listing::{Listing, Piece, PieceStyle, colors_by_byte};
pub use paths::{TreeRow, is_generated, tree};
pub use rows::{Cell, Row, rows, run_rows};
pub use search::search;
pub use whole_file::{Context, WholeFile};
