//! pydantic, which judges the replies to MCP forms in the tests.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{output, run, say};
use crate::{programs, tools};

const PYDANTIC: &str = "2.13.4";

/// The environment that tells the tests where Python and pydantic are.
pub fn with_pydantic() -> Result<[(&'static str, PathBuf); 2]> {
    let (mut python, home) = (programs::PYTHON.path()?, tools::cache()?.join(format!("pydantic-{PYDANTIC}")));
    if !home.join("pydantic").is_dir() {
        if output(Command::new(&python).args(["-m", "pip", "--version"])).is_none() {
            python = programs::PYTHON.install()?;
        }
        say(&format!("Installing pydantic into {}", home.display()));
        let mut install = Command::new(&python);
        run(install
            .args(["-m", "pip", "install", "--quiet", &format!("pydantic=={PYDANTIC}"), "--target"])
            .arg(&home))?;
    }
    Ok([("PYTHON", python), ("PYTHONPATH", home)])
}
