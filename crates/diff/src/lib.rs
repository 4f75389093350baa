//! A [`Hunk`] as a reviewer sees it: its [`lines`], their [`rows`] in one column or two, and the words that changed.
//!
//! It also compares two texts, and spells out characters that a reader would not see ([`reveal`]). It knows
//! nothing of asks. Reading and writing patches is the job of `askpanel-dialects`.

mod between;
mod edited;
mod hidden;
mod hunk;
mod lines;
mod listing;
mod paths;
mod phrases;
mod rows;
mod search;
mod whole_file;
mod words;

pub use between::{changes_between, hunks_between, unified_diff};
pub use edited::{with_line_ends_of, with_line_feeds};
pub use hidden::reveal;
pub use hunk::Hunk;
pub use lines::{Change, Line, align, align_within, line_counts, lines};
pub use listing::{Caption, Listing, Piece, PieceStyle, colors_by_byte};
pub use paths::{TreeRow, is_generated, tree};
pub use phrases::{Replacement, changed_words, replacements, word_runs};
pub use rows::{Cell, Row, rows, run_rows};
pub use search::{Found, search};
pub use whole_file::{Context, WholeFile};
pub use words::words;
