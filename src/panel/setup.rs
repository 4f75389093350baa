use std::rc::Rc;

use askpanel_core::internal::Request;
use askpanel_core::{Answer, Mode, Tier};

use super::DraftStore;
use crate::channels::Channel;

/// What a round starts with.
pub struct Setup {
    /// The questions.
    pub request: Request,
    /// Whether the panel is all that its document shows, so that keys with no focus are its own.
    pub owns_page: bool,
    /// Beats the request's mode.
    pub mode: Option<Mode>,
    /// Goes back with the answers.
    pub token: Option<String>,
    /// Written into each answer. `Apps` is a chat.
    pub tier: Tier,
    /// Without one, the answers are shown to copy.
    pub channel: Option<Channel>,
    /// Part of the draft's key. Without one, no draft is kept.
    pub draft_scope: Option<String>,
    /// Keeps the draft too, for frames that have no storage.
    pub draft_store: Option<Rc<dyn DraftStore>>,
    /// Hears of each change, with the answers so far.
    pub on_change: Option<Listener>,
}

pub(super) type Listener = Box<dyn Fn(Vec<Answer>)>;

impl Setup {
    /// A round in a browser that keeps no draft, and shows its answers to copy.
    pub fn new(request: Request) -> Self {
        Self {
            request,
            owns_page: false,
            mode: None,
            token: None,
            tier: Tier::Url,
            channel: None,
            draft_scope: None,
            draft_store: None,
            on_change: None,
        }
    }
}
