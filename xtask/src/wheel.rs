//! The wheel: the Python package, and the command for one platform.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::VERSION;
use crate::files::{copy, empty_folder};
use crate::platform::Platform;
use crate::python::Python;
use crate::shell::{root, run};

pub fn pack(platform: Platform, binary: &Path, destination: &Path) -> Result<()> {
    let (folder, name) = (empty_folder("target/wheel")?, format!("askpanel-{VERSION}"));
    for entry in root().join("python/askpanel").read_dir()? {
        let file = entry?.path();
        if file.is_file() {
            copy(&file, &folder.join("askpanel").join(file.file_name().unwrap_or_default()))?;
        }
    }
    // An installer puts what is in this folder on the PATH.
    copy(binary, &folder.join(format!("{name}.data/scripts")).join(binary.file_name().unwrap_or_default()))?;

    let info = folder.join(format!("{name}.dist-info"));
    for file in ["LICENSE", "NOTICE"] {
        copy(&root().join(file), &info.join("licenses").join(file))?;
    }
    let metadata = format!(
        "Metadata-Version: 2.4\nName: askpanel\nVersion: {VERSION}\n\
         Summary: Ask a person to fill in a Pydantic model, or to approve an agent's calls\n\
         License-Expression: Apache-2.0\nLicense-File: LICENSE\nLicense-File: NOTICE\n\
         Classifier: Typing :: Typed\nRequires-Python: >=3.10\n"
    );
    fs::write(info.join("METADATA"), metadata)?;
    let tags = String::from_iter(platform_tags(platform).iter().map(|tag| format!("Tag: py3-none-{tag}\n")));
    fs::write(
        info.join("WHEEL"),
        format!("Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\n{tags}"),
    )?;

    fs::create_dir_all(destination)?;
    let python = Python::with("wheel", &["wheel==0.45.1"])?;
    run(python.module("wheel pack --dest-dir").arg(destination).arg(folder))
}

/// The command for Linux has its C library linked in, so it runs with either.
fn platform_tags(Platform { os, cpu, .. }: Platform) -> &'static [&'static str] {
    match (os, cpu == "arm64") {
        ("darwin", true) => &["macosx_12_0_arm64"],
        ("darwin", false) => &["macosx_12_0_x86_64"],
        ("win32", true) => &["win_arm64"],
        ("win32", false) => &["win_amd64"],
        (_, true) => &["manylinux_2_17_aarch64", "musllinux_1_1_aarch64"],
        (_, false) => &["manylinux_2_17_x86_64", "musllinux_1_1_x86_64"],
    }
}
