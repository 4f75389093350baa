//! Messages between the tabs and frames of one origin.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

/// It hears every other channel of its name, until it is dropped.
pub struct Channel {
    channel: BroadcastChannel,
    _listener: EventListener,
}

impl Channel {
    /// `None` where a sandbox forbids it.
    pub fn open(name: &str, on_message: impl Fn(String) + 'static) -> Option<Self> {
        let channel = BroadcastChannel::new(name).ok()?;
        let _listener = EventListener::new(&channel, "message", move |event| {
            on_message(event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default());
        });
        Some(Self { channel, _listener })
    }

    /// Sends a message to each other channel of its name.
    pub fn post(&self, message: &str) {
        let _ = self.channel.post_message(&message.into());
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.channel.close();
    }
}
