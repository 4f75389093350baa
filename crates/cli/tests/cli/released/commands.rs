//! Commands, flags, variables and exit codes.

use std::fs;

use super::fixture_path;
use crate::support::{Machine, assert_contains, assert_matches, checkout};

const DIALECTS: &str = "askset patch questions pi claude codex gemini opencode mcp-form park approval";

fn machine_with_fixtures() -> Machine {
    let machine = Machine::new();
    for name in ["request.txt", "answers.json"] {
        fs::copy(fixture_path(name), machine.path(name)).unwrap();
    }
    machine
}

/// Each runs with an empty stdin, and with no variable that it could depend on.
#[track_caller]
fn assert_exit_code(machine: &Machine, code: i32, lines: &[&str]) {
    for line in lines {
        let finished = machine.bare_askpanel(line).run();
        assert_eq!(finished.code, Some(code), "askpanel {line}\n{}", finished.stderr);
    }
}

#[test]
fn help_and_version_exit_0() {
    let machine = Machine::new();
    assert_exit_code(&machine, 0, &["-h", "--help", "help", "-V", "--version"]);
    for name in ["ask", "render", "validate", "convert", "serve", "mcp"] {
        assert_exit_code(
            &machine,
            0,
            &[&format!("{name} -h"), &format!("{name} --help"), &format!("help {name}")],
        );
    }
}

#[test]
fn each_flag_is_still_taken() {
    let lines = [
        "ask - --dialect patch --tier url",
        "ask - --dialect patch --tier tui",
        "ask - --exit-status --dialect patch",
        "render request.txt --channel url --out /dev/null",
        "render request.txt --channel mcp-apps --out /dev/null",
        "render request.txt --channel mcp-ui --out /dev/null",
        "render request.txt --token -t --submit-url https://example.com/answers --out /dev/null",
        "validate request.txt",
        "validate request.txt --answers answers.json --json",
        "convert request.txt",
        "convert request.txt --answers answers.json",
        // With its stdin at an end, this server starts and then leaves.
        "mcp --port 0 --store :memory: --ttl 0.5 --retries 0 --form-timeout 1.5 --tiers apps,url,elicitation,tui,mcp-ui",
        "mcp --port 0 --store :memory: --tiers tui --tiers url",
    ];
    assert_exit_code(&machine_with_fixtures(), 0, &lines);
}

#[test]
fn invalid_input_exits_1_in_each_dialect() {
    let machine = machine_with_fixtures();
    fs::copy(checkout("LICENSE"), machine.path("LICENSE")).unwrap();
    let lines =
        ["validate answers.json", "validate request.txt --answers -", "convert request.txt --answers -"];
    assert_exit_code(&machine, 1, &lines);
    for name in ["ask", "render", "convert"] {
        for dialect in DIALECTS.split(' ') {
            assert_exit_code(&machine, 1, &[&format!("{name} LICENSE --dialect {dialect}")]);
        }
    }
}

#[test]
fn each_other_failure_has_its_exit_code() {
    let machine = machine_with_fixtures();
    fs::create_dir(machine.path("folder")).unwrap();
    let misuses =
        ["ask", "no-such-command", "ask - --no-such-flag", "ask - --timeout 0", "convert - --answers -"];
    assert_exit_code(&machine, 2, &misuses);
    assert_exit_code(&machine, 3, &["ask request.txt --no-open --port 0 --timeout 0.05"]);
    assert_exit_code(&machine, 4, &["ask no-such-file", "mcp --port 0 --store folder"]);
    assert_exit_code(&machine, 5, &["ask - --exit-status"]);
}

#[test]
fn ask_exits_130_when_it_is_interrupted_or_terminated_and_serve_when_it_is_interrupted() {
    let machine = machine_with_fixtures();
    for (line, signal) in [
        ("ask request.txt --no-open", "INT"),
        ("ask request.txt --no-open", "TERM"),
        ("serve --port 0 --store :memory:", "INT"),
    ] {
        let process = machine.askpanel(line).spawn();
        process.link();
        process.signal(signal);
        assert_eq!(process.wait().code, Some(130), "{signal} to {line}");
    }
}

#[test]
fn render_takes_a_dash_for_stdout() {
    let page = machine_with_fixtures().bare_askpanel("render request.txt --out -").run().stdout;
    assert_matches(&page, "(?i)^<!doctype html>");
}

#[test]
fn the_servers_name_their_usual_ports() {
    let machine = Machine::new();
    assert_contains(&machine.askpanel("serve --help").run().stdout, "7391");
    assert_contains(&machine.askpanel("mcp --help").run().stdout, "7392");
}

#[cfg(target_os = "linux")]
#[test]
fn variables_choose_the_store() {
    let machine = Machine::new();
    for (name, folder) in [("XDG_STATE_HOME", "."), ("LOCALAPPDATA", "."), ("HOME", ".local/state")] {
        machine.bare_askpanel("mcp --port 0").env(name, machine.path(name)).run();
        assert!(machine.path(format!("{name}/{folder}/askpanel/rounds.db")).exists(), "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn variables_choose_the_browser() {
    let machine = machine_with_fixtures();
    let launcher = machine.path("xdg-open");
    machine.write_script(&launcher, r#"echo "$1" > "$OPENED""#);
    for (name, value) in [
        ("BROWSER", launcher.to_str().unwrap()),
        ("DISPLAY", ":0"),
        ("WAYLAND_DISPLAY", "w"),
        ("WSL_DISTRO_NAME", "d"),
    ] {
        let opened = machine.path(format!("opened-{name}"));
        let ask = machine.bare_askpanel("ask request.txt").env("PATH", machine.project());
        let _asking = ask.env("OPENED", &opened).env(name, value).spawn();
        crate::support::wait_until(name, || {
            fs::read_to_string(&opened).is_ok_and(|link| link.contains("/r/"))
        });
    }
}
