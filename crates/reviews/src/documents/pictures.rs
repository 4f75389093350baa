//! Puts into a request the pictures that its document names, as a panel reads no file and fetches nothing.

use std::fs;
use std::path::PathBuf;

use askpanel_core::SafeImage;
use askpanel_core::kinds::Kind;
use askpanel_core::limits::{MAX_PICTURE_BYTES, MAX_PICTURES_BYTES};
use askpanel_dialects::{Dialect, Request};
use askpanel_markdown::Document;
use percent_encoding::percent_decode_str;
use serde_json::{Map, json};

/// Where a document's pictures may be.
pub struct Project {
    /// The folder in which their paths start.
    pub base: PathBuf,
    /// No file outside these folders is read, whatever links lead to it. A path that starts with `/` starts in the first.
    pub roots: Vec<PathBuf>,
}

impl Project {
    fn read(&self, address: &str, room: &mut usize) -> Option<SafeImage> {
        let path = percent_decode_str(address.split(['?', '#']).next()?).decode_utf8().ok()?;
        // On Windows, even looking for `//host/share` asks that host.
        if path.contains([':', '\\']) || path.starts_with("//") {
            return None;
        }
        let path = match path.strip_prefix('/') {
            Some(from_root) => self.roots.first()?.join(from_root),
            None => self.base.join(&*path),
        };
        let is_within = |file: &PathBuf| {
            self.roots.iter().flat_map(dunce::canonicalize).any(|root| file.starts_with(root))
        };
        let file = dunce::canonicalize(path).ok().filter(is_within)?;
        let name = file.file_name()?.to_str().filter(|name| SafeImage::is_picture_name(name))?;
        let size = usize::try_from(file.metadata().ok().filter(fs::Metadata::is_file)?.len()).ok()?;
        *room = room.checked_sub(size).filter(|_| size <= MAX_PICTURE_BYTES)?;
        SafeImage::of_file(name, &fs::read(&file).ok()?)
    }
}

/// Returns a request in the `document` dialect with its pictures. Any other request stays as it is.
pub fn with_pictures(request: Request, project: &Project) -> Request {
    let Kind::Document(spec) = &request.set.asks()[0].kind else { return request };
    if request.dialect() != Dialect::Document || !spec.markdown.contains("![") {
        return request;
    }
    let (mut images, mut room) = (Map::new(), MAX_PICTURES_BYTES);
    for address in Document::parse(&spec.markdown).image_addresses() {
        if !images.contains_key(address) {
            images.extend(
                project.read(address, &mut room).map(|image| (address.to_owned(), image.as_str().into())),
            );
        }
    }
    if images.is_empty() {
        return request;
    }
    let with_images = json!({ "markdown": spec.markdown, "images": images });
    Request::from_value(with_images, Some(Dialect::Document)).unwrap_or(request)
}
