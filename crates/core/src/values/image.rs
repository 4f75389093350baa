//! Pictures that a request carries inside itself.

use std::borrow::Cow;
use std::sync::Arc;

use askpanel_markdown::is_inline_image;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::json::{Node, Object};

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

    /// Whether a file of this name is a picture that can be shown.
    pub fn is_picture_name(name: &str) -> bool {
        format_of(name).is_some()
    }

    /// The picture in a file of this name, if that is the name of one.
    pub fn of_file(name: &str, bytes: &[u8]) -> Option<Self> {
        Some(Self(format!("data:image/{};base64,{}", format_of(name)?, BASE64_STANDARD.encode(bytes)).into()))
    }

    /// The `data:` URL.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads the `image` of an option.
    pub(crate) fn read(option: &Object) -> Option<Self> {
        option.extension("image").and_then(|_| Self::read_node(&option.get("image")?))
    }

    /// Reads the `images` of a document or of a diff's file, each with its key.
    pub(crate) fn read_all(owner: &Object) -> Vec<(String, Self)> {
        // Others may use the key for something else.
        let images = owner.get("images").filter(|images| images.value.is_object()).and_then(Node::object);
        let image = |(key, node): (&str, Node)| Some((key.to_owned(), Self::read_node(&node)?));
        images.iter().flat_map(Object::fields).filter_map(image).collect()
    }

    fn read_node(node: &Node) -> Option<Self> {
        let image = node.value.as_str().and_then(|url| Self::parse(url.trim()));
        if image.is_none() {
            node.warn(
                "ignored, as no file is read and nothing is fetched; give a PNG, JPEG, WebP, GIF or SVG as in \"data:image/png;base64,…\"",
            );
        }
        image
    }
}

fn format_of(file_name: &str) -> Option<&'static str> {
    Some(match file_name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "png" => "png",
        "jpg" | "jpeg" => "jpeg",
        "webp" => "webp",
        "gif" => "gif",
        "svg" => "svg+xml",
        _ => return None,
    })
}

impl JsonSchema for SafeImage {
    fn schema_name() -> Cow<'static, str> {
        "SafeImage".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "description": "A `data:` URL of a PNG, JPEG, WebP, GIF or SVG.", "type": "string" })
    }
}
