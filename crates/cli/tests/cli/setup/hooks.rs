//! Which of Claude Code's tools get a hook.

use serde_json::{Value, json};

use super::{Home, claude_hook};
use crate::support::assert_includes;

const DIALOGS: &str = "AskUserQuestion|ExitPlanMode";
const EDITS: &str = "Edit|Write|MultiEdit|NotebookEdit";

fn hooks_after(home: &Home, flags: &str) -> Value {
    home.setup(&format!("claude {flags}"));
    home.claude_hooks()
}

#[test]
fn the_hook_for_edits_comes_and_goes_and_other_hooks_stay() {
    let home = Home::new();
    home.write_claude_hooks(&[claude_hook("Bash", "check")]);
    let [other, dialogs, edits] = ["Bash", DIALOGS, EDITS].map(|matcher| json!({ "matcher": matcher }));
    assert_includes(&hooks_after(&home, "--edits"), json!([other, dialogs, edits]));
    assert_includes(&hooks_after(&home, "--no-edits"), json!([other, dialogs]));
}

#[test]
fn the_hook_for_edits_stays_until_it_is_turned_off_by_name_and_blocks_the_edit_if_it_dies() {
    let home = Home::new();
    let as_released = claude_hook("AskUserQuestion|ExitPlanMode|Edit|Write", "askpanel hook claude");
    home.write_claude_hooks(&[as_released]);
    let dialogs = json!({ "matcher": DIALOGS });
    let edits = json!({ "matcher": EDITS, "hooks": [{ "onFailure": "block" }] });
    for (flags, hooks) in [
        ("", json!([dialogs, edits])),
        ("", json!([dialogs, edits])),
        ("--no-edits", json!([dialogs])),
        ("", json!([dialogs])),
    ] {
        assert_includes(&hooks_after(&home, flags), hooks);
    }
}
