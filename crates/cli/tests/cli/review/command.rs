//! What is reviewed, what is staged, and the exit code.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::{commit_all, start_review};
use crate::support::{Machine, Page, captures, string};

/// A repository whose working tree has a changed file and a new one.
fn changed_repository() -> Machine {
    let machine = Machine::with_repository();
    machine.write("limits.txt", "dry=22\nwet=60\n");
    machine.write("src/new.txt", "new\n");
    machine
}

#[test]
fn commits_and_ranges_open_and_what_is_none_is_named() {
    let machine = changed_repository();
    machine.git("add --all");
    machine.askpanel("review").run().assert_exit(0, "askpanel review --staged");
    commit_all(&machine);
    machine.write("limits.txt", "dry=11\nwet=60\n");
    commit_all(&machine);
    for (revision, shown) in [("HEAD~", "dry=30"), ("HEAD~..", "dry=11"), ("HEAD~...HEAD", "dry=11")] {
        let page = start_review(&machine, revision).page();
        assert!(!page.hunks().is_empty() && page.has_text(shown), "{revision}");
    }
    machine.askpanel("review src").run().assert_exit(4, "paths after --");
}

#[test]
fn what_would_mislead_is_refused() {
    let machine = changed_repository();
    commit_all(&machine);
    machine.askpanel("review HEAD --stage").run().assert_exit(4, "as it was before HEAD");
    machine.askpanel("review -- typo").run().assert_exit(4, "typo");
}

#[test]
fn the_last_commit_of_a_shallow_clone_is_not_taken_for_the_first() {
    let machine = changed_repository();
    commit_all(&machine);
    let clone = machine.program("git").args("clone --quiet --depth=1");
    clone.arg(format!("file://{}", machine.project().display())).arg("../shallow").run().assert_code(0);
    let review = machine.askpanel("review HEAD").current_dir(machine.outside("shallow"));
    review.run().assert_exit(4, "git fetch --deepen=1");
}

#[test]
fn a_git_that_is_too_old_is_named() {
    let machine = Machine::with_repository();
    // A stand-in, which only tells its version.
    machine.write_script(&machine.outside("bin/git"), "echo 'git version 2.30.2'");
    machine.askpanel("review").env("PATH", machine.outside("bin")).run().assert_exit(4, "git 2.34 or later");
}

#[test]
fn if_the_index_changes_meanwhile_nothing_is_staged_and_the_review_is_kept() {
    let machine = changed_repository();
    let review = start_review(&machine, "--stage -- limits.txt");
    let page = review.page();
    machine.write("other", "x");
    machine.git("add other");
    page.accept_all();
    let patch = review.wait().assert_exit(4, "the index has changed").stdout;
    assert_eq!(machine.git("diff --cached --name-only"), "other\n");
    assert_eq!(captures(&patch, "(?m)^(diff --git.*)"), ["diff --git a/limits.txt b/limits.txt"]);
    assert_eq!(machine.askpanel("last").run().stdout, patch);
}

#[test]
fn a_file_that_has_become_a_folder_is_staged_whole() {
    let machine = Machine::with_repository();
    fs::remove_file(machine.path("limits.txt")).unwrap();
    machine.write("limits.txt/new", "x\n");
    let review = start_review(&machine, "--stage");
    review.page().accept_all();
    review.wait().assert_code(0);
    assert_eq!(machine.git("status --short"), "D  limits.txt\nA  limits.txt/new\n");
}

#[test]
fn a_sparse_index_takes_untracked_files_inside_and_outside_its_cone() {
    let machine = Machine::with_repository();
    for name in ["in/a", "out/a"] {
        machine.write(name, "a\n");
    }
    commit_all(&machine);
    machine.git("sparse-checkout set --cone --sparse-index in");
    for name in ["in/new", "out/new"] {
        machine.write(name, format!("{name}\n"));
    }
    let review = start_review(&machine, "--stage");
    review.page().accept_all();
    assert_eq!(captures(&review.wait().assert_code(0).stdout, r"(?m)^(\+\w.*)"), ["+in/new", "+out/new"]);
}

#[test]
fn json_gives_a_patch_that_is_not_utf_8_byte_for_byte() {
    let machine = Machine::with_repository();
    machine.write("latin.txt", b"caf\xe9\n");
    let review = start_review(&machine, "--json");
    review.page().accept_all();
    let reply = review.wait().json();
    assert_eq!(reply.get("patch"), Some(&Value::Null));
    assert!(BASE64_STANDARD.decode(string(&reply["patchBase64"])).unwrap().ends_with(b"+caf\xe9\n"));
}

#[test]
fn exit_status_is_0_only_if_something_was_shown_and_all_of_it_accepted() {
    let machine = Machine::with_repository();
    machine.askpanel("review --exit-status").run().assert_code(5);
    for name in ["a", "b"] {
        machine.write(name, "new\n");
    }
    let code_after = |decide: fn(&Page)| {
        let review = start_review(&machine, "--exit-status");
        decide(&review.page());
        review.wait().code
    };
    assert_eq!(code_after(|page| page.accept(&[])), Some(5));
    assert_eq!(code_after(|page| page.accept(&["h1"])), Some(5));
    assert_eq!(code_after(|page| page.accept_all_with_edit("h1", "newx\n")), Some(5));
    assert_eq!(code_after(|page| page.accept(&["h1", "h2"])), Some(0));

    machine.git("add .");
    machine.askpanel("review --exit-status").run().assert_code(5);
}
