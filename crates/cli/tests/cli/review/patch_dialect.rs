//! The `patch` dialect against real git.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::support::{BINARY, Dice, Machine};

struct Repository(Machine);

impl Repository {
    fn new() -> Self {
        let repository = Self(Machine::new());
        repository.git("init --quiet");
        repository
    }

    fn git(&self, line: &str) -> Vec<u8> {
        self.0.program("git").args(line).run().assert_code(0).stdout_bytes
    }

    fn write(&self, name: impl AsRef<[u8]>, content: impl AsRef<[u8]>) {
        self.0.write(OsStr::from_bytes(name.as_ref()), content);
    }

    fn index_tree(&self) -> String {
        String::from_utf8(self.git("write-tree")).unwrap().trim().to_owned()
    }

    fn convert(&self, patch: &[u8], flags: &str) -> Vec<u8> {
        self.write(".git/patch", patch);
        self.0.askpanel("convert .git/patch").args(flags).run().assert_code(0).stdout_bytes
    }

    /// Each item to decide, with its file's `path` and `note`.
    fn items(&self, patch: &[u8]) -> Vec<Value> {
        let set: Value = serde_json::from_slice(&self.convert(patch, "")).unwrap_or_default();
        let mut items = Vec::new();
        for file in set["asks"][0]["spec"]["files"].as_array().into_iter().flatten() {
            for mut hunk in file["hunks"].as_array().unwrap().clone() {
                (hunk["path"], hunk["note"]) = (file["path"].clone(), file["note"].clone());
                items.push(hunk);
            }
        }
        items
    }

    /// The reply, which is also left in `.git/reply`.
    fn reply(&self, patch: &[u8], accepted: &[&Value]) -> Vec<u8> {
        let items = self.items(patch);
        let ids = |wanted| -> Value {
            items
                .iter()
                .filter(|item| accepted.contains(item) == wanted)
                .map(|item| item["id"].clone())
                .collect()
        };
        let value = json!({ "accepted": ids(true), "rejected": ids(false) });
        self.write(
            ".git/answers",
            json!([{ "id": "patch", "type": "ask_code_diff", "status": "answered", "value": value }])
                .to_string(),
        );
        let reply = self.convert(patch, "--answers .git/answers");
        self.write(".git/reply", &reply);
        reply
    }

    /// The reply, and the tree that it makes of `base`.
    fn accept(&self, base: &str, patch: &[u8], accepted: &[&Value]) -> (Vec<u8>, String) {
        let reply = self.reply(patch, accepted);
        self.git(&format!("read-tree {base}"));
        self.git("apply --cached --allow-empty .git/reply");
        (reply, self.index_tree())
    }
}

/// Sixty distinct lines. Once edited, every fifteenth and the last have become none to three others.
fn sixty_lines(dice: &mut Dice, name: &str, mark: &[u8], end: &str, is_edited: bool) -> Vec<u8> {
    let mut text = Vec::new();
    for line in 0..60 {
        let is_replaced = is_edited && (line % 15 == 0 || line == 59);
        for copy in if is_replaced { 1..=dice.below(4) } else { 0..=0 } {
            text.extend([format!("{name} {line}.{copy} ").as_bytes(), mark, end.as_bytes()].concat());
        }
    }
    text
}

/// A repository with two trees that differ in every odd way.
fn odd_change(dice: &mut Dice) -> (Repository, [String; 2]) {
    let repository = Repository::new();
    let trees = [false, true].map(|is_new| {
        repository.git("rm -rf --quiet --ignore-unmatch .");
        let path = |name: &str| repository.0.path(name);
        let either = |old: &'static str, new: &'static str| if is_new { new } else { old };
        for name in [
            "plain.rs",
            "with space.txt",
            "naïve \"文\"\t.txt",
            "script.sh",
            either("moved from", "moved to"),
        ] {
            repository.write(name, sixty_lines(dice, &name[..2], b"", "\n", is_new));
        }
        repository.write("crlf.txt", sixty_lines(dice, "crlf", b"", "\r\n", is_new));
        repository.write("latin1.txt", sixty_lines(dice, "latin", b"caf\xe9", "\n", is_new));
        repository.write("no-newline.txt", sixty_lines(dice, "open", b"", "\n", is_new).trim_ascii_end());
        repository.write("gains-newline.txt", either("last", "last\n"));
        repository.write("dashes.sql", either("-- old\n-- \n", "++ new\n"));
        repository.write(either("deleted.txt", "créé.txt"), either("going away\n", "brand new"));
        repository.write(either("same é 1", "same é 2"), "only renamed\n");
        repository.write("image.png", [0, 1, 2, u8::from(is_new), 0xff].repeat(200));
        repository.write(either("old.bin", "new.bin"), either("\0gone", "\0\0come and stay"));
        repository.write("mode only", "#!/bin/sh\n");
        if is_new {
            repository.write("empty file", "");
            symlink("plain.rs", path("link")).unwrap();
            for name in ["mode only", "script.sh"] {
                fs::set_permissions(path(name), PermissionsExt::from_mode(0o755)).unwrap();
            }
        } else {
            repository.write("link", "a file at first\n");
        }
        repository.git("add --all");
        repository.index_tree()
    });
    (repository, trees)
}

#[test]
fn accepting_all_gives_the_new_tree_and_a_subset_gives_just_that() {
    // Hashes and similarity are of the whole change.
    let without_hashes = |patch: &[u8]| -> Vec<String> {
        let lines = patch.split(|byte| *byte == b'\n').map(|line| line.escape_ascii().to_string());
        lines.filter(|line| !line.starts_with("index ") && !line.starts_with("similarity ")).collect()
    };
    let content = |item: &Value| ["path", "note", "before", "after"].map(|key| item[key].clone());
    for seed in 0..12 {
        let mut dice = Dice(seed);
        let (repository, [old, new]) = odd_change(&mut dice);
        let patch = repository.git(&format!("diff --binary {old} {new}"));
        let items = repository.items(&patch);
        assert!(
            repository.accept(&old, &patch, &items.iter().collect::<Vec<_>>()) == (patch.clone(), new),
            "seed {seed}"
        );
        assert!(repository.accept(&old, &patch, &[]) == (Vec::new(), old.clone()), "seed {seed}");

        let subset: Vec<&Value> = items.iter().filter(|_| dice.below(2) == 0).collect();
        let (reply, tree) = repository.accept(&old, &patch, &subset);
        let by_git = repository.git(&format!("diff --binary {old} {tree}"));
        assert_eq!(without_hashes(&reply), without_hashes(&by_git), "seed {seed}");
        let applied: Vec<_> = repository.items(&by_git).iter().map(content).collect();
        assert_eq!(applied, subset.into_iter().map(content).collect::<Vec<_>>(), "seed {seed}");
    }
}

#[test]
fn says_what_happens_to_each_file() {
    let (repository, [old, new]) = odd_change(&mut Dice(1));
    let items = repository.items(&repository.git(&format!("diff --binary {old} {new}")));
    for (path, key, expected) in [
        ("créé.txt", "note", "new file, no final newline"),
        ("deleted.txt", "note", "deleted file"),
        ("empty file", "header", "new file"),
        ("image.png", "header", "binary"),
        ("old.bin", "header", "deleted file, binary"),
        ("link", "header", "replaced by a new file, symbolic link"),
        ("mode only", "header", "mode 100644 → 100755"),
        ("script.sh", "note", "mode 100644 → 100755"),
        ("moved to", "note", "renamed from moved from"),
        ("same é 2", "header", "renamed from same é 1"),
        ("naïve \"文\"\t.txt", "before", "na"),
        ("with space.txt", "before", "wi 0.0"),
        ("latin1.txt", "before", "latin 0.0 caf‹0xE9›\n"),
    ] {
        let item = items.iter().find(|item| item["path"] == path).unwrap_or_else(|| panic!("no {path}"));
        let text = item[key].as_str().unwrap();
        assert!(if key == "before" { text.starts_with(expected) } else { text == expected }, "{item}");
    }
}

/// What `convert` says on stderr about the output of a command, run in a folder of the repository.
fn said_of(repository: &Repository, folder: &str, command: &str) -> String {
    repository.0.shell(&format!(r#"cd {folder} && {command} | "$0" convert -"#)).arg(BINARY).run().stderr
}

#[test]
fn warns_of_just_the_diffs_that_git_would_not_apply_as_shown() {
    let repository = Repository::new();
    let [one, two] =
        ["one", "two"].map(|name| sixty_lines(&mut Dice(0), name, name.repeat(9).as_bytes(), "\n", false));
    let inserted = String::from_utf8(one.clone()).unwrap().replace("one 3.0", "new\none 3.0").into_bytes();
    let tree = |changes: &[(&str, Option<&[u8]>)]| {
        repository.git("rm -rf --quiet --ignore-unmatch .");
        let mut files = BTreeMap::from([("a", &one[..]), ("b", &two), ("empty", b""), ("pkg/a", &one)]);
        for (name, content) in changes {
            files.remove(name);
            files.extend(content.map(|content| (*name, content)));
        }
        for (name, content) in files {
            repository.write(name, content);
        }
        repository.git("add --all");
        repository.index_tree()
    };
    let old = tree(&[]);
    for (flags, new, warning) in [
        ("-B -M", tree(&[("a", Some(&two)), ("b", Some(&one))]), Some("several changes are to")),
        ("-M", tree(&[("b", None), ("b/x", Some(b"x\n")), ("c", Some(&two))]), Some("changes are to \"b\"")),
        ("-D", tree(&[("a", None), ("b", None)]), Some("\"a\", like 1 more, is deleted, and without its")),
        ("-U0", tree(&[("a", Some(&inserted))]), Some("\"a\" has no context lines")),
        ("--no-prefix", tree(&[("pkg/a", Some(&inserted))]), Some("\"pkg/a\" has no a/ and b/ prefixes")),
        ("--no-prefix -M", tree(&[("pkg/a", None), ("pkg/c", Some(&inserted))]), Some("has no a/ and b/")),
        ("--no-prefix -M", tree(&[("pkg/a", None), ("pkg/c", Some(&one))]), None),
        ("-D", tree(&[("empty", None)]), None),
        ("-C", tree(&[("a", Some(&inserted)), ("copy", Some(&one))]), None),
        ("-U3", tree(&[("a", Some(b"all new\n")), ("b", Some(b"")), ("empty", Some(b"filled\n"))]), None),
    ] {
        let command = format!("diff {flags} {old} {new}");
        let said = said_of(&repository, ".", &format!("git {command}"));
        assert!(warning.map_or(said.is_empty(), |warning| said.contains(warning)), "{flags}: {said}");

        let patch = repository.git(&command);
        let set: Value = serde_json::from_slice(&repository.convert(&patch, "")).unwrap();
        assert!(set["asks"][0]["help"].as_str().unwrap_or_default().contains(warning.unwrap_or_default()));
        let applied = |accepted: &[&Value]| {
            repository.git(&format!("read-tree {old}"));
            repository.reply(&patch, accepted);
            let code = repository.0.program("git").args("apply --cached .git/reply").run().code;
            (code == Some(0)).then(|| repository.index_tree())
        };
        let items = repository.items(&patch);
        let is_sound = items.iter().all(|item| applied(&[item]).is_some())
            && applied(&items.iter().collect::<Vec<_>>()) == Some(new);
        assert_eq!(is_sound, warning.is_none(), "{flags}");
    }
}

#[test]
fn says_what_is_wrong_with_the_way_that_git_was_run() {
    let repository = Repository::new();
    let commit = "commit --quiet --message Start";
    let write = |value: u8| {
        let indented: String =
            (0..9).map(|at| format!("  x{at} = {}\n", if at == 5 { value } else { 0 })).collect();
        for name in ["top", "src/indented", "lib/inner"] {
            repository.write(name, if name == "top" { format!("x = {value}\n") } else { indented.clone() });
        }
    };
    write(0);
    repository.git("init --quiet lib");
    for folder in ["lib", "."] {
        for line in ["add --all", commit] {
            repository.git(&format!("-C {folder} {line}"));
        }
    }
    write(1);
    for (folder, command, expected) in [
        (".", "git diff top src", ""),
        ("src", "git diff .", ""),
        ("src", "git diff . ../top", "would pass over \"top\""),
        ("src", "git diff --relative", "would pass over \"indented\""),
        (".", "git diff lib", "\"lib\" is a submodule with changes"),
        (".", "git diff --word-diff top", "line 5: this hunk marks words and not lines"),
        (".", "git diff --word-diff src", "line 5: this hunk marks words and not lines"),
        (".", "git diff --stat", "this is neither JSON nor a unified diff"),
    ] {
        let said = said_of(&repository, folder, command);
        assert!(said.contains(expected) && said.is_empty() == expected.is_empty(), "{command}: {said}");
    }
}
