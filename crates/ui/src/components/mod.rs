//! One component a file, with its CSS beside it.

pub(crate) mod button;
pub(crate) mod changes;
pub(crate) mod icon;
pub(crate) mod inert;
pub(crate) mod legend;
pub(crate) mod lexers;
pub(crate) mod list;
pub(crate) mod markdown;
pub(crate) mod menu;
pub(crate) mod notice;
pub(crate) mod reactive;
pub(crate) mod request_text;
pub(crate) mod text_box;
pub(crate) mod window;
