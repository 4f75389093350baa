//! The finished products.

use std::path::Path;

use anyhow::Result;

use crate::files::{copy, empty_folder};
use crate::platform::Platform;
use crate::shell::{command, root, run, say, side_by_side};
use crate::{VERSION, binary, crates, npm, web, wheel};

/// What is the same everywhere, and the command for all six platforms.
pub fn all() -> Result<()> {
    empty_folder("dist")?;
    shared()?;
    binary::cross_compile(&Platform::ALL)?;
    Platform::ALL
        .into_iter()
        .try_for_each(|platform| pack_command(platform, &binary::cross_compiled(platform)))
}

/// The same with the command for this machine alone.
pub fn for_this_machine() -> Result<()> {
    empty_folder("dist")?;
    shared()?;
    command_for_this_machine()
}

/// The site, the pages, the npm package and the crates.
pub fn shared() -> Result<()> {
    web::site()?;
    let dist = root().join("dist");
    copy(&root().join("target/site"), &dist.join("site"))?;
    for name in ["page.html", "panel.html", "panel-full.html"] {
        copy(&root().join("target/web").join(name), &dist.join(name))?;
    }
    npm::pack_main(&dist)?;
    for file in crates::package()? {
        copy(&file, &dist.join("crates").join(file.file_name().unwrap_or_default()))?;
    }
    Ok(())
}

pub fn command_for_this_machine() -> Result<()> {
    pack_command(Platform::of_this_machine()?, &binary::release()?)
}

/// The command as an npm package, as a wheel, and in an archive. This machine's is also in `dist/bin`.
fn pack_command(platform: Platform, binary: &Path) -> Result<()> {
    let dist = root().join("dist");
    if Platform::of_this_machine().is_ok_and(|own| own == platform) {
        copy(binary, &dist.join("bin").join(platform.program()))?;
    }
    pack_into(Path::new("dist"), platform, binary)?;
    say(&format!("Packed {} into {}", platform.package(), dist.display()));
    Ok(())
}

/// `folder` is relative, as GNU tar takes a drive letter for a host.
fn pack_into(folder: &Path, platform: Platform, binary: &Path) -> Result<()> {
    let destination = root().join(folder);
    let npm_and_archive = || {
        let packed = npm::pack_command(platform, binary, &destination)?;
        // `cargo binstall` looks for this name.
        let archive = folder.join(format!("askpanel-v{VERSION}-{}.tar.gz", platform.target));
        run(command("tar -czf").arg(archive).arg("-C").arg(packed).args([
            platform.program(),
            "LICENSE",
            "NOTICE",
        ]))
    };
    side_by_side(|| wheel::pack(platform, binary, &destination), npm_and_archive)
}

/// The packages that the tests install, in `target/tarballs`. Their command is the debug build.
pub fn for_tests() -> Result<()> {
    let (binary, folder) = (binary::debug()?, Path::new("target/tarballs"));
    npm::pack_main(&empty_folder(folder)?)?;
    pack_into(folder, Platform::of_this_machine()?, &binary)
}
