//! Finding the tools of the build, and installing the missing ones into the user's cache.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::shell::{command, command_with, find, find_in, output, root, run, say};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The Rust that conda-forge has a wasm target for.
const CONDA_RUST: &str = "1.96.0";

/// The folders that go first on PATH to build for wasm.
pub struct WasmTools(Vec<PathBuf>);

impl WasmTools {
    /// A Rust with the wasm target.
    pub fn rust() -> Result<Self> {
        let conda = cache()?.join(format!("rust-{CONDA_RUST}"));
        if has_target(&[], WASM_TARGET) {
            return Ok(Self(Vec::new()));
        }
        if !has_target(&[conda.join("bin")], WASM_TARGET) {
            if add_target(WASM_TARGET) {
                return Ok(Self(Vec::new()));
            }
            ensure!(
                find("micromamba").is_some(),
                "rustup could not add {WASM_TARGET}. Add that target to your Rust, or install micromamba"
            );
            conda_install(&conda, &format!("rust={CONDA_RUST} rust-std-{WASM_TARGET}={CONDA_RUST}"))?;
        }
        Ok(Self(vec![conda.join("bin")]))
    }

    /// Adds wasm-bindgen, which must be of the same version as the library.
    pub fn with_bindgen(mut self) -> Result<Self> {
        let lock = fs::read_to_string(root().join("Cargo.lock"))?.replace('\r', "");
        let version = lock
            .split("name = \"wasm-bindgen\"\nversion = \"")
            .nth(1)
            .and_then(|rest| rest.split('"').next());
        let version = version.context("Cargo.lock has no wasm-bindgen")?;
        if output(&mut command("wasm-bindgen --version")) != Some(format!("wasm-bindgen {version}")) {
            let home = cache()?.join(format!("wasm-bindgen-{version}"));
            if find_in(&[home.join("bin")], "wasm-bindgen").is_none() {
                cargo_install(&home, &format!("wasm-bindgen-cli@{version} --bin wasm-bindgen"))?;
            }
            self.0.insert(0, home.join("bin"));
        }
        Ok(self)
    }

    /// Adds a program that has one name on conda-forge, for `cargo install` and on PATH.
    pub fn with(mut self, program: &str, version: &str) -> Result<Self> {
        let home = cache()?.join(format!("{program}-{version}"));
        let is_cached = || find_in(&[home.join("bin")], program).is_some();
        let found = output(command(program).arg("--version"));
        if found.is_some_and(|found| found.starts_with(&format!("{program} {version}."))) {
            return Ok(self);
        }
        // A ready-made build saves minutes.
        if !is_cached()
            && (find("micromamba").is_none()
                || conda_install(&home, &format!("{program}={version}")).is_err())
        {
            cargo_install(&home, &format!("{program} --version ^{version} --locked"))?;
        }
        self.0.push(home.join("bin"));
        Ok(self)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command_with(&self.0, line);
        // Its own folder, because a build script may start this while cargo holds the usual one.
        command.env("CARGO_TARGET_DIR", root().join("target/wasm"));
        command.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", hiding_registries());
        // These would replace the flags in .cargo/config.toml, or pick the wrong compiler.
        for name in ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO", "RUSTC"] {
            command.env_remove(name);
        }
        command
    }

    /// For the dev profile, whose macros the native builds have compiled already.
    pub fn dev_command(&self, line: &str) -> Command {
        let mut command = self.command(line);
        command.env("CARGO_TARGET_DIR", root().join("target"));
        command
    }
}

/// Flags, added to those of `.cargo/config.toml`, that keep the builder's folders out of what is shipped.
pub fn hiding_registries() -> String {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders =
        home.and_then(|home| home.join("registry/src").read_dir().ok()).into_iter().flatten().flatten();
    let flags = folders.map(|folder| format!("--remap-path-prefix={}=", folder.path().display()));
    // Cargo splits the variable at spaces.
    flags.filter(|flag| !flag.contains(' ')).collect::<Vec<_>>().join(" ")
}

/// Returns whether the Rust on PATH has a target, once rustup has tried to add it.
pub fn add_target(target: &str) -> bool {
    if !has_target(&[], target) {
        say(&format!("Adding the target {target} with rustup"));
        let _ = run(command("rustup target add").arg(target));
    }
    has_target(&[], target)
}

fn has_target(folders: &[PathBuf], target: &str) -> bool {
    let libraries = output(command_with(folders, "rustc --print target-libdir --target").arg(target));
    libraries.is_some_and(|folder| Path::new(&folder).is_dir())
}

fn conda_install(home: &Path, packages: &str) -> Result<()> {
    say(&format!("Installing {packages} from conda-forge into {}", home.display()));
    run(command(&format!("micromamba create --yes --quiet --channel conda-forge {packages} --prefix"))
        .arg(home))
}

fn cargo_install(home: &Path, package: &str) -> Result<()> {
    say(&format!("Compiling {package} into {}; this takes a few minutes, once", home.display()));
    // Unoptimised, it compiles several times sooner and is still quick on a module of our size.
    let mut install = command(&format!("cargo install --debug {package} --root"));
    run(install.arg(home).env("CARGO_PROFILE_DEV_DEBUG", "false").env_remove("CARGO_TARGET_DIR"))
}

pub fn cache() -> Result<PathBuf> {
    let base = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(env::var_os).map(PathBuf::from);
    let base = base
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("no home folder; set XDG_CACHE_HOME")?;
    Ok(base.join("askpanel"))
}
