//! What goes on in a coding agent, as far as a round or the inbox must know.

use crate::json::keywords;
use crate::strings::Text;

/// Whether an agent asks in its own dialog, while a round asks the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnDialog {
    /// It does, so the person knows that it waits.
    Showing,
    /// It shows none until the round is over.
    Absent,
    /// The person has answered there.
    Answered,
}

keywords! {
    /// What a row of the inbox waits for.
    #[derive(Default)]
    RowKind {
        /// Answers.
        #[default]
        Question = "question",
        /// Leave to run a tool.
        Permission = "permission",
        /// A verdict on a document.
        Plan = "plan",
        /// A verdict on changes.
        Review = "review",
        /// The person's next message, as the agent has finished its turn. This is no round.
        TurnEnded = "turn-ended",
        /// An answer that only the agent's own dialog takes. This is no round either.
        InTerminal = "in-terminal",
    }
}

impl RowKind {
    /// In the person's words.
    pub fn to_text(self) -> Text {
        match self {
            Self::Question => Text::KindQuestion,
            Self::Permission => Text::KindPermission,
            Self::Plan => Text::KindPlan,
            Self::Review => Text::KindReview,
            Self::TurnEnded => Text::KindTurnEnded,
            Self::InTerminal => Text::KindInTerminal,
        }
    }

    /// Whether it only tells that an agent has paused, and takes no answer.
    pub fn is_pause(self) -> bool {
        matches!(self, Self::TurnEnded | Self::InTerminal)
    }
}
