use std::cell::Cell;
use std::path::PathBuf;

use askpanel_core::internal::Request;
use askpanel_core::{Answer, Report};
use serde_json::Value;

use crate::failure::Failure;
use crate::git;
use crate::one_round::{OneRound, Served};
use crate::rounds::{Purpose, Receipt};

/// Whom a hook asks, and in whose name.
pub struct Person {
    agent: &'static str,
    /// Where the agent works.
    pub folder: PathBuf,
    round: OneRound,
    /// The round that they have answered, and why that came to nothing, if it did.
    served: Cell<Option<Served>>,
    setback: Cell<Option<String>>,
}

impl Person {
    pub fn new(agent: &'static str, folder: PathBuf, round: OneRound) -> Self {
        Self { agent, folder, round, served: Cell::default(), setback: Cell::default() }
    }

    pub fn ask(&self, request: Result<Request, Report>) -> Result<(Request, Vec<Answer>), Failure> {
        self.ask_for(Purpose::Hook, request)
    }

    /// For a round that holds lines of a file.
    pub(super) fn ask_about_edit(
        &self,
        request: Result<Request, Report>,
    ) -> Result<(Request, Vec<Answer>), Failure> {
        self.ask_for(Purpose::Edit, request)
    }

    fn ask_for(
        &self,
        purpose: Purpose,
        request: Result<Request, Report>,
    ) -> Result<(Request, Vec<Answer>), Failure> {
        let request = request.map_err(|report| Failure::Invalid("the event".to_owned(), report))?;
        let request = request.asked_by(git::source(Some(self.agent), &self.folder));
        let (answers, served) = OneRound { purpose, ..self.round.clone() }.ask(&request)?;
        self.served.set(Some(served));
        Ok((request, answers))
    }

    pub fn reply_to(&self, request: Result<Request, Report>) -> Result<Value, Failure> {
        self.ask(request).map(|(request, answers)| request.reply(&answers))
    }

    /// Notes that what they allowed will not happen, and what to do about it.
    pub fn disappoint(&self, reason: String) {
        self.setback.set(Some(reason));
    }

    /// Tells their panel what came of their answer.
    pub fn send_receipt(self, is_passed_on: bool) {
        let agent = self.agent;
        let receipt = match self.setback.take() {
            Some(reason) => Receipt::failed(reason),
            None if is_passed_on => Receipt::done(format!("{agent} has your answer.")),
            None => Receipt::failed(format!("{agent} did not get your answer. Give it in {agent} itself.")),
        };
        self.served.take().into_iter().for_each(|served| served.finish(Some(receipt.clone())));
    }
}
