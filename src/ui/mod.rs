//! Components that know nothing of asks.

mod button;
mod changes;
mod icon;
mod legend;
mod lexers;
mod list;
#[cfg(feature = "review")]
mod menu;
mod notice;
mod request_text;
mod text_box;
mod window;

pub use button::{Button, Emphasis};
pub(crate) use changes::Changes;
pub use icon::Icon;
pub(crate) use icon::NamedIcon;
pub(crate) use legend::Legend;
pub use lexers::Lexers;
pub(crate) use lexers::Markdown;
pub(crate) use lexers::SYNTAX_CLASSES;
pub(crate) use list::BoxedList;
pub use list::{Keyed, LongList};
#[cfg(feature = "review")]
pub(crate) use menu::{Menu, MenuItem};
pub(crate) use notice::{Notice, Tone};
pub(crate) use request_text::RequestText;
pub use text_box::TextArea;
pub(crate) use text_box::TextInput;
pub(crate) use window::{Heights, WHOLE_UP_TO_PX, WindowedList};
