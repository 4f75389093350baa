//! Adding files, within what one submission may carry.

use super::Form;
use crate::form::{Edit, Input};
use crate::kinds::Kind;
use crate::limits::{MAX_ATTACHED_BYTES, MAX_ATTACHMENTS};
use crate::strings::{Message, Text};
use crate::values::Attachment;

impl Form {
    /// The edit that adds a file to an ask, or why it is refused. Where one file is wanted, it takes its place.
    pub fn attaching(&self, id: &str, file: Attachment) -> Result<Edit, Message> {
        let (Some(Kind::Attachment(spec)), Some(entry)) = (self.ask(id).map(|ask| &ask.kind), self.entry(id))
        else {
            return Err(Text::FileUnreadable.into());
        };
        let kept = entry
            .input
            .files()
            .iter()
            .filter(|other| spec.max > 1 && other.data.is_some() && **other != file);
        let files: Vec<Attachment> = kept.chain([&file]).cloned().collect();
        spec.check(&files)?;
        match self.has_room_for(id, &files) {
            true => Ok(Edit::Set(Input::Files(files))),
            false => Err(Text::FilesOverLimit.with("name", file.name)),
        }
    }

    /// Whether an ask may have these files. Those of hidden and skipped asks count too, as they may come back.
    pub fn has_room_for(&self, id: &str, files: &[Attachment]) -> bool {
        let others =
            self.entries().filter(|(ask, _)| ask.id != id).flat_map(|(_, entry)| entry.input.files());
        let sizes: Vec<usize> = others.chain(files).map(|file| file.size).collect();
        sizes.len() <= MAX_ATTACHMENTS
            && sizes.into_iter().fold(0, usize::saturating_add) <= MAX_ATTACHED_BYTES
    }
}
