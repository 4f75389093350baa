//! How a hook reaches the person: in the inbox, or in a new tab.

use std::cell::Cell;
use std::path::Path;

use askpanel_agents::hook::{Panel, Topic};
use askpanel_core::Answer;
use askpanel_core::round::{OwnDialog, RowKind};
use askpanel_dialects::Request;
use askpanel_server::{CommandRound, LateAnswers, LocalInbox, Purpose, Receipt, RunningRound};
use askpanel_system::Failure;

use super::plugin::Plugin;

pub(super) struct BrowserPanel<'a> {
    /// Its `only_in_inbox` is for permissions.
    round: CommandRound,
    plugin: Option<&'a Plugin>,
    /// The round once it has answers, or the late answers to another. Its page then waits for a receipt.
    answered: Cell<Option<RunningRound>>,
    late: Cell<Option<LateAnswers>>,
}

impl<'a> BrowserPanel<'a> {
    pub(super) fn new(round: CommandRound, plugin: Option<&'a Plugin>) -> Self {
        Self { round, plugin, answered: Cell::default(), late: Cell::default() }
    }

    pub(super) fn finish(&self, receipt: Receipt) {
        self.late.take().into_iter().for_each(|late| late.finish(receipt.clone()));
        self.answered.take().into_iter().for_each(|round| round.finish(Some(receipt.clone())));
    }
}

impl Panel for BrowserPanel<'_> {
    fn ask(
        &self,
        request: &Request,
        topic: Topic,
        own_dialog: &dyn Fn() -> OwnDialog,
    ) -> Result<Vec<Answer>, Failure> {
        let (purpose, only_in_inbox) = match topic {
            Topic::Dialog => (Purpose::Hook, false),
            Topic::Edit => (Purpose::Edit, false),
            Topic::Permission => (Purpose::Hook, self.round.only_in_inbox),
            Topic::PermissionToEdit => (Purpose::Edit, self.round.only_in_inbox),
        };
        let own_dialog = || {
            if self.plugin.is_some_and(Plugin::is_answered_in_terminal) {
                OwnDialog::Answered
            } else {
                own_dialog()
            }
        };
        let (answers, round) =
            CommandRound { purpose, only_in_inbox, ..self.round.clone() }.ask_beside(request, &own_dialog)?;
        self.answered.set(Some(round));
        Ok(answers)
    }

    fn late_answers(&self, token: &str) -> Result<Option<String>, Failure> {
        let late = LateAnswers::wait(self.round.store.clone(), token)?;
        let message = late.as_ref().map(|late| late.message.clone());
        self.late.set(late);
        Ok(message)
    }

    fn begin_pause(
        &self,
        session: &str,
        kind: RowKind,
        agent: &str,
        folder: &Path,
        words: &str,
    ) -> Result<(), Failure> {
        LocalInbox::of(self.round.store.clone())?.begin_pause(session, kind, agent, folder, words)
    }

    fn end_pause(&self, session: &str) {
        LocalInbox::of(self.round.store.clone()).iter().for_each(|inbox| inbox.end_pause(session));
    }
}
