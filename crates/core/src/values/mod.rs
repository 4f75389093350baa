//! The values that asks and answers hold, each of which only its parser can make.

mod accents;
mod attachment;
mod color;
pub(crate) mod date_time;
mod image;
pub mod number;

pub use accents::fold;
pub use attachment::{Attachment, size_in_words};
pub use color::SafeColor;
pub use date_time::Moment;
pub use image::SafeImage;
pub use number::DecimalMark;
