//! Wiring each agent, and taking that back.

use serde_json::{Value, json};

use super::{CLAUDE_SETTINGS, CODEX_CONFIG, GEMINI_SETTINGS, Home, JSONC, claude_hook};
use crate::support::{BINARY, assert_contains, assert_includes, assert_lacks, checkout, read_json};

/// Tries an empty home, the agent's own settings, and those as Windows saves them.
fn assert_wired_once_and_removed(agent: &str, own: &[(&str, &str)]) {
    let as_saved = |save: fn(&str) -> String| own.iter().map(|(name, text)| (*name, save(text))).collect();
    let from_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for settings in [Vec::new(), as_saved(str::to_owned), as_saved(from_windows)] {
        let home = Home::new();
        for (name, text) in &settings {
            home.write(name, text);
        }
        let before = home.files();
        assert_contains(&home.setup(&format!("{agent} --dry-run")).stdout, "would get");
        assert_eq!(home.files(), before);

        assert_contains(&home.setup(agent).assert_code(0).stdout, "now has");
        let wired = home.files();
        assert!(wired.values().any(|text| text.contains(BINARY)), "{wired:?}");

        assert_lacks(&home.setup(agent).stdout, "now has");
        assert_eq!(home.files(), wired);

        home.setup(&format!("{agent} --remove")).assert_code(0);
        assert_eq!(home.files(), before);
    }
}

#[test]
fn claude_is_wired_once_and_left_as_it_was_by_remove() {
    let hooks = json!({ "hooks": { "PreToolUse": [claude_hook("Bash", "check")] } });
    let indented_by_four = format!("{hooks:#}\n").replace("  ", "    ");
    let servers = "{\n  \"mcpServers\": {\n    \"other\": {}\n  }\n}";
    assert_wired_once_and_removed(
        "claude",
        &[(CLAUDE_SETTINGS, &indented_by_four), (".claude.json", servers)],
    );
}

#[test]
fn codex_is_wired_once_and_left_as_it_was_by_remove() {
    let config = "# Mine\nmodel = \"m\"  # too\n\n[mcp_servers.other]\ncommand = 'x'\n";
    assert_wired_once_and_removed("codex", &[(CODEX_CONFIG, config)]);
}

#[test]
fn gemini_is_wired_once_and_left_as_it_was_by_remove() {
    assert_wired_once_and_removed("gemini", &[(GEMINI_SETTINGS, JSONC)]);
}

#[test]
fn opencode_is_wired_once_and_left_as_it_was_by_remove() {
    assert_wired_once_and_removed("opencode", &[(".config/opencode/opencode.jsonc", JSONC)]);
}

#[test]
fn pi_is_wired_once_and_left_as_it_was_by_remove() {
    assert_wired_once_and_removed("pi", &[(".pi/agent/extensions/other.js", "// Mine\n")]);
}

#[test]
fn the_plugin_for_claude_code_has_what_setup_writes() {
    let home = Home::new();
    home.setup("claude");
    let written = |name| serde_json::from_str::<Value>(&home.read(name).replace(BINARY, "askpanel")).unwrap();
    let plugin = read_json(checkout("claude-plugin/.claude-plugin/plugin.json"));
    assert_eq!(plugin["hooks"], written(CLAUDE_SETTINGS)["hooks"]);
    assert_includes(&plugin, written(".claude.json"));
}

#[test]
fn flags_and_comments_that_the_person_has_added_stay() {
    let home = Home::new();
    let commands = ["/askpanel/guard hook claude", "/old/askpanel hook claude --timeout 60"];
    home.write_claude_hooks(&commands.map(|command| claude_hook("Bash", command)));
    home.write(
        CODEX_CONFIG,
        "# Mine\n[mcp_servers.askpanel]\n# Why\nargs = [\"mcp\", \"--max-wait\", \"9\"]\nenv_vars = [\"FOO\"]\n",
    );
    home.write(GEMINI_SETTINGS, "{\n  \"mcpServers\": {\n    // \"old\": {}\n  }\n}\n");
    for agent in ["claude", "codex", "gemini"] {
        home.setup(agent);
    }
    let hooks = read_json(home.path(CLAUDE_SETTINGS))["hooks"].take();
    for (event, command) in
        [("PreToolUse", commands[0]), ("PermissionRequest", &format!("{BINARY} hook claude --timeout 60"))]
    {
        assert_includes(&hooks[event], json!([{ "hooks": [{ "command": command }] }]));
    }
    assert_contains(
        &home.read(CODEX_CONFIG),
        "# Why\nargs = [\"mcp\", \"--max-wait\", \"9\", \"--open\"]\nenv_vars = [\"FOO\", \"ASKPANEL_STORE\", \"BROWSER\"",
    );

    home.setup("codex --remove");
    home.setup("gemini --remove");
    assert_eq!(home.read(CODEX_CONFIG), "# Mine\n");
    assert_contains(&home.read(GEMINI_SETTINGS), "// \"old\"");
}

#[test]
fn a_codex_setting_that_is_uncommented_after_setup_outlasts_remove() {
    let edited = |text: &str| text.replacen("# sandbox", "sandbox", 1) + "\n[later]\nkey = 1\n";
    for own in [
        "model = \"m\"\n# sandbox_mode = \"read-only\"\n",
        "[mcp_servers.other]\ncommand = 'x'\n# sandbox_mode = 1\n\n[profiles.p]\nmodel = 'm'\n",
    ] {
        let home = Home::new();
        home.write(CODEX_CONFIG, own);
        home.setup("codex");
        home.write(CODEX_CONFIG, edited(&home.read(CODEX_CONFIG)));
        home.setup("codex --remove");
        assert_eq!(home.read(CODEX_CONFIG), edited(own));
    }
}

#[test]
fn a_codex_setting_that_has_strayed_into_askpanels_table_is_kept_as_a_comment() {
    let home = Home::new();
    home.write(
        CODEX_CONFIG,
        "[mcp_servers.askpanel]\ncommand = \"askpanel\"\nsandbox_mode = \"read-only\"\n# Why\na.b = 1\n",
    );
    home.setup("codex --remove");
    assert_contains(&home.read(CODEX_CONFIG), "# sandbox_mode = \"read-only\"\n# # Why\n# a.b = 1\n");
}
