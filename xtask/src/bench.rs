//! The benchmark in `bench/`.

use std::env;

use anyhow::Result;

use crate::platform::Release;
use crate::shell::{command, is_stale, root, run, run_to_stdout, say};
use crate::{binary, programs, web};

/// Measures the named rows, or all of them, and prints their tables.
pub fn rows(names: &[&str]) -> Result<()> {
    let mut runner = command("node");
    runner.arg("target/bench/main.mjs").args(names).env("CHROMIUM", programs::chromium()?);
    web::package()?;
    if names.is_empty()
        || names.iter().any(|name| ["served", "command", "elicit", "waiting", "inbox"].contains(name))
    {
        runner.env("ASKPANEL_BINARY", binary::release(&Release::for_this_machine()?)?);
    }
    if !env::var("BENCH_PEERS").is_ok_and(|peers| peers == "0") {
        peers()?;
        // This needs the peers' types.
        run(&mut command("npx tsc --project bench"))?;
    }

    compile("main")?;
    say("Measuring");
    run_to_stdout(&mut runner)
}

/// Keeps two servers under load, for 20 minutes unless told otherwise.
pub fn soak(minutes: &[&str]) -> Result<()> {
    let binary = binary::release(&Release::for_this_machine()?)?;
    compile("soak")?;
    say("Soaking");
    run_to_stdout(command("node target/bench/soak.mjs").args(minutes).env("ASKPANEL_BINARY", binary))
}

fn compile(name: &str) -> Result<()> {
    run(&mut command(&format!(
        "npx esbuild bench/{name}.ts --bundle --packages=external --platform=node --format=esm \
         --log-level=warning --outfile=target/bench/{name}.mjs"
    )))
}

/// They have a lock file of their own, so that no other task installs them.
fn peers() -> Result<()> {
    if is_stale("bench/node_modules/.package-lock.json", &["bench/package-lock.json"]) {
        say("Installing the peers into bench/node_modules");
        let mut install = command("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
        run(install.current_dir(root().join("bench")))?;
    }
    Ok(())
}
