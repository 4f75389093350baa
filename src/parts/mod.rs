//! What a panel can show is the list of [`Part`]s that it is given. The linker drops the code of any other.
//!
//! Each part is declared beside its code, and named here.

mod part;

pub(crate) use self::part::{Addition, AskSlot, PanelSlot};
pub use self::part::{Part, Parts};
pub use crate::panel::ask::markdown::MARKDOWN;
pub use crate::panel::ask::proposal::PROPOSALS;
pub use crate::panel::asker::ASKER;
pub use crate::panel::branching::BRANCHING;
pub use crate::panel::calls::CALLS;
pub use crate::panel::chat::CHAT;
pub use crate::panel::drafts::{DRAFTS, SERVER_ROUNDS};
pub use crate::panel::permission::PERMISSION;
pub use crate::panel::quick::QUICK;
pub use crate::panel::steps::STEPS;
pub use crate::widgets::attachment::ATTACHMENT;
pub use crate::widgets::code_diff::CODE_DIFF;
pub use crate::widgets::color::COLOR;
pub use crate::widgets::confirm::CONFIRM;
pub use crate::widgets::date::DATE;
pub use crate::widgets::document::DOCUMENT;
pub use crate::widgets::list::LIST;
pub use crate::widgets::matrix::MATRIX;
pub use crate::widgets::number::NUMBER;
pub use crate::widgets::plain_reviews::PLAIN_REVIEWS;
pub use crate::widgets::rank::RANK;
pub use crate::widgets::rating::RATING;
pub use crate::widgets::select::{RICH_SELECT, SELECT};
pub use crate::widgets::slider::SLIDER;
pub use crate::widgets::text::{PATTERNS, TEXT, TEXT_EDITOR};

/// The types of the Elicitkit spec that take one field.
pub const PLAIN_FORM: &[Part] = &[TEXT, SELECT, CONFIRM, NUMBER, RATING, SLIDER, DATE, RANK, COLOR];
/// What agents mostly add to those: a questionnaire's options, Markdown, the modes, and drafts.
pub const QUESTIONS: &[Part] = &[RICH_SELECT, MARKDOWN, BRANCHING, ASKER, STEPS, QUICK, CHAT, DRAFTS];
/// All other asks but the reviews and lists.
pub const RARER_ASKS: &[Part] = &[TEXT_EDITOR, PATTERNS, MATRIX, ATTACHMENT, PROPOSALS];

/// All that a form can have before an engine runs. A program that writes first screens links no other view.
/// It keeps no draft, so of [`SERVER_ROUNDS`] it uses only a button.
pub const FIRST_SCREEN: &[Part] = &[TEXT, SELECT, CONFIRM, NUMBER, RATING, DATE, ASKER, SERVER_ROUNDS];

/// Every part but [`SERVER_ROUNDS`], which needs askpanel's own server, and [`PLAIN_REVIEWS`], which stands in for two others.
pub const ALL: &[Part] = &[
    TEXT,
    TEXT_EDITOR,
    PATTERNS,
    SELECT,
    RICH_SELECT,
    CONFIRM,
    NUMBER,
    RATING,
    SLIDER,
    DATE,
    RANK,
    COLOR,
    CODE_DIFF,
    MATRIX,
    ATTACHMENT,
    DOCUMENT,
    LIST,
    MARKDOWN,
    PROPOSALS,
    BRANCHING,
    ASKER,
    STEPS,
    QUICK,
    PERMISSION,
    CALLS,
    CHAT,
    DRAFTS,
];

#[cfg(test)]
mod tests;
