//! The tests in `tests/agents`, which run real coding agents.

use anyhow::Result;

use crate::node::{Packages, node_modules};
use crate::shell::{command, run, run_to_stdout, say};
use crate::{binary, programs};

/// The versions that docs/agents.md names. They are large, so no other task installs them.
const AGENTS: [&str; 5] = [
    "@anthropic-ai/claude-code@2.1.358",
    "@openai/codex@0.177.3",
    "opencode-ai@1.19.5",
    "@google/gemini-cli@0.72.0",
    "@earendil-works/pi-coding-agent@0.74.2",
];

/// Playwright gets the arguments.
pub fn test(arguments: &[&str]) -> Result<()> {
    node_modules(Packages::All)?;
    binary::debug()?;
    say("Installing the agents into target/agents");
    run(command("npm install --prefix target/agents --save-exact --ignore-scripts --no-audit --no-fund")
        .args(AGENTS))?;

    say("Running them, in a network that has loopback alone");
    let script = r#"ip link set lo up && exec npx playwright test --config tests/agents "$@""#;
    let mut isolated = command("unshare --map-root-user --net sh -c");
    run_to_stdout(isolated.args([script, "sh"]).args(arguments).env("CHROMIUM", programs::chromium()?))
}
