//! The benchmark in `bench/`.

use std::env;

use anyhow::Result;

use crate::files::is_stale;
use crate::node::{self, Packages};
use crate::platform::Release;
use crate::python::Python;
use crate::shell::{command, root, run, run_to_stdout, say};
use crate::{binary, programs, web};

/// Measures the named rows, or all of them, and prints their tables.
pub fn rows(names: &[&str]) -> Result<()> {
    web::package()?;
    let mut runner = node::script("bench/main")?;
    runner.args(names).env("CHROMIUM", programs::chromium()?).envs(Python::for_checks()?.environment());
    if names.is_empty()
        || names.iter().any(|name| {
            [
                "served",
                "questionnaire",
                "command",
                "elicit",
                "waiting",
                "saving",
                "inbox",
                "permission",
                "program",
            ]
            .contains(name)
        })
    {
        runner.env("ASKPANEL_BINARY", binary::release(&Release::for_this_machine()?)?);
    }
    if !env::var("BENCH_PEERS").is_ok_and(|peers| peers == "0") {
        peers()?;
        // This needs the peers' types.
        run(&mut command("npx tsc --project bench"))?;
    }

    say("Measuring");
    run_to_stdout(&mut runner)
}

/// Keeps two servers under load, for 20 minutes unless told otherwise.
pub fn soak(minutes: &[&str]) -> Result<()> {
    let binary = binary::release(&Release::for_this_machine()?)?;
    node::node_modules(Packages::ForThePage)?;
    say("Soaking");
    run_to_stdout(node::script("bench/soak")?.args(minutes).env("ASKPANEL_BINARY", binary))
}

/// They have a lock file of their own, so that no other task installs them.
fn peers() -> Result<()> {
    if is_stale("bench/node_modules/.package-lock.json", &["bench/package-lock.json"]) {
        say("Installing the peers into bench/node_modules");
        run(node::npm_ci().current_dir(root().join("bench")))?;
    }
    Ok(())
}
