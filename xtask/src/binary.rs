//! Compiling the `askpanel` command.

use std::env;
use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::platform::Release;
use crate::shell::{command, root, run, say};
use crate::{tools, web};

const PAGE_DIR: &str = "ASKPANEL_PAGE_DIR";

/// Builds it for development, and returns its path.
pub fn debug() -> Result<PathBuf> {
    build(&mut cargo("build --package askpanel-cli"), "debug")
}

/// Builds it as it is shipped, and returns its path.
pub fn release(Release { target }: &Release) -> Result<PathBuf> {
    // macOS has no static C library, and its own is always there.
    let linking = if target.contains("apple") { "" } else { "-Ctarget-feature=+crt-static" };
    let mut cargo = cargo("build --package askpanel-cli --release --target");
    cargo.arg(target).env("RUSTFLAGS", format!("{linking} {}", tools::hiding_registries()));
    build(&mut cargo, &format!("{target}/release"))
}

fn build(cargo: &mut Command, folder: &str) -> Result<PathBuf> {
    if env::var_os(PAGE_DIR).is_none() {
        web::page()?;
    }
    say("Compiling the askpanel command");
    run(cargo)?;
    Ok(root().join(format!("target/{folder}/askpanel{EXE_SUFFIX}")))
}

/// Cargo for this machine, once the page is built.
pub fn cargo(line: &str) -> Command {
    let page = env::var_os(PAGE_DIR).map_or_else(|| root().join("target/web"), PathBuf::from);
    let mut cargo = command(&format!("cargo {line}"));
    cargo.env("CARGO_TARGET_DIR", root().join("target")).env(PAGE_DIR, page);
    cargo
}
