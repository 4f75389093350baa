//! A review shows every change, or names what it leaves out.

use serde_json::json;

use super::start_review;
use crate::support::mcp::Host;
use crate::support::{Finished, Machine, array, assert_contains, assert_lacks, string};

const CHANGED: &str = "dry=22\nwet=60\n";

/// Accepts all of a review, whose panel must warn in these words.
#[track_caller]
fn accept_with_warning(machine: &Machine, line: &str, words: &str) -> Finished {
    let review = start_review(machine, line);
    let page = review.page();
    let help = string(&page.first_ask()["help"]);
    assert!(help.starts_with("Warning: "), "{help}");
    assert_contains(help, words);
    page.accept_all();
    review.wait()
}

/// `folder` is a repository within the project's.
fn assert_named_and_reviewed_by_its_path(machine: &Machine, folder: &str) {
    machine.write(format!("{folder}/limits.txt"), CHANGED);
    let named = format!("\"{folder}\"");
    let said = machine.askpanel("review").run().stderr;
    assert_contains(&said, &named);
    assert_lacks(&said, "nothing has changed");

    let result = Host::new().connect(machine.mcp("--store :memory:")).call("review_changes", json!({}));
    let [left_out] = array(&result["leftOut"]) else { panic!("{result}") };
    assert_contains(left_out, &named);

    machine.write("new.txt", "new\n");
    assert_contains(&accept_with_warning(machine, "", &named).stderr, &named);
    accept_with_warning(machine, &format!("--stage -- {folder}"), &named).assert_code(0);
    assert_eq!(machine.git(&format!("-C {folder} cat-file blob :limits.txt")), CHANGED);
}

#[test]
fn a_change_in_a_submodule() {
    let machine = Machine::with_repository();
    machine.add_repository("../lib");
    machine.git("submodule add --quiet ../lib inner");
    machine.git("commit --quiet --message Lib");
    assert_named_and_reviewed_by_its_path(&machine, "inner");
}

#[test]
fn a_change_in_a_nested_repository() {
    let machine = Machine::with_repository();
    machine.add_repository("vendor/inner");
    assert_named_and_reviewed_by_its_path(&machine, "vendor/inner");
}

#[test]
fn a_change_in_a_worktree() {
    let machine = Machine::with_repository();
    machine.git("worktree add --quiet trees/inner");
    assert_named_and_reviewed_by_its_path(&machine, "trees/inner");
}

#[test]
fn a_change_in_a_worktree_that_git_ignores() {
    let machine = Machine::with_repository();
    machine.write(".git/info/exclude", "trees\n");
    machine.git("worktree add --quiet trees/inner");
    assert_named_and_reviewed_by_its_path(&machine, "trees/inner");
}

#[test]
fn staged_changes_are_named_beside_the_others() {
    let machine = Machine::with_repository();
    machine.write("limits.txt", CHANGED);
    machine.git("add .");
    machine.write("new.txt", "new\n");
    let named = r#"staged changes are not shown, in "limits.txt""#;
    assert_contains(&accept_with_warning(&machine, "", named).stderr, named);
}

mod slow {
    use super::*;
    use crate::review::commit_all;

    fn log_of(lines: usize) -> String {
        "a line of a log\n".repeat(lines)
    }

    fn assert_left_out_and_the_rest_reviewed(machine: &Machine, path: &str) {
        machine.write("logs/note.txt", "small\n");
        let named = format!("left out: \"{path}\";");
        let review = accept_with_warning(machine, "", &named);
        assert_contains(&review.stderr, &named);
        assert_contains(&review.stdout, "+small");
    }

    #[test]
    fn a_large_untracked_file() {
        let machine = Machine::with_repository();
        machine.write("logs/all.log", log_of(1_200_000));
        assert_left_out_and_the_rest_reviewed(&machine, "logs/all.log");
    }

    #[test]
    fn a_large_change_to_a_tracked_file() {
        let machine = Machine::with_repository();
        machine.write("limits.txt", log_of(1_200_000));
        assert_left_out_and_the_rest_reviewed(&machine, "limits.txt");
    }

    #[test]
    fn a_forgotten_node_modules() {
        let machine = Machine::with_repository();
        for file in 0..2000 {
            machine.write(format!("logs/node_modules/p{}/{file}.js", file % 50), log_of(625));
        }
        assert_left_out_and_the_rest_reviewed(&machine, "logs/node_modules/");
    }

    #[test]
    fn a_commit_is_not_approved_while_a_part_of_it_is_too_large_to_show() {
        let machine = Machine::with_repository();
        for name in ["src/größe b.txt", "src/other.txt"] {
            machine.write(name, "a line\n".repeat(2_500_000));
        }
        machine.write("src/new.js", "run();\n");
        commit_all(&machine);
        let review =
            accept_with_warning(&machine, "HEAD --exit-status", r#""src/größe b.txt", "src/other.txt""#);
        assert_contains(&review.assert_code(5).stdout, "+run();");
    }
}
