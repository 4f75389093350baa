//! Python, and the packages that check, test and pack the Python package.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{command_with, output, root, run, say};
use crate::{programs, tools};

/// pydantic also judges the replies to forms in the tests.
const FOR_CHECKS: &[&str] = &["mypy==2.5.0", "pydantic==2.13.4", "ruff==0.17.8"];

/// An interpreter, and a folder of packages for it.
pub struct Python {
    program: PathBuf,
    packages: PathBuf,
}

impl Python {
    pub fn for_checks() -> Result<Self> {
        Self::with("checks", FOR_CHECKS)
    }

    /// Installs packages into the folder of this name, unless it has them.
    pub fn with(name: &str, requirements: &[&str]) -> Result<Self> {
        let (mut program, packages) =
            (programs::PYTHON.path()?, tools::cache()?.join(format!("python-{name}")));
        let version = output(Command::new(&program).arg("--version")).unwrap_or_default();
        let (list, wanted) =
            (packages.join("installed.txt"), format!("{version} {}", requirements.join(" ")));
        if fs::read_to_string(&list).ok().as_ref() != Some(&wanted) {
            if output(Command::new(&program).args(["-c", "import ensurepip, pip"])).is_none() {
                program = programs::PYTHON.install()?;
            }
            say(&format!("Installing {} into {}", requirements.join(", "), packages.display()));
            let mut install = Command::new(&program);
            install.args(["-m", "pip", "install", "--quiet", "--upgrade", "--target"]).arg(&packages);
            run(install.args(requirements))?;
            fs::write(list, wanted)?;
        }
        Ok(Self { program, packages })
    }

    /// It tells the tests where Python and the packages are.
    pub fn environment(&self) -> [(&'static str, &PathBuf); 2] {
        [("PYTHON", &self.program), ("PYTHONPATH", &self.packages)]
    }

    /// A program that one of the packages has brought.
    pub fn script(&self, name: &str) -> Command {
        let mut script = command_with(&[self.packages.join("bin"), self.packages.join("Scripts")], name);
        script.envs(self.environment()).env("CARGO_ZIGBUILD_PYTHON_PATH", &self.program);
        script
    }

    /// `python -m`, with a line of plain words.
    pub fn module(&self, line: &str) -> Command {
        let mut python = Command::new(&self.program);
        python.current_dir(root()).envs(self.environment()).arg("-m").args(line.split_whitespace());
        python
    }
}
