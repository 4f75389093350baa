//! Finding the programs that the tests and a release need, and installing the missing ones with apt when run as root.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{command, find, output, root, run, say};

pub struct Program {
    name: &'static str,
    /// Holds its path, both for xtask and for the tests.
    variable: &'static str,
    on_path: &'static [&'static str],
    on_mac: Option<&'static str>,
    debian_packages: &'static str,
    is_linux_only: bool,
}

const CHROMIUM: Program = Program {
    name: "Chromium",
    variable: "CHROMIUM",
    on_path: &["chromium", "chromium-browser", "google-chrome"],
    on_mac: Some("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    debian_packages: "chromium",
    is_linux_only: false,
};

const FIREFOX: Program = Program {
    name: "Firefox",
    variable: "FIREFOX",
    on_path: &["firefox-esr", "firefox"],
    on_mac: Some("/Applications/Firefox.app/Contents/MacOS/firefox"),
    debian_packages: "firefox-esr",
    is_linux_only: false,
};

const WEBKIT: Program = Program {
    name: "WebKitWebDriver",
    variable: "WEBKIT_WEBDRIVER",
    on_path: &["WebKitWebDriver"],
    on_mac: None,
    debian_packages: "webkit2gtk-driver",
    is_linux_only: true,
};

const XVFB: Program = Program {
    name: "xvfb-run",
    variable: "XVFB_RUN",
    on_path: &["xvfb-run"],
    on_mac: None,
    debian_packages: "xvfb xauth",
    is_linux_only: true,
};

pub const PYTHON: Program = Program {
    name: "Python",
    variable: "PYTHON",
    on_path: &["python3"],
    on_mac: None,
    debian_packages: "python3 python3-pip python3-venv",
    is_linux_only: false,
};

pub const TMUX: Program = Program {
    name: "tmux",
    variable: "TMUX_PROGRAM",
    on_path: &["tmux"],
    on_mac: None,
    debian_packages: "tmux",
    is_linux_only: false,
};

const PG_CONFIG: Program = Program {
    name: "PostgreSQL",
    variable: "PG_CONFIG",
    on_path: &["pg_config"],
    on_mac: None,
    debian_packages: "postgresql openssl",
    is_linux_only: false,
};

pub const NGINX: Program = Program {
    name: "nginx",
    variable: "NGINX_PROGRAM",
    on_path: &["nginx"],
    on_mac: None,
    debian_packages: "nginx-light",
    is_linux_only: false,
};

const JQ: Program = Program {
    name: "jq",
    variable: "JQ",
    on_path: &["jq"],
    on_mac: None,
    debian_packages: "jq",
    is_linux_only: false,
};

const CURL: Program = Program {
    name: "curl",
    variable: "CURL",
    on_path: &["curl"],
    on_mac: None,
    debian_packages: "curl",
    is_linux_only: false,
};

/// The manual's examples call these from PATH.
pub fn for_examples() -> Result<()> {
    [JQ, CURL].iter().try_for_each(|program| program.path().map(drop))
}

pub const WINE: Program = Program {
    name: "Wine",
    variable: "WINE",
    on_path: &["wine"],
    on_mac: None,
    debian_packages: "--no-install-recommends wine wine64",
    is_linux_only: false,
};

pub const QEMU: Program = Program {
    name: "qemu-aarch64",
    variable: "QEMU_AARCH64",
    on_path: &["qemu-aarch64-static", "qemu-aarch64"],
    on_mac: None,
    debian_packages: "qemu-user-static",
    is_linux_only: false,
};

/// The variable by which `tests/support/postgres.sh` finds the server.
pub fn postgres() -> Result<[(&'static str, PathBuf); 1]> {
    let config = PG_CONFIG.path()?;
    let programs = output(Command::new(&config).arg("--bindir")).map(PathBuf::from);
    // Its client alone has pg_config too.
    let has_server = programs.is_some_and(|folder| folder.join("initdb").is_file());
    Ok([(PG_CONFIG.variable, if has_server { config } else { PG_CONFIG.install()? })])
}

pub fn chromium() -> Result<PathBuf> {
    CHROMIUM.path()
}

/// The environment that tells the tests where each browser is.
pub fn browsers() -> Result<Vec<(&'static str, PathBuf)>> {
    [CHROMIUM, WEBKIT, XVFB, FIREFOX].iter().map(|program| Ok((program.variable, program.path()?))).collect()
}

/// Installs packages from conda-forge into a folder of this name, unless it is there. Returns its folder of programs.
pub fn from_conda(name: &str, packages: &str) -> Result<PathBuf> {
    let prefix = format!("target/{name}");
    let programs = root().join(&prefix).join("bin");
    if !programs.is_dir() {
        find("micromamba").with_context(|| format!("micromamba is missing. It installs {packages}"))?;
        run(&mut command(&format!(
            "micromamba create --quiet --yes --prefix ./{prefix} --channel conda-forge {packages}"
        )))?;
    }
    Ok(programs)
}

impl Program {
    /// The variable that tells the tests where it is.
    pub fn environment(&self) -> Result<[(&'static str, PathBuf); 1]> {
        Ok([(self.variable, self.path()?)])
    }
    pub fn path(&self) -> Result<PathBuf> {
        let variable = self.variable;
        if let Some(given) = env::var_os(variable).filter(|given| !given.is_empty()) {
            let path = given.to_str().and_then(find).unwrap_or_else(|| given.into());
            ensure!(path.is_file(), "{variable} is {}, which is not a file", path.display());
            return Ok(std::path::absolute(path)?);
        }
        self.installed().map_or_else(|| self.install(), Ok)
    }

    pub fn install(&self) -> Result<PathBuf> {
        let Self { name, variable, debian_packages, .. } = self;
        let is_linux = cfg!(target_os = "linux");
        ensure!(
            is_linux || !self.is_linux_only,
            "the tests need {name} to run WebKitGTK, which does not exist on macOS or Windows. \
             Run them on Linux, or in a Linux container"
        );
        ensure!(is_linux, "{name} is missing. Install it, or set {variable} to its path");
        let is_root = output(&mut command("id -u")).is_some_and(|id| id == "0");
        if is_root && find("apt-get").is_some() {
            say(&format!("Installing {name} with apt"));
            run(&mut command("apt-get update -qq"))?;
            let mut install = command(&format!("apt-get install -y -qq {debian_packages}"));
            run(install.env("DEBIAN_FRONTEND", "noninteractive"))?;
        }
        self.installed().with_context(|| {
            format!("{name} is missing. Run `sudo apt-get install {debian_packages}`, or set {variable} to its path")
        })
    }

    fn installed(&self) -> Option<PathBuf> {
        let on_mac = || self.on_mac.map(PathBuf::from).filter(|path| path.is_file());
        self.on_path.iter().copied().find_map(find).or_else(on_mac)
    }
}
