//! Leptos components that know nothing of asks, such as [`Button`] and [`LongList`], with their [`css`].
//!
//! [`browser`] has one module for each capability of the browser, and [`Locale`] is the person's language.
//! askpanel's renderer, its page and its inbox are built from these.

pub mod browser;
mod components;
pub mod css;
mod locale;

pub use components::button::{Button, Emphasis, Label};
pub use components::changes::Changes;
pub use components::icon::{Icon, NamedIcon};
pub use components::inert::inert;
pub use components::legend::Legend;
pub use components::lexers::{Lexers, SYNTAX_CLASSES};
pub use components::list::{BoxedList, Keyed, LongList};
pub use components::markdown::{Markdown, Rendering};
pub use components::menu::{Menu, MenuItem};
pub use components::notice::{Notice, Tone};
pub use components::reactive::{When, effect, live, live_text, once};
pub use components::request_text::RequestText;
pub use components::text_box::{TextArea, TextInput};
pub use components::window::{Heights, WHOLE_UP_TO_PX, WindowedList};
pub use locale::{Language, Locale, primary_language, use_locale};
