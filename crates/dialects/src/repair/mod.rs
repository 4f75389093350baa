//! Repairs the slips that models make in writing a request, with a warning for each.
//!
//! What could mean two things is left for the reader to refuse.

mod ask_set;
mod dialogs;
mod examples;
mod fields;
mod limits;
mod questionnaire;
mod shape;
mod text;

pub(crate) use limits::{check_lists, check_text};

pub(crate) use self::ask_set::ask_set;
pub(crate) use self::dialogs::{approval, mcp_form};
pub(crate) use self::examples::add_examples;
pub(crate) use self::questionnaire::{is_other, is_typed_row, questionnaire};
pub(crate) use self::text::{parse, unquote};
