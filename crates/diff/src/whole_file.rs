//! A file's hunks within its whole text, for more context and truer colours.

use std::ops::Range;

use crate::hunk::Hunk;

/// A file before and after all of its hunks.
pub struct WholeFile {
    /// Before, and after.
    pub texts: [String; 2],
    /// For each hunk, its bytes in both texts.
    places: Vec<[Range<usize>; 2]>,
}

/// Unchanged lines beside a hunk.
pub struct Context {
    /// They are both of its texts, and its header numbers them.
    pub hunk: Hunk,
    /// Their bytes in the file as it is after the change.
    pub range: Range<usize>,
}

fn line_count(text: &str) -> usize {
    text.split_inclusive('\n').count()
}

impl WholeFile {
    /// `None` unless each hunk is in the source, in order: where its header says, or with none where its text is.
    pub fn new(source: &str, hunks: &[Hunk]) -> Option<Self> {
        let starts = crate::lines::line_starts(source);
        let (mut after, mut places, mut end) = (String::new(), Vec::new(), 0);
        for hunk in hunks {
            let start = match hunk.first_numbers() {
                // A range of no lines names the line before it.
                Some([line, _]) => *starts.get(line.checked_sub(usize::from(!hunk.before.is_empty()))?)?,
                None => end + source[end..].find(&hunk.before).filter(|_| !hunk.before.is_empty())?,
            };
            after += source.get(end..start).filter(|_| source[start..].starts_with(&hunk.before))?;
            end = start + hunk.before.len();
            places.push([start..end, after.len()..after.len() + hunk.after.len()]);
            after += &hunk.after;
        }
        after += &source[end..];
        Some(Self { texts: [source.to_owned(), after], places })
    }

    /// A hunk's bytes in both texts.
    pub fn place(&self, hunk: usize) -> [Range<usize>; 2] {
        self.places[hunk].clone()
    }

    /// The bytes in one text between a hunk and the one before it. After the last hunk comes one more gap.
    fn gap(&self, gap: usize, side: usize) -> Range<usize> {
        let text = &self.texts[side];
        let start = gap.checked_sub(1).map_or(0, |before| self.places[before][side].end);
        let end = self.places.get(gap).map_or(text.len(), |place| place[side].start);
        // A hunk's text may leave out its last line feed.
        let is_in_line = start > 0 && !text[..start].ends_with('\n') && text[start..end].starts_with('\n');
        start + usize::from(is_in_line)..end
    }

    /// How many lines a gap has.
    pub fn gap_lines(&self, gap: usize) -> usize {
        line_count(&self.texts[1][self.gap(gap, 1)])
    }

    /// Some of those lines.
    pub fn context(&self, gap: usize, lines: Range<usize>) -> Context {
        let bytes = self.gap(gap, 1);
        let offset = |count| {
            bytes.start
                + self.texts[1][bytes.clone()].split_inclusive('\n').take(count).map(str::len).sum::<usize>()
        };
        let [old, new] =
            [0, 1].map(|side| line_count(&self.texts[side][..self.gap(gap, side).start]) + 1 + lines.start);
        let range = offset(lines.start)..offset(lines.end);
        let text = self.texts[1][range.clone()].to_owned();
        Context {
            hunk: Hunk {
                id: String::new(),
                header: Some(format!("@@ -{old} +{new} @@")),
                before: text.clone(),
                after: text,
            },
            range,
        }
    }
}
