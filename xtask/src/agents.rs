//! The tests in `tests/agents`, which run real coding agents and a real ntfy server.

use anyhow::Result;

use crate::node::{Packages, node_modules};
use crate::shell::{command, run, run_to_stdout, say};
use crate::{binary, programs};

/// The versions that docs/agents.md names. They are large, so no other task installs them.
const AGENTS: [&str; 5] = [
    "@anthropic-ai/claude-code@2.1.358",
    "@openai/codex@0.177.4",
    "opencode-ai@1.19.5",
    "@google/gemini-cli@0.72.0",
    "@earendil-works/pi-coding-agent@1.11.0",
];

/// Playwright gets the arguments.
pub fn test(arguments: &[&str]) -> Result<()> {
    node_modules(Packages::All)?;
    binary::debug()?;
    say("Installing the agents into target/agents");
    // pi needs that Node.js.
    programs::from_conda("agents/programs", "nodejs=22 ntfy")?;
    run(command("npm install --prefix target/agents --save-exact --ignore-scripts --no-audit --no-fund")
        .args(AGENTS))?;
    say("Running them, in a network that has loopback alone");
    let script = r#"ip link set lo up && npx playwright test --config tests/agents "$@""#;
    // Codex leaves a daemon behind, which ends with these process ids.
    let mut isolated = command("unshare --map-root-user --net --pid --fork --kill-child --mount-proc sh -c");
    isolated.env("CHROMIUM", programs::chromium()?).env("TMUX_PROGRAM", programs::TMUX.path()?);
    run_to_stdout(isolated.args([script, "sh"]).args(arguments))
}
