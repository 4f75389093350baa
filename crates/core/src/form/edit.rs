//! What a person can do to an ask.

use std::ops::Range;

use crate::form::{Input, Row};
use crate::kinds::WorkMode;
use crate::review::comment::Anchor;

/// One thing that a person does to an ask.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Replaces the input.
    Set(Input),
    /// Chooses an option; in a multiple choice, toggles it.
    Pick(usize),
    /// The same in a row of a matrix. `None` toggles "none of these".
    PickIn(usize, Option<usize>),
    /// Does that in every row that has no answer.
    PickInRest(Option<usize>),
    /// Takes back the answer in a row of a matrix.
    ClearRow(usize),
    /// Adds an empty row to the end of a list.
    AddRow,
    /// Removes the row at a place.
    RemoveRow(usize),
    /// Puts a row back at a place.
    RestoreRow(usize, Row),
    /// In the row with a key, edits the ask at a position.
    InRow(usize, usize, Box<Edit>),
    /// Has the rows of a list point out their faults.
    ShowFaults,
    /// Moves a row or a ranked item from one place to another. To the same place, it keeps the order.
    Move(usize, usize),
    /// Gives a hunk a verdict, or takes that same verdict back.
    Decide(usize, bool),
    /// Gives a verdict to the hunks in a range, decided or not.
    DecideAll(Range<usize>, bool),
    /// Gives every undecided hunk a verdict.
    DecideRest(bool),
    /// Accepts every undecided hunk that the last review accepted.
    AcceptAgain,
    /// Takes the last decision on hunks back.
    Undo,
    /// Approves a document, or asks for changes.
    Approve(bool),
    /// Approves a document, and says how the agent is to go on.
    ApproveIn(WorkMode),
    /// Replaces the comment at a place. An empty text deletes it.
    Comment(Anchor, String),
    /// Replaces the `after` of a hunk, or at position 0 a document's source. `None` takes that back.
    Rewrite(usize, Option<String>),
    /// Moves a number by some steps.
    Step(i32),
    /// Sets a mark, or takes that same mark back. The input is kept either way.
    Toggle(Mark),
    /// Replaces the note.
    Note(String),
    /// Replaces the text of the typed row at a position. Typing chooses the row.
    Type(usize, String),
    /// Takes back the choice of a typed row that has no text.
    DropBlankRow,
    /// Replaces the remark on a hunk.
    Remark(usize, String),
    /// Moves on, so that a fault may be pointed out.
    Leave,
}

impl Edit {
    /// Whether it only moves on, and so changes nothing that would be sent.
    pub fn is_leave(&self) -> bool {
        if let Self::InRow(_, _, edit) = self { edit.is_leave() } else { *self == Self::Leave }
    }
}

/// A choice not to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Sent as declined.
    Skip,
    /// Sent as deferred.
    Later,
    /// A tool's argument is taken out of its call.
    Remove,
}
