//! The npm packages of the build, and its scripts in TypeScript.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::files::is_stale;
use crate::shell::{command, output, root, run, say};

/// Which npm packages a task needs.
#[derive(Clone, Copy, PartialEq)]
pub enum Packages {
    /// Those of the npm workspace `xtask/web`.
    ForThePage,
    /// Also the tools that check and test.
    All,
}

pub fn node_modules(needed: Packages) -> Result<()> {
    let version = output(&mut command("node --version")).unwrap_or_default();
    let major = version.trim_start_matches('v').split('.').next().and_then(|major| major.parse::<u32>().ok());
    ensure!(major >= Some(20), "the build needs Node.js 20 or later on PATH");
    let has_all = root().join("node_modules/typescript").is_dir();
    let wants_all = has_all || needed == Packages::All;
    if wants_all == has_all && !is_stale("node_modules/.package-lock.json", &["package-lock.json"]) {
        return Ok(());
    }
    let mut install = npm_ci();
    if wants_all {
        say("Installing the npm packages that build and test into node_modules");
    } else {
        say("Installing the npm packages that build the page into node_modules");
        install.args(["--workspace", "xtask/web"]);
    }
    run(&mut install)
}

pub fn npm_ci() -> Command {
    command("npm ci --include=dev --ignore-scripts --no-audit --no-fund")
}

/// Compiles `PATH.ts`, as Node 20 does not read TypeScript itself, and returns what runs it.
pub fn script(path: &str) -> Result<Command> {
    let compiled = format!("target/scripts/{path}.mjs");
    run(&mut command(&format!(
        "npx esbuild {path}.ts --bundle --packages=external --platform=node --format=esm \
         --log-level=warning --outfile={compiled}"
    )))?;
    Ok(command(&format!("node {compiled}")))
}
