//! The finished products.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell::{command, root, run, say};
use crate::web;

#[derive(Clone, Copy)]
pub enum Profile {
    Dev,
    Release,
}

pub fn all() -> Result<()> {
    web::site()?;
    let binary = binary(Profile::Release)?;
    let dist = root().join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    copy(&root().join("target/site"), &dist.join("site"))?;
    for name in ["page.html", "panel.html"] {
        copy(&root().join("target/web").join(name), &dist.join(name))?;
    }
    copy(&binary, &dist.join(format!("bin/askpanel{EXE_SUFFIX}")))?;
    web::tarball("dist")?;
    say(&format!("Done: {}", dist.display()));
    Ok(())
}

/// Builds the `askpanel` binary, and returns its path.
pub fn binary(profile: Profile) -> Result<PathBuf> {
    web::page()?;
    say("Compiling the askpanel command");
    let (name, folder) = match profile {
        Profile::Dev => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    run(cargo("build --package askpanel-cli --profile").arg(name))?;
    Ok(root().join(format!("target/{folder}/askpanel{EXE_SUFFIX}")))
}

/// Cargo for this machine, once the page is built.
pub fn cargo(line: &str) -> Command {
    let mut cargo = command(&format!("cargo {line}"));
    cargo.env("CARGO_TARGET_DIR", root().join("target")).env("ASKPANEL_PAGE_DIR", root().join("target/web"));
    cargo
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        for entry in from.read_dir()? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
    } else {
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        fs::copy(from, to)?;
    }
    Ok(())
}
