//! The part of a round that exists in the browser only.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use askpanel_core::Answer;

use super::crash_backup::CrashBackup;
use super::drafts::Drafts;
use crate::host::Host;

pub(super) struct Connection {
    pub(super) host: Rc<dyn Host>,
    pub(super) drafts: Option<Rc<dyn Drafts>>,
    pub(super) backup: CrashBackup,
    pub(super) attempts: Attempts,
}

/// What this panel has sent.
#[derive(Default)]
pub(super) struct Attempts {
    /// Counts them, so that the end of one that was overtaken changes nothing.
    pub(super) count: Cell<usize>,
    pub(super) tried: RefCell<Vec<Vec<Answer>>>,
    /// The answers that the server has taken from here.
    pub(super) taken: RefCell<Option<Vec<Answer>>>,
}

impl Attempts {
    pub(super) fn begin(&self) -> usize {
        self.count.set(self.count.get() + 1);
        self.count.get()
    }

    pub(super) fn are_taken(&self) -> bool {
        self.taken.borrow().is_some()
    }

    /// The round is open again.
    pub(super) fn forget(&self) {
        self.begin();
        self.taken.take();
    }
}
