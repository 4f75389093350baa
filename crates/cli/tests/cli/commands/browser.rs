//! How a command starts the person's browser.

use std::fs;

use crate::support::requests::{approval_answers, example};
use crate::support::{Machine, Process, assert_lacks, assert_matches, wait_for, wait_until};

fn ask_with_browser(machine: &Machine, browser: &str) -> Process {
    machine.askpanel("ask -").env("BROWSER", browser).stdin_json(&example("approval")).spawn()
}

/// Waits for the line that says why no browser opened.
fn reason_given(asking: &Process) -> String {
    wait_until("the reason", || asking.stderr().contains("Open the link yourself"));
    asking.stderr()
}

#[test]
fn the_variable_is_a_path_or_a_list_of_commands() {
    let machine = Machine::new();
    let (script, seen) = (machine.outside("my browser"), machine.outside("seen"));
    machine.write_script(&script, &format!(r#"echo "$@" > "{}""#, seen.display()));
    for (list, arguments) in [
        (script.display().to_string(), r"^http\S+\n$"),
        (format!("nowhere:false:'{}' --url=%s new", script.display()), r"^--url=http\S+ new\n$"),
    ] {
        let asking = ask_with_browser(&machine, &list);
        let line =
            wait_for("the browser", || fs::read_to_string(&seen).ok().filter(|line| line.ends_with('\n')));
        assert_matches(&line, arguments);
        asking.page().submit(approval_answers());
        assert_lacks(&asking.wait().stderr, "No browser");
        fs::remove_file(&seen).unwrap();
    }
}

#[test]
fn each_command_that_failed_is_named() {
    let machine = Machine::new();
    let said = reason_given(&ask_with_browser(&machine, "nowhere:false"));
    assert_matches(&said, "No browser opened: nowhere did not start.*false failed");
}

#[cfg(target_os = "linux")]
#[test]
fn having_no_display_is_said() {
    let machine = Machine::new();
    assert_matches(&reason_given(&ask_with_browser(&machine, "")), "No browser opened: there is no display");
}
