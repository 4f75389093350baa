//! Puts the built page where the binary can embed it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const FILES: [&str; 2] = ["panel.html", "panel.csp"];
/// Whatever `cargo xtask web` reads.
const SOURCES: &[&str] = &[
    "src",
    "www",
    "crates/core/src",
    "crates/engine",
    "xtask",
    ".cargo",
    "Cargo.toml",
    "Cargo.lock",
    "package.json",
    "package-lock.json",
];

fn main() -> Result<(), Box<dyn Error>> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-env-changed=ASKPANEL_PAGE_DIR");
    let folder = match env::var_os("ASKPANEL_PAGE_DIR") {
        Some(built_by_xtask) => PathBuf::from(built_by_xtask),
        // A published package carries the page.
        None if package.join("page").is_dir() => package.join("page"),
        None => build_page(&package.join("../.."), &out)?,
    };
    for name in FILES {
        println!("cargo::rerun-if-changed={}", folder.join(name).display());
        fs::copy(folder.join(name), out.join(name))?;
    }
    Ok(())
}

/// For plain `cargo build` in a checkout, and for `cargo install --git`.
fn build_page(workspace: &Path, out: &Path) -> Result<PathBuf, Box<dyn Error>> {
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", workspace.join(source).display());
    }
    let mut xtask = Command::new(env::var("CARGO")?);
    // The outer cargo holds the lock on the usual target folder.
    xtask.args(["run", "--package", "xtask", "--target-dir"]).arg(out.join("xtask")).args(["--", "web"]);
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CLIPPY_ARGS"] {
        xtask.env_remove(name);
    }
    if !xtask.current_dir(workspace).stdout(io::stderr()).status()?.success() {
        return Err("`cargo xtask web` failed; its messages are above".into());
    }
    Ok(workspace.join("target/web"))
}
