//! The benchmark in `bench/`.

use std::env;

use anyhow::Result;

use crate::files::is_stale;
use crate::node::{self, Packages};

use crate::python::Python;
use crate::shell::{command, root, run, run_to_stdout, say};
use crate::{binary, programs, web};

/// Measures the named rows, or all of them, and prints their tables.
pub fn rows(names: &[&str]) -> Result<()> {
    web::package()?;
    let mut runner = node::script("bench/main")?;
    runner.args(names).env("CHROMIUM", programs::chromium()?).envs(Python::for_checks()?.environment());
    runner.env("ASKPANEL_BINARY", binary::release()?).envs(programs::postgres()?);
    if !env::var("BENCH_PEERS").is_ok_and(|peers| peers == "0") {
        peers()?;
        // This needs the peers' types.
        run(&mut command("npx tsc --project bench"))?;
    }

    say("Measuring");
    run_to_stdout(&mut runner)
}

/// Keeps servers under load and kills them. The arguments may name `postgres`, and a number of minutes.
pub fn soak(arguments: &[&str]) -> Result<()> {
    let binary = binary::release()?;
    node::node_modules(Packages::All)?;
    say("Soaking");
    run_to_stdout(
        node::script("bench/soak")?
            .args(arguments)
            .env("ASKPANEL_BINARY", binary)
            .envs(programs::postgres()?),
    )
}

/// They have a lock file of their own, so that no other task installs them.
fn peers() -> Result<()> {
    if is_stale("bench/node_modules/.package-lock.json", &["bench/package-lock.json"]) {
        say("Installing the peers into bench/node_modules");
        run(node::npm_ci().current_dir(root().join("bench")))?;
    }
    Ok(())
}
