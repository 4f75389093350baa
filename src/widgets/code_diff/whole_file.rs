//! What a file's whole text adds: the lines around a hunk, and colours that know what came before it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use askpanel_core::kinds::DiffFile;
use askpanel_diff::{WholeFile, colors_by_byte};
use askpanel_ui::Lexers;
use leptos::prelude::*;

/// The lines that one press unfolds.
pub(super) const STEP: usize = 20;
/// In a larger file, each hunk is coloured by itself.
const MOST_COLORED_BYTES: usize = 100_000;

pub(super) struct Source {
    pub(super) whole: WholeFile,
    colors: [OnceLock<Option<Vec<u8>>>; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sources {
    /// Of the files that have been shown.
    pub(super) read: StoredValue<HashMap<usize, Option<Arc<Source>>>>,
    /// How many lines show above a hunk, and below it.
    pub(super) unfolded: RwSignal<HashMap<usize, [usize; 2]>>,
}

impl Source {
    pub(super) fn of(file: &DiffFile) -> Option<Arc<Self>> {
        Some(Arc::new(Self {
            whole: WholeFile::new(file.source.as_ref()?, &file.hunks)?,
            colors: Default::default(),
        }))
    }

    /// The colours of some bytes of one side. Call this once the grammars are there.
    pub(super) fn colors(&self, path: &str, side: usize, bytes: Range<usize>) -> Option<Vec<u8>> {
        let text = Some(&self.whole.texts[side]).filter(|text| text.len() <= MOST_COLORED_BYTES)?;
        Some(self.colors[side].get_or_init(|| colors_of(path, text)).as_ref()?[bytes].to_vec())
    }
}

pub(super) fn colors_of(path: &str, text: &str) -> Option<Vec<u8>> {
    Some(colors_by_byte(text, &(expect_context::<Lexers>().colors)(path, text)?))
}
