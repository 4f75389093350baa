//! The systems that the command is prebuilt for.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};

/// `os` and `cpu` are in Node's words. `www/package/command.ts` knows the same.
#[derive(Clone, Copy, PartialEq)]
pub struct Platform {
    pub os: &'static str,
    pub cpu: &'static str,
    /// None of these needs a maker's SDK. musl is linked in, so the command runs on any distribution.
    pub target: &'static str,
}

impl Platform {
    pub const ALL: [Self; 6] = [
        Self { os: "linux", cpu: "x64", target: "x86_64-unknown-linux-musl" },
        Self { os: "linux", cpu: "arm64", target: "aarch64-unknown-linux-musl" },
        Self { os: "darwin", cpu: "x64", target: "x86_64-apple-darwin" },
        Self { os: "darwin", cpu: "arm64", target: "aarch64-apple-darwin" },
        Self { os: "win32", cpu: "x64", target: "x86_64-pc-windows-gnu" },
        Self { os: "win32", cpu: "arm64", target: "aarch64-pc-windows-gnullvm" },
    ];

    pub fn of_this_machine() -> Result<Self> {
        let system = if OS == "macos" { "darwin" } else { OS };
        let found =
            Self::ALL.into_iter().find(|each| each.target.starts_with(ARCH) && each.target.contains(system));
        found.with_context(|| {
            format!("{OS} on {ARCH} has no platform package; use `cargo install --path crates/cli`")
        })
    }

    pub fn package(self) -> String {
        format!("askpanel-{}-{}", self.os, self.cpu)
    }

    pub fn program(self) -> &'static str {
        if self.os == "win32" { "askpanel.exe" } else { "askpanel" }
    }
}
