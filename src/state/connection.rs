//! The part of a round that exists in the browser only.

use std::cell::Cell;
use std::rc::Rc;

use askpanel_core::internal::{AskId, Form};
use leptos::prelude::*;

use super::drafts::Drafts;
use super::rescue::Rescue;
use crate::host::Host;

pub(super) struct Connection {
    pub(super) host: Rc<dyn Host>,
    pub(super) drafts: Option<Drafts>,
    pub(super) rescue: Rescue,
    /// Counts deliveries, so that the end of one that was overtaken changes nothing.
    pub(super) attempts: Cell<usize>,
}

impl Connection {
    /// Also returns the asks that a draft has filled.
    pub(super) fn open(
        host: Rc<dyn Host>,
        token: Option<&str>,
        draft_scope: Option<&str>,
        form: ArcStoredValue<Form>,
    ) -> (Self, Vec<AskId>) {
        let (drafts, restored) = draft_scope.map(|scope| Drafts::open(scope, form, host.clone())).unzip();
        (
            Self { host, drafts, rescue: Rescue::new(token), attempts: Cell::new(0) },
            restored.unwrap_or_default(),
        )
    }
}
