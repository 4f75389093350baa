//! Past any of these, input is refused at once. Below them, work is linear.

/// Bytes in a request or a submission.
pub const MAX_REQUEST_BYTES: usize = 16 << 20;
/// Levels of objects and lists.
pub const MAX_NESTING: usize = 64;
/// Asks in a set.
pub const MAX_ASKS: usize = 5_000;
/// Options, items or palette colours in an ask.
pub const MAX_CHOICES: usize = 10_000;
/// Hunks in a set.
pub const MAX_HUNKS: usize = 20_000;
/// Comments in a review or on a document.
pub const MAX_COMMENTS: usize = 10_000;
/// Bytes in a text answer, a note or a document.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
/// Rows in a matrix or a list.
pub const MAX_ROWS: usize = 1_000;
/// Asks in a row of a list.
pub const MAX_ITEMS: usize = 200;
/// Lists within one another.
pub const MAX_LIST_DEPTH: usize = 4;
/// Fields in all the rows of a request or a submission.
pub const MAX_FIELDS_IN_ROWS: usize = 200_000;
/// Calls that wait for approval in one request.
pub const MAX_CALLS: usize = 100;
/// Options in a matrix.
pub const MAX_COLUMNS: usize = 20;
/// Attachments in a submission.
pub const MAX_ATTACHMENTS: usize = 20;
/// Bytes in all of them.
pub const MAX_ATTACHED_BYTES: usize = 10 << 20;
/// Bytes in a picture that the command puts into a review. A larger one is left out.
pub const MAX_PICTURE_BYTES: usize = 2 << 20;
/// Bytes in all of them.
pub const MAX_PICTURES_BYTES: usize = 5 << 20;
/// Tests in a condition.
pub const MAX_TESTS: usize = 1_000;
/// Errors in a report, and warnings. A list of junk would otherwise make a report 100 times its size.
pub const MAX_PROBLEMS: usize = 10_000;
