//! The npm tarballs: the main package, and the command for one platform.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::{copy, empty_folder};
use crate::platform::Platform;
use crate::shell::{command, root, run};
use crate::{VERSION, web};

/// It names no platform package, or npm would fetch whatever a stranger has published under that name.
pub fn pack_main(destination: &Path) -> Result<()> {
    pack(&main_folder()?, destination)
}

/// The same for a registry, where the platform packages must be ours by now.
pub fn pack_for_registry() -> Result<()> {
    let (folder, destination) = (main_folder()?, empty_folder("target/for-registry")?);
    let optional = Platform::ALL.map(|each| format!("optionalDependencies.{}={VERSION}", each.package()));
    run(command("npm pkg set").args(optional).current_dir(&folder))?;
    pack(&folder, &destination)
}

fn main_folder() -> Result<PathBuf> {
    web::package()?;
    let folder = folder_with("askpanel", &["lib", "package.json", "README.md"])?;
    run(command("npm pkg delete scripts workspaces devDependencies").current_dir(&folder))?;
    Ok(folder)
}

/// Returns the folder that was packed.
pub fn pack_command(
    platform @ Platform { os, cpu, .. }: Platform,
    binary: &Path,
    destination: &Path,
) -> Result<PathBuf> {
    let name = platform.package();
    let folder = folder_with(&name, &[])?;
    copy(binary, &folder.join(binary.file_name().unwrap_or_default()))?;
    let manifest = format!(
        r#"{{
  "name": "{name}",
  "version": "{VERSION}",
  "description": "The askpanel command for {os} on {cpu}. The package askpanel runs it",
  "license": "Apache-2.0",
  "os": ["{os}"],
  "cpu": ["{cpu}"],
  "preferUnplugged": true
}}
"#
    );
    fs::write(folder.join("package.json"), manifest)?;
    pack(&folder, destination)?;
    Ok(folder)
}

fn folder_with(name: &str, files: &[&str]) -> Result<PathBuf> {
    let folder = empty_folder(format!("target/npm/{name}"))?;
    for file in files.iter().chain(&["LICENSE", "NOTICE"]) {
        copy(&root().join(file), &folder.join(file))?;
    }
    Ok(folder)
}

fn pack(folder: &Path, destination: &Path) -> Result<()> {
    fs::create_dir_all(destination)?;
    run(command("npm pack --loglevel warn --pack-destination").arg(destination).current_dir(folder))
}
