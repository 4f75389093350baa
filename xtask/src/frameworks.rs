//! The tests in `tests/frameworks`, which run real agent frameworks on their own test models.

use std::fs;

use anyhow::Result;

use crate::node::{Packages, node_modules};
use crate::platform::Platform;
use crate::python::Python;
use crate::shell::{command, command_with, root, run, run_to_stdout, say};
use crate::{VERSION, dist, programs};

/// The versions that docs/frameworks.md names. They are large, so no other task installs them.
const FROM_PYPI: &[&str] =
    &["langchain==1.7.1", "openai-agents==0.30.0", "pydantic-ai-slim[ag-ui]==2.85.0", "mypy==2.5.0"];
const FROM_NPM: &[&str] = &[
    "langchain@1.6.7",
    "@langchain/core@1.5.1",
    "@langchain/langgraph@1.7.5",
    "@openai/agents-core@0.20.0",
    "ai@7.1.21",
    "@ai-sdk/react@4.0.192",
    "@agentclientprotocol/sdk@2.14.0",
    "zod@4.6.7",
    "react@19",
    "react-dom@19",
];
const FOLDER: &str = "target/frameworks";

/// Playwright gets the arguments.
pub fn test(arguments: &[&str]) -> Result<()> {
    node_modules(Packages::All)?;
    dist::for_tests()?;
    let python = Python::with("frameworks", FROM_PYPI)?;
    run(&mut python.module("mypy --config-file python/mypy.ini --cache-dir target/frameworks/mypy"))?;

    say(&format!("Installing the frameworks into {FOLDER}"));
    // Without it, `askpanel` would there mean this repository, and not the packed package.
    fs::create_dir_all(root().join(FOLDER))?;
    fs::write(root().join(FOLDER).join("package.json"), "{}")?;
    let command_package = Platform::of_this_machine()?.package();
    let own = ["askpanel", &command_package].map(|name| format!("./target/tarballs/{name}-{VERSION}.tgz"));
    let mut install =
        command(&format!("npm install --prefix {FOLDER} --no-save --ignore-scripts --no-audit --no-fund"));
    run(install.args(FROM_NPM).args(own))?;

    let mut test = command_with(
        &[programs::from_conda("node-22", "nodejs=22")?],
        "npx playwright test --config tests/frameworks",
    );
    test.env("FRAMEWORKS", root().join(FOLDER)).env("CHROMIUM", programs::chromium()?);
    run_to_stdout(test.envs(python.environment()).args(arguments))
}
