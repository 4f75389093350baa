//! The test command. Quick checks come first.

use std::panic::resume_unwind;
use std::thread;

use anyhow::Result;

use crate::binary::{self, cargo};
use crate::files::empty_folder;
use crate::node::{Packages, node_modules};
use crate::platform::Platform;
use crate::shell::{command, run, run_to_stdout, say};
use crate::tools::{WASM_TARGET, WasmTools};
use crate::{crates, npm, programs, python, web};

/// Each has its own set of features.
const WASM_BUILDS: [&str; 4] = [
    "--package askpanel-engine --features inbox",
    "--package askpanel-engine --no-default-features",
    "--package askpanel --package askpanel-playground",
    "--package askpanel-ssr-example --features hydrate",
];

pub fn all() -> Result<()> {
    node_modules(Packages::All)?;
    let browsers = programs::browsers()?;
    let python = python::with_pydantic()?;

    say("Checking the format");
    run(&mut command("cargo fmt --all --check"))?;
    run(&mut command("cargo fmt --manifest-path fuzz/Cargo.toml --check"))?;
    run(&mut command("npx prettier --check --log-level warn ."))?;

    // Linking and optimising an engine leave a core idle for minutes.
    let wasm_tools = WasmTools::rust()?;
    thread::scope(|scope| {
        let building = scope.spawn(web::package);
        let checked = libraries(&wasm_tools);
        building.join().unwrap_or_else(|panic| resume_unwind(panic)).and(checked)
    })?;

    say("Checking the rest, with the page");
    for project in ["www", "xtask/web", "examples/embedding", "examples/chat"] {
        run(command("npx tsc --project").arg(project))?;
    }
    run(&mut command("npx eslint --max-warnings 0"))?;
    run(&mut cargo("clippy --workspace --all-targets -- --deny warnings"))?;
    run_to_stdout(&mut cargo("test --package askpanel-cli"))?;
    crates::test()?;

    let (binary, tarballs) = (binary::debug()?, empty_folder("target/tarballs")?);
    npm::pack_main(&tarballs)?;
    npm::pack_for_registry()?;
    npm::pack_command(Platform::of_this_machine()?, &binary, &tarballs)?;
    web::site()?;
    web::ssr_example()?;
    say("Running the browser tests");
    run_to_stdout(command("npx playwright test").envs(browsers).envs(python))
}

/// The lints and tests that need no built page.
fn libraries(wasm_tools: &WasmTools) -> Result<()> {
    say("Checking the libraries");
    // Apart, so that each has the features of Leptos that it is shipped with.
    run_to_stdout(&mut cargo("test --package askpanel --package askpanel-core"))?;
    run_to_stdout(&mut cargo("test --package askpanel --lib --no-default-features --features ssr markdown"))?;
    run(&mut cargo("clippy --package askpanel-ssr-example --features ssr -- --deny warnings"))?;
    run(&mut cargo("clippy --manifest-path fuzz/Cargo.toml -- --deny warnings"))?;
    for packages in WASM_BUILDS {
        let clippy = format!("cargo clippy --target {WASM_TARGET} {packages} -- --deny warnings");
        run(&mut wasm_tools.dev_command(&clippy))?;
    }
    Ok(())
}
