use askpanel_core::internal::Edit;
use inquire::error::InquireResult;

/// Ends the help of every prompt.
pub(super) const ESC: &str = "Esc: skip, note, go back";

/// Asks for one answer. It keeps what was entered past Esc and a fault, so that nothing is typed twice.
pub trait Prompt {
    /// Prints what belongs under the question. It is not repeated after a fault.
    fn introduce(&self) {}

    /// Asks, and returns what the person did.
    fn ask(&mut self) -> InquireResult<Vec<Edit>>;

    /// Whether that was only a part of the answer, which is handed over so that a draft has it.
    fn has_more(&self) -> bool {
        false
    }
}
