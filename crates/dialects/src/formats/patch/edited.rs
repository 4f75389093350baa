//! A hunk that the person has edited, written as a patch has it.

use std::collections::HashMap;

use askpanel_diff::{Change, align};

use super::file::{Item, RawHunk};
use super::legible::{as_bytes, legible};

/// The hunk from the item's old text to `edited`, and how many lines it adds. No bytes, if the edit undoes the change.
///
/// `shift` is how far the hunks before it have moved its lines from where the patch says.
pub(super) fn hunk(source: &[u8], item: &Item, raw: &RawHunk, edited: &str, shift: i64) -> (Vec<u8>, i64) {
    let mut sides = [&item.texts[0], edited]
        .map(|text| text.split_inclusive('\n').map(|line| (line, false)).collect::<Vec<_>>());
    // git takes a hunk that ends in no context for the end of the file. So the last lines match each other, and no line like them.
    if sides[0].last() == sides[1].last() {
        sides.iter_mut().filter_map(|lines| lines.last_mut()).for_each(|last| last.1 = true);
    }
    let steps = align(&sides);
    if steps.iter().all(|(change, _)| *change == Change::Kept) {
        return (Vec::new(), 0);
    }
    // A line that is in the patch goes back as its own bytes, however it had to be spelled to be shown.
    let raw_lines =
        source[raw.bytes.clone()].split(|byte| *byte == b'\n').skip(1).filter_map(|line| line.get(1..));
    let known: HashMap<String, &[u8]> = raw_lines.map(|line| (legible(line), line)).collect();

    let [old_count, new_count] = [0, 1].map(|side| sides[side].len() as i64);
    // A range of no lines names the line before it.
    let new_start = raw.new_start.0 + shift + i64::from(item.texts[1].is_empty()) - i64::from(new_count == 0);
    let old_range = item.header.split(' ').nth(1).unwrap_or_default();
    let mut bytes = format!("@@ {old_range} +{},{new_count} @@\n", new_start.max(0)).into_bytes();
    for (change, [old, new]) in steps {
        let line = if change == Change::Added { sides[1][new].0 } else { sides[0][old].0 };
        let text = line.strip_suffix('\n').unwrap_or(line);
        bytes.push(b" -+"[change as usize]);
        bytes.extend(known.get(text).map_or_else(|| as_bytes(text), |own| own.to_vec()));
        bytes.extend(if text == line { &b"\n\\ No newline at end of file\n"[..] } else { b"\n" });
    }
    (bytes, new_count - old_count)
}
