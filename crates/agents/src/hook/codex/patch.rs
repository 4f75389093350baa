//! Reads the patch of Codex's `apply_patch`, which is no unified diff.

use std::path::Path;

use serde_json::{Value, json};

#[derive(Default)]
struct File {
    path: String,
    note: String,
    /// The text before and after each change.
    hunks: Vec<[String; 2]>,
}

/// Returns its files as the dialect `permission` has them. It is `None` unless every line is understood.
pub(super) fn files(patch: &str, folder: &Path) -> Option<Vec<Value>> {
    // Codex overwrites a file without a word.
    let is_taken = |path: &str| folder.join(path).symlink_metadata().is_ok();
    let body = patch.trim().strip_prefix("*** Begin Patch\n")?.strip_suffix("*** End Patch")?;
    let mut files: Vec<File> = Vec::new();
    for line in body.split_inclusive('\n') {
        let marked =
            line.trim_end().strip_prefix("*** ").map(|rest| rest.split_once(": ").unwrap_or((rest, "")));
        let file = |path: &str, note: &str| File {
            path: path.to_owned(),
            note: note.to_owned(),
            hunks: vec![Default::default()],
        };
        match marked {
            Some(("Add File", path)) if is_taken(path) => {
                files.push(file(path, "replaces all that this file has now"))
            }
            Some(("Add File", path)) => files.push(file(path, "new file")),
            Some(("Delete File", path)) => files.push(file(path, "deleted")),
            Some(("Update File", path)) => files.push(file(path, "")),
            Some(("Move to", path)) if is_taken(path) => {
                files.last_mut()?.note = format!("moved to {path}, in place of the file that is there")
            }
            Some(("Move to", path)) => files.last_mut()?.note = format!("moved to {path}"),
            Some(("End of File", _)) => {}
            // Codex takes some indented marks for marks too, and they must not pass for lines of a file.
            _ if line.trim_start().starts_with("*** ") => return None,
            _ => files.last_mut()?.add(line)?,
        }
    }
    Some(files.into_iter().map(File::into_value).collect())
}

impl File {
    fn add(&mut self, line: &str) -> Option<()> {
        // What follows the mark is a line above the change, which finds its place.
        if let Some(above) = line.strip_prefix("@@") {
            let above = above.strip_prefix(' ').filter(|above| !above.trim().is_empty()).unwrap_or_default();
            self.hunks.extend([[above.to_owned(), above.to_owned()], Default::default()]);
            return Some(());
        }
        let (sides, text) = match line.split_at_checked(1)? {
            ("-", text) => (0..1, text),
            ("+", text) => (1..2, text),
            (" ", text) => (0..2, text),
            ("\n", _) => (0..2, line),
            _ => return None,
        };
        self.hunks.last_mut()?[sides].iter_mut().for_each(|side| side.push_str(text));
        Some(())
    }

    fn into_value(self) -> Value {
        let hunks = self.hunks.into_iter().filter(|sides| sides.iter().any(|side| !side.is_empty()));
        let hunks: Value = hunks.map(|[before, after]| json!({ "before": before, "after": after })).collect();
        json!({ "path": self.path, "note": self.note, "hunks": hunks })
    }
}
