use askpanel_core::form::Edit;
use inquire::error::InquireResult;

/// Ends the help of every prompt.
pub(super) const ESC: &str = "Esc: skip, note, go back";

/// Asks for one answer. A prompt keeps its input after Esc or a fault, so that nothing is typed twice.
pub trait Prompt {
    /// Prints what belongs under the question. It is not repeated after a fault.
    fn introduce(&self) {}

    /// Asks, and returns what the person did.
    fn ask(&mut self) -> InquireResult<Vec<Edit>>;

    /// Returns whether the answer has more parts to ask for. Each part is returned by itself, so that the
    /// draft saves it.
    fn has_more(&self) -> bool {
        false
    }
}
