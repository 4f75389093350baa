//! What the tabs on one round tell each other.

use askpanel_core::internal::parse;
use serde_json::Value;

use crate::browser::channel::Channel;

pub(super) enum TabMessage {
    /// A tab has opened, and may have missed edits that are not in the draft yet.
    Joined,
    /// Entries by ask id, as a draft holds them.
    Entered(Value),
    /// The answers, or null where they hold a secret.
    Delivered(Value),
}

pub(super) struct Tabs(Option<Channel>);

impl Tabs {
    /// Joins the tabs that share a draft's key.
    pub(super) fn join(key: &str, hear: impl Fn(TabMessage) + 'static) -> Self {
        let tabs = Self(Channel::open(key, move |text| {
            let Some((kind, json)) = text.split_once(' ') else { return };
            match (kind, parse(json)) {
                ("joined", _) => hear(TabMessage::Joined),
                ("entered", Ok(entries)) => hear(TabMessage::Entered(entries)),
                ("delivered", Ok(answers)) => hear(TabMessage::Delivered(answers)),
                _ => {}
            }
        }));
        tabs.tell(TabMessage::Joined);
        tabs
    }

    pub(super) fn tell(&self, message: TabMessage) {
        let Some(channel) = &self.0 else { return };
        channel.post(&match message {
            TabMessage::Joined => "joined ".to_owned(),
            TabMessage::Entered(entries) => format!("entered {entries}"),
            TabMessage::Delivered(answers) => format!("delivered {answers}"),
        });
    }
}
