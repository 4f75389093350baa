//! Messages between the tabs and frames of one origin.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

/// It hears every other channel of its name, until it is dropped.
pub(crate) struct Channel {
    channel: BroadcastChannel,
    _listener: EventListener,
}

impl Channel {
    /// `None` where a sandbox forbids it.
    pub(crate) fn open(name: &str, hear: impl Fn(String) + 'static) -> Option<Self> {
        let channel = BroadcastChannel::new(name).ok()?;
        let _listener = EventListener::new(&channel, "message", move |event| {
            hear(event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default());
        });
        Some(Self { channel, _listener })
    }

    pub(crate) fn post(&self, message: &str) {
        let _ = self.channel.post_message(&message.into());
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.channel.close();
    }
}
