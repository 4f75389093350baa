//! `--staged`, `--all` and `--pr`, and the pictures in a review.

use std::os::unix::fs::symlink;
use std::{env, fs};

use serde_json::json;

use super::{commit_all, start_review};
use crate::support::{Machine, array, assert_contains, checkout, string};

fn paths_in(machine: &Machine, flags: &str) -> Vec<String> {
    let page = start_review(machine, flags).page();
    array(&page.first_ask()["spec"]["files"]).iter().map(|file| string(&file["path"]).to_owned()).collect()
}

#[test]
fn staged_and_all_show_just_those_changes() {
    let machine = Machine::with_repository();
    machine.askpanel("review --staged").run().assert_exit(0, "nothing is staged");
    machine.write("limits.txt", "dry=25\nwet=60\n");
    machine.git("add --all");
    machine.write("limits.txt", "dry=25\nwet=70\n");
    machine.write("new.txt", "new\n");
    let index = machine.git("ls-files --stage");

    let staged = start_review(&machine, "--staged").page();
    assert!(staged.has_text("dry=25") && !staged.has_text("wet=70") && !staged.has_text("new.txt"));
    assert_eq!(paths_in(&machine, "--all -- new.txt"), ["new.txt"]);
    let all = start_review(&machine, "--all");
    assert!(all.page().first_ask()["help"].is_null());
    all.page().accept_all();
    assert_contains(&all.wait().stdout, "-dry=30\n-wet=60\n+dry=25\n+wet=70\n");
    assert_eq!(machine.git("ls-files --stage"), index);
    for flags in
        ["--staged --all", "--staged --stage", "--all HEAD", "--pr 1 --stage", "--pr 1 -- a", "--pr=-1"]
    {
        machine.askpanel("review").args(flags).run().assert_code(2);
    }
}

#[test]
fn before_the_first_commit_everything_is_new() {
    let machine = Machine::new();
    machine.git("init --quiet");
    machine.write("a.txt", "a\n");
    machine.git("add --all");
    machine.write("b.txt", "b\n");
    assert_eq!(paths_in(&machine, "--staged"), ["a.txt"]);
    assert_eq!(paths_in(&machine, "--all"), ["a.txt", "b.txt"]);
}

#[test]
fn a_pull_request_is_read_through_gh_and_nothing_is_posted() {
    let (machine, patch) = (Machine::with_repository(), checkout("examples/retry.patch"));
    let (tools, calls) = (machine.outside("tools"), machine.outside("calls"));
    // A stand-in for gh, which has one pull request.
    let script = format!(
        r#"echo "$*" >> {calls:?}; [ "$3" = 7 ] && exec cat {patch:?}; echo "no pull requests found" >&2; exit 1"#
    );
    machine.write_script(&tools.join("gh"), &script);
    let path = format!("{}:{}", tools.display(), env::var("PATH").unwrap());
    let review = machine.askpanel("review --no-open --pr 7").env("PATH", &path).spawn();
    review.page().accept(&["h1"]);
    assert_contains(&review.wait().assert_code(0).stdout, "diff --git");
    assert_eq!(machine.read(&calls), "pr diff 7 --color=never\n");
    machine
        .askpanel("review --pr 8")
        .env("PATH", &path)
        .run()
        .assert_exit(4, "gh says: no pull requests found");
}

#[test]
fn a_picture_comes_before_and_after_but_not_through_a_link() {
    let machine = Machine::with_repository();
    machine.write("beds.png", b"\0old");
    commit_all(&machine);
    machine.write("beds.png", b"\0new");
    machine.write(machine.outside("secret.png"), b"\0secret");
    symlink(machine.outside("secret.png"), machine.path("link.png")).unwrap();
    let both =
        json!({ "before": "data:image/png;base64,AG9sZA==", "after": "data:image/png;base64,AG5ldw==" });
    let files = |flags| start_review(&machine, flags).page().first_ask()["spec"]["files"].clone();
    assert_eq!([&files("")[0]["images"], &files("")[1]["images"]], [&both, &json!(null)]);
    fs::remove_file(machine.path("link.png")).unwrap();
    machine.git("add --all");
    assert_eq!(files("--staged")[0]["images"], both);
    commit_all(&machine);
    assert_eq!(files("HEAD")[0]["images"], both);
}

#[test]
fn a_file_that_becomes_a_link_cannot_be_edited() {
    let machine = Machine::with_repository();
    fs::remove_file(machine.path("limits.txt")).unwrap();
    symlink("elsewhere", machine.path("limits.txt")).unwrap();
    assert_eq!(start_review(&machine, "").page().first_ask()["spec"]["files"][0]["editable"], false);
}
