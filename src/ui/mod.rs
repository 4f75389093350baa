//! Small pieces that know nothing of asks.
//!
//! Leptos compiles a view anew for each closure type in it. These take boxed closures and return
//! `AnyView`, so that each is in the bundle once.

mod built;
mod button;
mod follow;
mod icon;
mod legend;
mod list;
mod markdown;
mod notice;
mod plain;
mod reactive;
mod tag;
mod text_box;
mod window;

pub(crate) use button::{Button, Emphasis};
pub(crate) use icon::{icon, named_icon};
pub(crate) use legend::legend;
pub(crate) use list::{in_boxes, list, numbered};
pub(crate) use markdown::markdown;
pub(crate) use notice::{Notice, Tone};
pub(crate) use plain::{block, maybe, request_text, span};
pub(crate) use reactive::{Live, live, live_text, show, status, watch};
pub(crate) use tag::{Tag, as_one, set_style, tag};
pub(crate) use text_box::{Shape, text_box};
pub(crate) use window::{Heights, Window};
