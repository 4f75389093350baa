//! The part of a round that exists in the browser only.

use std::cell::Cell;
use std::rc::Rc;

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
