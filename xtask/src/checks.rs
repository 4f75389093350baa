//! `check`, which is quick, and `test`, which is all of it.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::binary::cargo;
use crate::node::{Packages, node_modules};
use crate::python::Python;
use crate::shell::{command, root, run, run_to_stdout, say, side_by_side};
use crate::tools::{WASM_TARGET, WasmTools};
use crate::{crates, dist, npm, programs, web};

/// They run in a browser alone, and have Leptos built for that.
const BROWSER_CRATES: &[&str] = &[
    "askpanel-engine",
    "askpanel-engine-base",
    "askpanel-engine-chat",
    "askpanel-engine-diagrams",
    "askpanel-engine-questions",
    "askpanel-engine-review",
    "askpanel-engine-widget",
    "askpanel-engine-full",
    "askpanel-inbox",
    "askpanel-page",
    "askpanel-playground",
];

/// Formats, lints and the native tests, but for those in a module named `slow`.
///
/// No engine is compiled, so the command embeds the page as it was last built.
pub fn quick() -> Result<()> {
    node_modules(Packages::All)?;
    if !root().join("lib/panel.html").is_file() {
        web::package()?;
    }
    side_by_side(scripts, || {
        rust_format_and_lints()?;
        native_tests("--tests -- --skip ::slow::", &[])
    })
}

pub fn all() -> Result<()> {
    node_modules(Packages::All)?;
    let browsers = programs::browsers()?;
    programs::for_examples()?;
    let (postgres, nginx) = (programs::postgres()?, programs::NGINX.environment()?);
    let python = Python::for_checks()?;
    // Linking and optimising the engines leave a core idle for minutes.
    let wasm_tools = WasmTools::rust()?;
    side_by_side(web::package, || lints_for_other_builds(&wasm_tools))?;
    side_by_side(scripts, rust_format_and_lints)?;
    // The slow tests mostly wait, which leaves time to build what the browser tests open.
    side_by_side(
        || web::site().and_then(|()| web::ssr_example()),
        || native_tests("--", &postgres).and_then(|()| crates::test()),
    )?;

    dist::for_tests()?;
    npm::pack_for_registry()?;
    say("Running the browser tests");
    run_to_stdout(
        command("npx playwright test").envs(browsers).envs(postgres).envs(nginx).envs(python.environment()),
    )
}

/// They need the types of the built package.
fn scripts() -> Result<()> {
    say("Checking the format, the types and the lints of the scripts");
    run(&mut command("npx prettier --check --log-level warn --cache --cache-location target/prettier ."))?;
    for project in ["www", "xtask/web", "examples/embedding", "examples/chat"] {
        let memory = format!("target/tsc/{}", project.replace('/', "-"));
        run(command("npx tsc --incremental --project").args([project, "--tsBuildInfoFile", &memory]))?;
    }
    run(&mut command("npx eslint --max-warnings 0 --cache --cache-location target/eslint"))?;
    let python = Python::for_checks()?;
    [
        "ruff format --check --quiet",
        "ruff check --quiet",
        "mypy --config-file python/mypy.ini --no-error-summary",
    ]
    .into_iter()
    .try_for_each(|line| run(&mut python.module(line)))
}

fn rust_format_and_lints() -> Result<()> {
    say("Checking the format and the lints of the Rust");
    run(&mut command("cargo fmt --all --check"))?;
    run(&mut command("cargo fmt --manifest-path fuzz/Cargo.toml --check"))?;
    run(&mut cargo("clippy --quiet --workspace --all-targets -- --deny warnings"))
}

/// `flags` has a `--`. Many tests of the command only wait, so more run at once than there are cores.
fn native_tests(flags: &str, environment: &[(&str, PathBuf)]) -> Result<()> {
    say("Running the native tests");
    let mut test: Command = cargo("test --quiet --workspace --no-default-features");
    let others = BROWSER_CRATES.iter().chain(&["askpanel-page-writer", "askpanel-ssr-example", "xtask"]);
    test.args(others.map(|name| format!("--exclude={name}")));
    run_to_stdout(test.envs(environment.to_vec()).args(flags.split(' ')).args(["--test-threads", "8"]))
}

/// Code that the workspace's own build leaves out.
fn lints_for_other_builds(wasm_tools: &WasmTools) -> Result<()> {
    say("Checking the lints for WebAssembly, a Leptos server and the fuzzer");
    run(&mut cargo("clippy --package askpanel-ssr-example --features ssr -- --deny warnings"))?;
    run(&mut cargo("clippy --manifest-path fuzz/Cargo.toml -- --deny warnings"))?;
    let in_browser = BROWSER_CRATES.iter().map(|name| format!("--package={name} ")).collect::<String>();
    for packages in [&in_browser, "--package=askpanel-ssr-example --features hydrate"] {
        run(&mut wasm_tools
            .dev_command(&format!("cargo clippy --target {WASM_TARGET} {packages} -- --deny warnings")))?;
    }
    Ok(())
}
