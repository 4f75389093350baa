//! What the tabs on one round tell each other. Any page of the origin can listen and post, so entries go sealed.

use std::rc::Rc;

use askpanel_core::internal::parse;
use serde_json::Value;

use super::vault::Vault;
use crate::browser::channel::Channel;

const JOINED: &str = "joined";

pub(super) enum TabMessage {
    /// A tab has opened, and may have missed edits that are not in the draft yet.
    Joined,
    /// Entries by ask id, as a draft holds them.
    Entered(Value),
    /// The answers, or null where they hold a secret.
    Delivered(Value),
}

pub(super) struct Tabs {
    channel: Option<Channel>,
    vault: Rc<Vault>,
}

impl Tabs {
    /// Joins the tabs that share a draft.
    pub(super) fn join(vault: Rc<Vault>, hear: impl Fn(TabMessage) + 'static) -> Self {
        let own_vault = vault.clone();
        let channel = Channel::open(&vault.key, move |text| {
            if text == JOINED {
                return hear(TabMessage::Joined);
            }
            let text = own_vault.open(&text).unwrap_or_default();
            match text.split_once(' ').map(|(kind, json)| (kind, parse(json))) {
                Some(("entered", Ok(entries))) => hear(TabMessage::Entered(entries)),
                Some(("delivered", Ok(answers))) => hear(TabMessage::Delivered(answers)),
                _ => {}
            }
        });
        let tabs = Self { channel, vault };
        tabs.tell(TabMessage::Joined);
        tabs
    }

    pub(super) fn tell(&self, message: TabMessage) {
        let Some(channel) = &self.channel else { return };
        let text = match message {
            TabMessage::Joined => Some(JOINED.to_owned()),
            TabMessage::Entered(entries) => self.vault.seal(&format!("entered {entries}")),
            TabMessage::Delivered(answers) => self.vault.seal(&format!("delivered {answers}")),
        };
        text.iter().for_each(|text| channel.post(text));
    }
}
