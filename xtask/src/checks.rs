//! The test command. Quick checks come first.

use anyhow::Result;

use crate::dist::{self, Profile, cargo};
use crate::shell::{command, run, run_to_stdout, say};
use crate::tools::{self, WASM_TARGET, WasmTools};
use crate::{browsers, web};

pub fn all() -> Result<()> {
    tools::node_modules()?;
    let browsers = browsers::all()?;

    say("Checking the format");
    run(&mut command("cargo fmt --all --check"))?;
    run(&mut command("npx prettier --check --log-level warn ."))?;

    web::package()?;
    say("Checking types and lints");
    for project in ["www", "xtask/web", "examples/embedding"] {
        run(command("npx tsc --project").arg(project))?;
    }
    run(&mut command("npx eslint --max-warnings 0"))?;
    run(&mut cargo("clippy --workspace --all-targets -- --deny warnings"))?;
    run(&mut WasmTools::rust()?.command(&format!(
        "cargo clippy --target {WASM_TARGET} --package askpanel --package askpanel-core \
         --package askpanel-engine --package askpanel-playground -- --deny warnings"
    )))?;

    say("Running the Rust tests");
    run_to_stdout(&mut cargo("test --workspace"))?;

    dist::binary(Profile::Dev)?;
    web::site()?;
    say("Running the browser tests");
    run_to_stdout(command("npx playwright test").envs(browsers))
}
