//! What the tabs on one round tell each other. Any page of the origin can listen and post, so entries go sealed.

use std::rc::Rc;

use askpanel_core::json::parse;
use askpanel_ui::browser::channel::Channel;
use serde_json::Value;

use super::encrypted_storage::EncryptedStorage;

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
    storage: Rc<EncryptedStorage>,
}

impl Tabs {
    /// Joins the tabs that share a draft.
    pub(super) fn join(storage: Rc<EncryptedStorage>, on_message: impl Fn(TabMessage) + 'static) -> Self {
        let own_storage = storage.clone();
        let channel = Channel::open(&storage.key, move |text| {
            if text == JOINED {
                return on_message(TabMessage::Joined);
            }
            let text = own_storage.decrypt(&text).unwrap_or_default();
            match text.split_once(' ').map(|(kind, json)| (kind, parse(json))) {
                Some(("entered", Ok(entries))) => on_message(TabMessage::Entered(entries)),
                Some(("delivered", Ok(answers))) => on_message(TabMessage::Delivered(answers)),
                _ => {}
            }
        });
        let tabs = Self { channel, storage };
        tabs.tell(TabMessage::Joined);
        tabs
    }

    pub(super) fn tell(&self, message: TabMessage) {
        let Some(channel) = &self.channel else { return };
        let text = match message {
            TabMessage::Joined => Some(JOINED.to_owned()),
            TabMessage::Entered(entries) => self.storage.encrypt(&format!("entered {entries}")),
            TabMessage::Delivered(answers) => self.storage.encrypt(&format!("delivered {answers}")),
        };
        text.iter().for_each(|text| channel.post(text));
    }
}
