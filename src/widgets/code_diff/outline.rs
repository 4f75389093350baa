//! Which hunks belong to which file, and about how tall each is.

use std::ops::Range;

use askpanel_core::kinds::{CodeDiffSpec, Hunk};
use askpanel_ui::Heights;
use leptos::prelude::*;

pub(super) const ROW_PX: f64 = 20.0;
const HEAD_PX: f64 = 42.0;

/// A hunk is named by its position among all of the ask's.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    /// The position of each file's first hunk, and then the total.
    starts: StoredValue<Vec<usize>>,
    pub(super) file_heights: Heights,
    pub(super) hunk_heights: Heights,
}

impl Outline {
    pub(super) fn new(spec: &CodeDiffSpec) -> Self {
        let hunk_heights = estimated_heights(spec);
        let mut starts = vec![0];
        for file in &spec.files {
            starts.push(starts[starts.len() - 1] + file.hunks.len());
        }
        let height = |ends: &[usize]| HEAD_PX + hunk_heights[ends[0]..ends[1]].iter().sum::<f64>();
        Self {
            file_heights: StoredValue::new(starts.windows(2).map(height).collect()),
            hunk_heights: StoredValue::new(hunk_heights),
            starts: StoredValue::new(starts),
        }
    }

    pub(super) fn file_count(self) -> usize {
        self.file_heights.read_value().len()
    }

    pub(super) fn hunk_count(self) -> usize {
        self.hunk_heights.read_value().len()
    }

    pub(super) fn height(self) -> f64 {
        HEAD_PX + self.file_heights.read_value().iter().sum::<f64>()
    }

    pub(super) fn note_folded(self, file: usize) {
        self.file_heights.write_value()[file] = HEAD_PX;
    }

    pub(super) fn hunks_in(self, files: Range<usize>) -> Range<usize> {
        let starts = self.starts.read_value();
        starts[files.start]..starts[files.end]
    }

    pub(super) fn hunks_of(self, file: usize) -> Range<usize> {
        self.hunks_in(file..file + 1)
    }

    /// The hunk's file, and its position in that.
    pub(super) fn locate(self, hunk: usize) -> (usize, usize) {
        let starts = self.starts.read_value();
        let file = starts.partition_point(|start| *start <= hunk) - 1;
        (file, hunk - starts[file])
    }
}

/// Without comparing the texts, which would be too slow for every hunk of a large review. So is counting all
/// of its lines: past the first hunks, they are taken to be as long as those so far.
fn estimated_heights(spec: &CodeDiffSpec) -> Vec<f64> {
    const COUNTED_BYTES: usize = 64_000;
    let (mut bytes, mut lines) = (0, 0);
    let mut rows = |text: &str| {
        let count = if bytes < COUNTED_BYTES {
            let count = text.matches('\n').count();
            (bytes, lines) = (bytes + text.len(), lines + count);
            count
        } else {
            text.len() / (bytes / lines.max(1))
        };
        count.max(text.len() / 100).max(1)
    };
    let height = |hunk: &Hunk| {
        let [before, after] = hunk.sides().map(&mut rows);
        HEAD_PX + ROW_PX * (before.max(after) + before.min(after) / 4) as f64
    };
    spec.hunks().map(height).collect()
}
