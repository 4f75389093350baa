//! What the lines above a file's hunks say about it.

use super::legible::legible;

const NO_FILE: &str = "/dev/null";
const LINK_MODE: &str = "120000";
const ORDINARY_MODE: &str = "100644";
/// How the hash of an empty file starts, in SHA-1 and in SHA-256.
const EMPTY_HASHES: [&[u8]; 2] = [b"e69d", b"473a"];

#[derive(Default)]
pub(super) struct Head {
    /// Before and after, with git's prefixes.
    names: [String; 2],
    /// The two names of a rename or a copy, which have no prefixes.
    moved: [String; 2],
    is_copy: bool,
    is_link: bool,
    pub(super) is_git: bool,
    modes: [String; 2],
    pub(super) is_new: bool,
    pub(super) is_deleted: bool,
    pub(super) is_binary: bool,
    /// Whether its hash says that the file was not empty before.
    pub(super) had_content: bool,
    /// Whether the `+++` line has come, which is the last.
    pub(super) is_named: bool,
}

impl Head {
    /// Takes a line, without its line end. Returns whether it is one of a head's.
    pub(super) fn take(&mut self, line: &[u8]) -> bool {
        let after = |start: &str| line.strip_prefix(start.as_bytes());
        if let Some(names) = after("diff --git ") {
            (self.names, self.is_git) = (two_names(names), true);
        } else if let Some(old) = after("--- ") {
            self.is_new |= is_absent(old);
            self.name(0, name(old));
        } else if let Some(new) = after("+++ ") {
            (self.is_named, self.is_deleted) = (true, self.is_deleted || is_absent(new));
            self.name(1, name(new));
        } else if let Some(hashes) = after("index ") {
            self.is_link = hashes.ends_with(LINK_MODE.as_bytes());
            self.had_content = !self.is_new && !EMPTY_HASHES.iter().any(|empty| hashes.starts_with(empty));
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
            return ["similarity index ", "dissimilarity index "]
                .into_iter()
                .any(|start| after(start).is_some());
        }
        true
    }

    fn name(&mut self, side: usize, name: String) {
        if name != NO_FILE {
            self.names[side] = name;
        }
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

    /// As with `--no-prefix`. A rename with no hunks needs none.
    pub(super) fn lacks_prefixes(&self) -> bool {
        let [old, new] = &self.names;
        self.is_git && (old == new || (self.is_named && *new == self.moved[1]))
    }

    /// The path that a rename frees.
    pub(super) fn former_path(&self) -> Option<String> {
        (!self.is_copy && !self.moved[0].is_empty()).then(|| self.moved[0].clone())
    }

    /// A link's target never ends in a line feed, so only for other files is the lack of one news.
    pub(super) fn is_new_text(&self) -> bool {
        self.is_new && self.modes[1] != LINK_MODE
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
            notes.push(if self.is_git {
                format!("renamed from {old}")
            } else {
                format!("compared with {}", self.names[0])
            });
        }
        match new_mode.as_str() {
            "" if self.is_link => notes.push("symbolic link".to_owned()),
            "" => {}
            ORDINARY_MODE if self.is_new => {}
            LINK_MODE if self.is_new => notes.push("symbolic link".to_owned()),
            _ if self.is_new => notes.push(format!("mode {new_mode}")),
            _ => notes.push(format!("mode {old_mode} → {new_mode}")),
        }
        notes.extend(self.is_binary.then(|| "binary".to_owned()));
        notes.join(", ")
    }
}

/// `diff -N` dates a file that is not there at the start of 1970, in its own time zone.
fn is_absent(field: &[u8]) -> bool {
    let date = field.split(|byte| *byte == b'\t').nth(1).unwrap_or_default();
    name(field) == NO_FILE || date.starts_with(b"1970-01-01 ") || date.starts_with(b"1969-12-31 ")
}

/// Names may have spaces. But where no other line names the file, the two differ only in their prefixes.
fn two_names(line: &[u8]) -> [String; 2] {
    let split = |at: usize| [name(&line[..at]), name(line.get(at + 1..).unwrap_or_default())];
    let is_pair = |[old, new]: &[String; 2]| {
        old.split_once('/').is_some_and(|(_, rest)| Some(rest) == new.split_once('/').map(|(_, rest)| rest))
    };
    let near_middle = (0..line.len()).filter(|at| line[*at] == b' ' && at.abs_diff(line.len() / 2) < 16);
    near_middle.map(split).find(is_pair).unwrap_or_else(|| split(line.len() / 2))
}

/// A name that is quoted as in C, or that ends at a tab.
pub fn name(field: &[u8]) -> String {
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
