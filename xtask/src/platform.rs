//! The systems that the command is prebuilt for.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};

use crate::programs;
use crate::shell::say;
use crate::tools::add_target;

/// As Rust names each, and as Node does. `www/package/command.ts` knows the same.
const SYSTEMS: [(&str, &str); 3] = [("linux", "linux"), ("macos", "darwin"), ("windows", "win32")];
const PROCESSORS: [(&str, &str); 2] = [("aarch64", "arm64"), ("x86_64", "x64")];

/// In Node's words.
#[derive(Clone, Copy)]
pub struct Platform {
    pub os: &'static str,
    pub cpu: &'static str,
}

impl Platform {
    pub fn all() -> impl Iterator<Item = Self> {
        SYSTEMS.into_iter().flat_map(|(_, os)| PROCESSORS.map(|(_, cpu)| Self { os, cpu }))
    }

    pub fn of_this_machine() -> Result<Self> {
        let find = |names: &[(&str, &'static str)], own: &str| {
            let found = names.iter().find(|(rust, _)| *rust == own).map(|(_, node)| *node);
            found.with_context(|| {
                format!("{own} has no platform package; use `cargo install --path crates/cli`")
            })
        };
        Ok(Self { os: find(&SYSTEMS, OS)?, cpu: find(&PROCESSORS, ARCH)? })
    }

    pub fn package(self) -> String {
        format!("askpanel-{}-{}", self.os, self.cpu)
    }
}

/// How the shipped command is compiled.
pub struct Release {
    pub target: String,
}

impl Release {
    /// On Linux either C library is linked in, so that the command runs on any distribution.
    pub fn for_this_machine() -> Result<Self> {
        let system = match Platform::of_this_machine()?.os {
            "darwin" => "apple-darwin",
            "win32" => "pc-windows-msvc",
            _ if add_target(&format!("{ARCH}-unknown-linux-musl")) && programs::MUSL.path().is_ok() => {
                "unknown-linux-musl"
            }
            _ => {
                say("Linking glibc statically, as Rust's musl target or musl-gcc cannot be had");
                "unknown-linux-gnu"
            }
        };
        Ok(Self { target: format!("{ARCH}-{system}") })
    }
}
