//! Reads whole files for a review: their text, for more context, and both versions of a picture.

use std::fs;
use std::io::BufRead;

use askpanel_core::SafeImage;
use askpanel_core::kinds::Kind;
use askpanel_core::limits::{MAX_PICTURE_BYTES, MAX_PICTURES_BYTES};
use askpanel_dialects::Request;

use crate::repository::Repository;

/// Above this size, a review leaves out the full text of a file and shows only its hunks.
const MAX_SOURCE_BYTES: usize = 512 * 1024;

/// Where one side of a review has its files.
pub(super) enum Version {
    /// A commit, a tree, or `:0` for the index.
    Stored(String),
    WorkTree,
}

impl Repository {
    /// Returns the text of each file, until `room` bytes are used up.
    pub(super) fn sources(&self, version: &Version, paths: &[&str], mut room: usize) -> Vec<Option<String>> {
        let contents = self.contents(version, paths, MAX_SOURCE_BYTES, &mut room);
        contents.into_iter().map(|bytes| String::from_utf8(bytes?).ok()).collect()
    }

    /// Gives each picture in a review its `before` and its `after`.
    pub(super) fn add_pictures(&self, request: &mut Request, versions: &[Version; 2]) {
        let Kind::CodeDiff(diff) = &request.set.asks()[0].kind else { return };
        let paths = diff.files.iter().zip(request.old_paths()).map(|(file, old)| [old, file.path.as_str()]);
        let pictures =
            Vec::from_iter(paths.enumerate().filter(|(_, [_, path])| SafeImage::is_picture_name(path)));
        if pictures.is_empty() {
            return;
        }
        let mut images = Vec::new();
        for (side, key) in ["before", "after"].into_iter().enumerate() {
            let paths = Vec::from_iter(pictures.iter().map(|(_, paths)| paths[side]));
            let contents =
                self.contents(&versions[side], &paths, MAX_PICTURE_BYTES, &mut (MAX_PICTURES_BYTES / 2));
            for ((file, paths), bytes) in pictures.iter().zip(contents) {
                images.extend(
                    bytes.and_then(|bytes| Some((*file, key, SafeImage::of_file(paths[side], &bytes)?))),
                );
            }
        }
        request.add_to_review(|spec| {
            images
                .iter()
                .for_each(|(file, key, image)| spec["files"][file]["images"][key] = image.as_str().into());
        });
    }

    /// Returns each file that is there and has at most `most` bytes, until `room` is used up.
    fn contents(
        &self,
        version: &Version,
        paths: &[&str],
        most: usize,
        room: &mut usize,
    ) -> Vec<Option<Vec<u8>>> {
        let mut fits =
            |size: usize| room.checked_sub(size).filter(|_| size <= most).map(|left| *room = left).is_some();
        let read = |path: &&str| {
            // A symbolic link could lead anywhere.
            let file = self.top.join(path);
            let size = file.symlink_metadata().ok().filter(fs::Metadata::is_file)?.len();
            fits(size.try_into().ok()?).then(|| fs::read(file).ok())?
        };
        match version {
            Version::WorkTree => paths.iter().map(read).collect(),
            Version::Stored(name) => self.blobs(name, paths, fits).unwrap_or_default(),
        }
    }

    fn blobs(
        &self,
        version: &str,
        paths: &[&str],
        mut fits: impl FnMut(usize) -> bool,
    ) -> Option<Vec<Option<Vec<u8>>>> {
        let names: String =
            paths.iter().map(|path| format!("{version}:{}\n", path.replace('\n', ""))).collect();
        let list = self.git(&["cat-file", "--batch-check=%(objectname) %(objecttype) %(objectsize)"]);
        let listed = list.with_stdin(names.into()).line().ok()?;
        let if_wanted = |line: &str| {
            let (id, size) = line.split_once(" blob ")?;
            Some((format!("{id}\n"), size.parse().ok().filter(|size| fits(*size))?))
        };
        let wanted: Vec<Option<(String, usize)>> = listed.lines().map(if_wanted).collect();
        let ids: String = wanted.iter().flatten().map(|(id, _)| id.as_str()).collect();
        let contents = self.git(&["cat-file", "--batch"]).with_stdin(ids.into()).try_output().ok()?;
        let mut rest = contents.as_slice();
        let mut next = |size: usize| {
            rest.skip_until(b'\n').ok()?;
            let bytes = rest.get(..size)?;
            rest = rest.get(size + 1..)?;
            Some(bytes.to_vec())
        };
        Some(wanted.into_iter().map(|file| next(file?.1)).collect())
    }
}
