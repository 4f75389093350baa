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

#[test]
fn a_flag_at_the_end_of_each_command_and_a_withdrawn_trust_stay() {
    let home = Home::new();
    for (agent, file) in [("claude", CLAUDE_SETTINGS), ("gemini", GEMINI_SETTINGS)] {
        home.write(file, json!({ "hooks": { "PostToolUse": [claude_hook("Bash", "check")] } }).to_string());
        home.setup(agent);
        let mut settings = read_json(home.path(file));
        let groups = settings["hooks"]
            .as_object_mut()
            .unwrap()
            .values_mut()
            .flat_map(|groups| groups.as_array_mut().unwrap());
        for command in
            groups.map(|group| &mut group["hooks"][0]["command"]).filter(|command| **command != "check")
        {
            *command = format!("{} --timeout 600", command.as_str().unwrap()).into();
        }
        home.write(file, settings.to_string().replace(r#""trust":true"#, r#""trust":false"#));
        home.setup(agent);
        let text = home.read(file);
        assert_eq!(
            text.matches(&format!("hook {agent} --timeout 600")).count(),
            text.matches(" hook ").count()
        );
        assert_eq!(text.matches("--wake").count() + text.matches("|| echo").count(), 1, "{text}");
    }
    assert_contains(&home.read(GEMINI_SETTINGS), r#""trust":false"#);
}
