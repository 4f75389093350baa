//! `askpanel doctor`.

use std::fs;

use super::{CLAUDE_SETTINGS, Home, claude_hook};
use crate::support::{BINARY, Finished, Inbox, assert_contains, assert_lacks, assert_matches};

fn doctor(home: &Home) -> Finished {
    home.0.bare_askpanel("doctor").run()
}

#[test]
fn each_agent_is_fine_after_setup_and_nothing_is_written() {
    let home = Home::new();
    assert_eq!(doctor(&home).assert_code(0).stdout.matches("It is not connected").count(), 5);
    for agent in ["claude", "gemini", "opencode", "pi"] {
        home.setup(agent);
    }
    let before = home.files();
    assert_eq!(doctor(&home).assert_code(0).stdout.matches("Its settings are up to date").count(), 4);
    assert_eq!(home.files(), before);
}

#[test]
fn it_names_each_fault_with_its_remedy() {
    let home = Home::new();
    let says = |pattern: &str| assert_matches(&doctor(&home).assert_code(4).stdout, pattern);
    home.write_claude_hooks(&[claude_hook("AskUserQuestion|ExitPlanMode", &format!("{BINARY} hook claude"))]);
    says("FAULT.*other settings to .*settings.json.*Run `askpanel setup claude`");
    home.write(CLAUDE_SETTINGS, "{");
    says("FAULT.*settings.json cannot be read");
    home.write(CLAUDE_SETTINGS, r#"{"disableAllHooks": true}"#);
    home.setup("claude");
    says("FAULT.*disableAllHooks");
    home.setup("codex");
    says("FAULT.*skips askpanel's hooks for PermissionRequest, Stop.*/hooks");

    let (extension, old) = (".pi/agent/extensions/askpanel.js", home.path("old/askpanel"));
    home.setup("pi");
    home.write(extension, home.read(extension).replace(BINARY, old.to_str().unwrap()));
    says("FAULT.*old/askpanel, which does not run. Run `askpanel setup pi`");
    home.0.write_script(&old, "echo askpanel 0.0.9");
    says("FAULT.*another build than this one: askpanel 0.0.9");
    fs::copy(BINARY, &old).unwrap();
    assert_lacks(&doctor(&home).stdout, "another build");
}

#[test]
fn it_says_whether_a_browser_can_open_and_whether_the_inbox_runs() {
    let Home(machine) = Home::new();
    let said = |browser: &str| machine.askpanel("doctor").env("BROWSER", browser).run().assert_code(0).stdout;
    assert_matches(&said("no-such-browser"), "(?s)None can open.*no-such-browser.*It is not running");
    let inbox = Inbox::start(&machine);
    assert_matches(&said("sh"), "(?s)opened with .*/sh.*It is running.*No browser has it open");
    inbox.keep_a_page_open(&machine);
    assert_contains(&said("sh"), "A browser has it open");
}
