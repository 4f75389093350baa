//! Compiling the `askpanel` command.

use std::env;
use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::platform::Platform;
use crate::python::Python;
use crate::shell::{command, root, run, say};
use crate::{tools, web};

const PAGE_DIR: &str = "ASKPANEL_PAGE_DIR";
/// Zig compiles the C code and links, for every system. It brings its own stubs of their libraries.
pub const ZIG: &str = "ziglang==0.17.1";

/// Leptos then compiles the first screen's views once, and not for each shape of markup, as it does for the engines.
const SMALL_VIEWS: &str = "--cfg=erase_components";

/// A dependency names two frameworks for code that is never called. The linker is given empty ones, and drops them.
const WITHOUT_FRAMEWORKS: &str = "-Lframework=xtask/frameworks -Clink-arg=-Wl,-dead_strip_dylibs";
/// The wheels' tags name it too.
const OLDEST_MACOS: &str = "12.0";

/// Builds it for development, and returns its path.
pub fn debug() -> Result<PathBuf> {
    build(&mut cargo("build --package askpanel-cli"))?;
    Ok(root().join(format!("target/debug/askpanel{EXE_SUFFIX}")))
}

/// Builds it as it is shipped for this machine, and returns its path.
pub fn release() -> Result<PathBuf> {
    let platform = Platform::of_this_machine()?;
    if tools::add_target(platform.target) {
        return cross_compile(&[platform]).map(|()| cross_compiled(platform));
    }
    say("Linking with this machine's own C library, as Rust's target for a release cannot be had");
    build(&mut cargo("build --package askpanel-cli --release"))?;
    Ok(root().join("target/release").join(platform.program()))
}

/// In one run of cargo, so that no core waits for a linker.
pub fn cross_compile(platforms: &[Platform]) -> Result<()> {
    let mut zigbuild = Python::with("zig", &["cargo-zigbuild==0.24.1", ZIG])?.script("cargo-zigbuild");
    zigbuild.args(["zigbuild", "--package", "askpanel-cli", "--release"]).envs(environment());
    zigbuild.env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS);
    for Platform { os, target, .. } in platforms {
        ensure!(tools::add_target(target), "rustup could not add the target {target}");
        // macOS has no static C library, and its own is always there.
        let linking = if *os == "darwin" { WITHOUT_FRAMEWORKS } else { "-Ctarget-feature=+crt-static" };
        let flags = format!("CARGO_TARGET_{}_RUSTFLAGS", target.replace('-', "_").to_uppercase());
        zigbuild
            .args(["--target", target])
            .env(flags, format!("{linking} {SMALL_VIEWS} {}", tools::hiding_registries()));
    }
    build(&mut zigbuild)
}

pub fn cross_compiled(platform: Platform) -> PathBuf {
    root().join("target").join(platform.target).join("release").join(platform.program())
}

fn build(cargo: &mut Command) -> Result<()> {
    if env::var_os(PAGE_DIR).is_none() {
        web::page()?;
    }
    say("Compiling the askpanel command");
    run(cargo)
}

fn environment() -> [(&'static str, PathBuf); 2] {
    let page = env::var_os(PAGE_DIR).map_or_else(|| root().join("target/web"), PathBuf::from);
    [("CARGO_TARGET_DIR", root().join("target")), (PAGE_DIR, page)]
}

/// Cargo for this machine, once the page is built.
pub fn cargo(line: &str) -> Command {
    let mut cargo = command(&format!("cargo {line}"));
    cargo.envs(environment());
    cargo
}
