use crate::json::keywords;

keywords! {
    /// A surface that can show asks, from richest to poorest.
    Tier {
        /// A widget in the chat.
        Apps = "apps",
        /// A page in a browser.
        Url = "url",
        /// The host's own form.
        Elicitation = "elicitation",
        /// Text.
        Tui = "tui",
    }
}
