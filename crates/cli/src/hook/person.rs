use std::path::PathBuf;

use askpanel_core::internal::Request;
use askpanel_core::{Answer, Report};
use serde_json::Value;

use crate::failure::Failure;
use crate::git;
use crate::kept::KeptDraft;
use crate::one_round::OneRound;
use crate::rounds::Purpose;

/// Whom a hook asks, and in whose name.
pub struct Person {
    pub agent: &'static str,
    /// Where the agent works.
    pub folder: PathBuf,
    pub round: OneRound,
}

impl Person {
    /// The same person, for a round that holds lines of a file.
    pub(super) fn for_edit(&self) -> Self {
        let round = OneRound { purpose: Purpose::Edit, ..self.round.clone() };
        Self { agent: self.agent, folder: self.folder.clone(), round }
    }
    pub(super) fn ask(&self, request: Result<Request, Report>) -> Result<(Request, Vec<Answer>), Failure> {
        let request = request.map_err(|report| Failure::Invalid("the event".to_owned(), report))?;
        let request = request.asked_by(git::source(Some(self.agent), &self.folder));
        let draft = KeptDraft::claim(&request);
        let answers = self.round.ask(&request, draft.clone())?;
        draft.finish();
        Ok((request, answers))
    }

    pub fn reply_to(&self, request: Result<Request, Report>) -> Result<Value, Failure> {
        self.ask(request).map(|(request, answers)| request.reply(&answers))
    }
}
