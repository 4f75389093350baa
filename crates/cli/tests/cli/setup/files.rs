//! Care for the person's files: links, owners, modes, and files that cannot be changed.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use super::{CLAUDE_SETTINGS, CODEX_CONFIG, GEMINI_SETTINGS, Home, JSONC};
use crate::support::assert_contains;

fn only(name: &str, text: &str) -> BTreeMap<String, String> {
    BTreeMap::from([(name.to_owned(), text.to_owned())])
}

#[test]
fn a_file_that_is_not_understood_is_refused_and_no_file_changes() {
    for (agent, name, text) in [
        ("claude", ".claude.json", r#"{"a": 1 "b": 2}"#),
        ("claude", CLAUDE_SETTINGS, r#"{"hooks": []}"#),
        ("gemini", GEMINI_SETTINGS, "[]"),
        ("codex", CODEX_CONFIG, "model ="),
        ("pi", ".pi/agent/extensions/askpanel.js", "// Mine"),
    ] {
        let home = Home::new();
        home.write(name, text);
        home.setup(agent).assert_exit(4, name);
        assert_eq!(home.files(), only(name, text));
    }
}

#[test]
fn a_read_only_file_is_refused_and_no_file_changes() {
    let home = Home::new();
    home.write(".claude.json", "{}");
    fs::set_permissions(home.path(".claude.json"), Permissions::from_mode(0o444)).unwrap();
    home.setup("claude").assert_exit(4, "is read-only");
    assert_eq!(home.files(), only(".claude.json", "{}"));
}

#[test]
fn a_link_to_a_file_elsewhere_stays_one_and_the_file_keeps_its_mode() {
    let home = Home::new();
    let target = home.path("dotfiles/settings.json");
    home.write("dotfiles/settings.json", JSONC);
    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    fs::create_dir(home.path(".gemini")).unwrap();
    symlink(&target, home.path(GEMINI_SETTINGS)).unwrap();
    home.setup("gemini");
    assert!(home.path(GEMINI_SETTINGS).is_symlink());
    assert_contains(&home.read("dotfiles/settings.json"), "askpanel");
    assert_eq!(target.metadata().unwrap().mode() & 0o777, 0o640);
}

#[test]
fn a_file_keeps_its_owner_and_its_hard_links_and_a_new_one_gets_the_owner_of_its_folder() {
    let home = Home::new();
    let owner_of = |name| home.path(name).metadata().unwrap().uid();
    // Only root can give a file away. Anyone else checks that it stays theirs.
    let owner = if owner_of("") == 0 { 4711 } else { owner_of("") };
    home.write(".claude.json", "{}");
    home.write("dotfiles/gemini.json", JSONC);
    fs::create_dir(home.path(".gemini")).unwrap();
    fs::hard_link(home.path("dotfiles/gemini.json"), home.path(GEMINI_SETTINGS)).unwrap();
    for name in ["", ".claude.json"] {
        chown(home.path(name), Some(owner), None).unwrap();
    }
    home.setup("claude");
    home.setup("gemini");
    assert_eq!([".claude.json", ".claude", CLAUDE_SETTINGS].map(owner_of), [owner; 3]);
    assert_contains(&home.read("dotfiles/gemini.json"), "askpanel");
}

#[test]
fn after_a_failure_it_has_said_which_files_it_wrote() {
    let home = Home::new();
    // Not even root can make a folder where a dangling link is.
    symlink(home.path("nowhere"), home.path("dotfiles")).unwrap();
    symlink(home.path("dotfiles/claude.json"), home.path(".claude.json")).unwrap();
    assert_contains(&home.setup("claude").assert_exit(4, ".claude.json").stdout, "settings.json now has");
}
