//! The components' styles. Whoever uses a component adds its style to the stylesheet.

/// The root element, text, and the small classes that all views share.
pub const BASE: &str = include_str!("components/base.css");
/// For [`Button`](crate::Button).
pub const BUTTON: &str = include_str!("components/button.css");
/// For [`Changes`](crate::Changes).
pub const CHANGES: &str = include_str!("components/changes.css");
/// For [`Markdown`](crate::Markdown), which also needs [`SYNTAX`].
pub const MARKDOWN: &str = include_str!("components/markdown/markdown.css");
/// For [`Menu`](crate::Menu).
pub const MENU: &str = include_str!("components/menu.css");
/// For [`Notice`](crate::Notice).
pub const NOTICE: &str = include_str!("components/notice.css");
/// For the [`SYNTAX_CLASSES`](crate::SYNTAX_CLASSES).
pub const SYNTAX: &str = include_str!("components/syntax.css");
/// For [`TextInput`](crate::TextInput) and [`TextArea`](crate::TextArea).
pub const TEXT_BOX: &str = include_str!("components/text_box.css");
/// The colours of each theme. It must come last.
pub const THEMES: &str = include_str!("components/themes.css");
