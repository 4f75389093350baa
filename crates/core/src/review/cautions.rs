//! The warnings above a patch. Its AskSet has them in English as its help, from which a panel reads them back.

use crate::strings::{Message, Text};

const CAUTIONS: [Text; 12] = [
    Text::LeftOutStaged,
    Text::LeftOutSubmodule,
    Text::LeftOutRepository,
    Text::LeftOutWorktree,
    Text::LeftOutLarge,
    Text::InnerRepository,
    Text::NoContext,
    Text::NoPrefixes,
    Text::NoBinaryContent,
    Text::NoDeletedContent,
    Text::DirtySubmodule,
    Text::SharedPath,
];

/// The warnings that a help consists of. `None` for any other help.
pub fn cautions_in(help: &str) -> Option<Vec<Message>> {
    let read = |paragraph: &str| {
        let sentence = paragraph.strip_prefix("Warning: ")?.strip_suffix('.')?;
        let (text, paths) =
            CAUTIONS.into_iter().find_map(|text| Some((text, text.argument_in(sentence)?)))?;
        let several = paths.strip_suffix(" more,").and_then(|paths| paths.rsplit_once(", like "));
        Some(text.with(
            "path",
            several.map_or_else(|| paths.to_owned(), |(first, more)| format!("{first} (+{more})")),
        ))
    };
    help.split("\n\n").map(read).collect()
}
