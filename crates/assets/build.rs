//! Puts the built page where the binary can embed it.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

const FILES: &[&str] = &[
    "panel.html",
    "panel-full.html",
    "served/one-file.html",
    "served/shell.html",
    "served/shell.csp",
    "served/hash",
    "served/engine.wasm.br",
    "served/lazy.js.br",
    "served/engine.wasm.gz",
    "served/engine.js.gz",
    "served/lazy.js.gz",
    "served/diagrams.js.gz",
    "served/opencode.js",
    "served/pi.js",
];
const NOTICE: &str = "The command embeds a web page, which `cargo xtask web` builds. \
                      It installs the tools that it lacks into node_modules and ~/.cache/askpanel.";
/// Whatever `cargo xtask web` reads.
const SOURCES: &[&str] = &[
    "src",
    "www",
    "crates/core/src",
    "crates/diagrams/src",
    "crates/dialects/src",
    "crates/diff/src",
    "crates/engine",
    "crates/engine-chat",
    "crates/engine-diagrams",
    "crates/engine-full",
    "crates/engine-widget",
    "crates/inbox",
    "crates/markdown/src",
    "crates/page",
    "crates/ui",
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
        // Only `cargo package` writes that file. A published package carries the page.
        None if package.join("Cargo.toml.orig").is_file() => package.join("page"),
        None => build_page(&package.join("../.."), &out)?,
    };
    fs::create_dir_all(out.join("served"))?;
    for name in FILES {
        println!("cargo::rerun-if-changed={}", folder.join(name).display());
        fs::copy(folder.join(name), out.join(name)).map_err(|error| {
            format!("no {name} in {} ({error}); `cargo xtask dist` builds the page", folder.display())
        })?;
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
    let mut xtask = xtask.current_dir(workspace).stdout(io::stderr()).stderr(Stdio::piped()).spawn()?;
    if let Some(messages) = xtask.stderr.take() {
        relay(BufReader::new(messages))?;
    }
    if !xtask.wait()?.success() {
        return Err("`cargo xtask web` failed; its messages are above".into());
    }
    Ok(workspace.join("target/web"))
}

/// Passes xtask's messages on to cargo. That shows none while it waits, so the steps also go to the terminal.
fn relay(messages: impl BufRead) -> io::Result<()> {
    let mut terminal =
        File::options().write(true).open(if cfg!(windows) { "CONOUT$" } else { "/dev/tty" }).ok();
    if terminal.is_none() {
        println!("cargo::warning={NOTICE} `cargo build -vv` shows each step.");
    }
    let mut show = |step: &str| {
        if let Some(terminal) = &mut terminal {
            // First clears cargo's progress bar. A terminal that has gone is no reason to fail.
            let _ = writeln!(terminal, "\r\x1b[K{:>12} {step}", "askpanel");
        }
    };
    show(NOTICE);
    for line in messages.split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        eprintln!("{line}");
        if let Some(step) = line.strip_prefix("==> ") {
            show(step);
        }
    }
    Ok(())
}
