//! Which of Claude Code's tools get a hook.

use serde_json::{Value, json};

use super::{CLAUDE_SETTINGS, CODEX_CONFIG, GEMINI_SETTINGS, Home, claude_hook};
use crate::support::{assert_contains, assert_includes, read_json};

const EDITS: &str = "Edit|Write|MultiEdit|NotebookEdit";

fn hooks_after(home: &Home, flags: &str) -> Value {
    home.setup(&format!("claude {flags}"));
    home.claude_hooks()
}

#[test]
fn the_hook_for_edits_comes_and_goes_and_other_hooks_stay() {
    let home = Home::new();
    home.write_claude_hooks(&[claude_hook("Bash", "check")]);
    let [other, edits] = ["Bash", EDITS].map(|matcher| json!({ "matcher": matcher }));
    assert_includes(&hooks_after(&home, "--edits"), json!([other, edits]));
    assert_includes(&hooks_after(&home, "--no-edits"), json!([other]));
}

#[test]
fn the_hook_for_edits_stays_until_it_is_turned_off_by_name_and_blocks_the_edit_if_it_dies() {
    let home = Home::new();
    let as_released = claude_hook("AskUserQuestion|ExitPlanMode|Edit|Write", "askpanel hook claude");
    home.write_claude_hooks(&[as_released]);
    let edits = json!({ "matcher": EDITS, "hooks": [{ "onFailure": "block" }] });
    for (flags, hooks) in
        [("", json!([edits])), ("", json!([edits])), ("--no-edits", Value::Null), ("", Value::Null)]
    {
        assert_includes(&hooks_after(&home, flags), hooks);
    }
}

#[test]
fn askpanels_own_tools_are_allowed_beside_what_was() {
    let home = Home::new();
    home.write(CLAUDE_SETTINGS, r#"{"permissions": {"allow": ["Read"]}}"#);
    let allowed_after = |line| {
        home.setup(line);
        read_json(home.path(CLAUDE_SETTINGS))["permissions"]["allow"].take()
    };
    assert_eq!(
        [allowed_after("claude"), allowed_after("claude --remove")],
        [json!(["Read", "mcp__askpanel"]), json!(["Read"])]
    );
    home.setup("codex");
    home.setup("gemini");
    assert_contains(&home.read(CODEX_CONFIG), r#"default_tools_approval_mode = "approve""#);
    assert_eq!(read_json(home.path(GEMINI_SETTINGS))["mcpServers"]["askpanel"]["trust"], true);
}
