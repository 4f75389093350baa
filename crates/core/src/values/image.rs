//! Pictures that a request carries inside itself.

use std::borrow::Cow;
use std::sync::Arc;

use askpanel_markdown::is_inline_image;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::json::Object;

/// A `data:` URL of a PNG, JPEG, WebP, GIF or SVG. In an `<img>` it fetches nothing and runs no script.
///
/// ```
/// use askpanel_core::SafeImage;
///
/// assert!(SafeImage::parse("data:image/svg+xml,%3Csvg%2F%3E").is_some());
/// assert_eq!(SafeImage::parse("https://example.com/pixel.png"), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SafeImage(Arc<str>);

impl SafeImage {
    /// `None` for any other address.
    pub fn parse(url: &str) -> Option<Self> {
        is_inline_image(url).then(|| Self(url.into()))
    }

    /// The `data:` URL.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads the `image` of an option.
    pub(crate) fn read(option: &Object) -> Option<Self> {
        let image = Self::parse(option.extension("image")?.trim());
        if image.is_none() {
            option.get("image")?.warn(
                "ignored, as no file is read and nothing is fetched; give a PNG, JPEG, WebP, GIF or SVG as in \"data:image/png;base64,…\"",
            );
        }
        image
    }
}

impl JsonSchema for SafeImage {
    fn schema_name() -> Cow<'static, str> {
        "SafeImage".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "description": "A `data:` URL of a PNG, JPEG, WebP, GIF or SVG.", "type": "string" })
    }
}
