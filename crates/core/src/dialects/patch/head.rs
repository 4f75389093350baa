//! What the lines above a file's hunks say about it.

use super::legible;

const NO_FILE: &str = "/dev/null";
const ORDINARY_MODE: &str = "100644";

#[derive(Default)]
pub(super) struct Head {
    /// Before and after, with git's prefixes.
    names: [String; 2],
    /// The two names of a rename or a copy, which have no prefixes.
    moved: [String; 2],
    is_copy: bool,
    modes: [String; 2],
    pub(super) is_new: bool,
    pub(super) is_deleted: bool,
    pub(super) is_binary: bool,
    /// Whether the `+++` line has come, which is the last.
    pub(super) is_named: bool,
}

impl Head {
    /// Takes a line, without its line end. Returns whether it is one of a head's.
    pub(super) fn take(&mut self, line: &[u8]) -> bool {
        let after = |start: &str| line.strip_prefix(start.as_bytes());
        if let Some(names) = after("diff --git ") {
            // Names may have spaces. But where no other line names the file, the two are equally long.
            let (old, new) = names.split_at(names.len() / 2);
            self.names = [name(old), name(new.get(1..).unwrap_or_default())];
        } else if let Some(old) = after("--- ").map(name) {
            if old == NO_FILE { self.is_new = true } else { self.names[0] = old }
        } else if let Some(new) = after("+++ ").map(name) {
            self.is_named = true;
            if new == NO_FILE { self.is_deleted = true } else { self.names[1] = new }
        } else if let Some(old) = after("rename from ").or(after("copy from ")) {
            (self.moved[0], self.is_copy) = (name(old), line[0] == b'c');
        } else if let Some(new) = after("rename to ").or(after("copy to ")) {
            self.moved[1] = name(new);
        } else if let Some(mode) = after("old mode ").or(after("deleted file mode ")) {
            self.modes[0] = legible(mode);
            self.is_deleted |= line[0] == b'd';
        } else if let Some(mode) = after("new mode ").or(after("new file mode ")) {
            self.modes[1] = legible(mode);
            self.is_new |= line[4] == b'f';
        } else {
            return ["index ", "similarity index ", "dissimilarity index "]
                .into_iter()
                .any(|start| after(start).is_some());
        }
        true
    }

    pub(super) fn path(&self) -> &str {
        let name = &self.names[usize::from(!self.is_deleted)];
        match name.as_bytes() {
            _ if !self.moved[1].is_empty() => &self.moved[1],
            // Git's prefixes, the mnemonic ones too. With `--no-prefix`, the names are the same.
            [b'a' | b'b' | b'c' | b'i' | b'o' | b'w' | b'1' | b'2', b'/', ..]
                if self.names[0] != self.names[1] =>
            {
                &name[2..]
            }
            _ => name,
        }
    }

    /// What happens to the file beside its lines, in words close to git's.
    pub(super) fn note(&self) -> String {
        let [old_mode, new_mode] = &self.modes;
        let [old, new] = [0, 1]
            .map(|side| self.names[side].split_once('/').map_or(&self.names[side][..], |(_, rest)| rest));
        let mut notes = Vec::new();
        if self.is_new || self.is_deleted {
            notes.push(if self.is_new { "new file" } else { "deleted file" }.to_owned());
        } else if !self.moved[0].is_empty() {
            notes.push(format!("{} from {}", if self.is_copy { "copied" } else { "renamed" }, self.moved[0]));
        } else if self.is_named && old != new {
            notes.push(format!("compared with {}", self.names[0]));
        }
        match new_mode.as_str() {
            "" => {}
            ORDINARY_MODE if self.is_new => {}
            "120000" if self.is_new => notes.push("symbolic link".to_owned()),
            _ if self.is_new => notes.push(format!("mode {new_mode}")),
            _ => notes.push(format!("mode {old_mode} → {new_mode}")),
        }
        notes.extend(self.is_binary.then(|| "binary".to_owned()));
        notes.join(", ")
    }
}

/// A name that is quoted as in C, or that ends at a tab.
fn name(field: &[u8]) -> String {
    let Some(mut rest) = field.strip_prefix(b"\"") else {
        return legible(field.split(|byte| *byte == b'\t').next().unwrap_or_default());
    };
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match rest {
            [] | [b'"', ..] => return legible(&bytes),
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                ((high - b'0') << 6 | (middle - b'0') << 3 | (low - b'0'), 4)
            }
            [b'\\', letter, ..] => (
                b"abtnvfr"
                    .iter()
                    .zip(7..)
                    .find(|(known, _)| *known == letter)
                    .map_or(*letter, |(_, byte)| byte),
                2,
            ),
            [byte, ..] => (*byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
