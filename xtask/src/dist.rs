//! The finished products.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::{copy, empty_folder};
use crate::platform::{Platform, Release};
use crate::shell::{command, root, run, say, side_by_side};
use crate::{VERSION, binary, crates, npm, web, wheel};

pub fn all() -> Result<()> {
    empty_folder("dist")?;
    for_every_platform()?;
    for_this_platform()
}

/// The site, the pages, the npm package and the crates.
pub fn for_every_platform() -> Result<()> {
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

/// The command by itself, as an npm package, as a wheel, and in the archive that `cargo binstall` looks for.
pub fn for_this_platform() -> Result<()> {
    let (release, dist) = (Release::for_this_machine()?, root().join("dist"));
    let binary = binary::release(&release)?;
    copy(&binary, &dist.join(format!("bin/askpanel{EXE_SUFFIX}")))?;
    let packed = npm::pack_command(Platform::of_this_machine()?, &binary, &dist)?;
    wheel::pack(Platform::of_this_machine()?, &binary, &dist)?;
    archive(&packed, &PathBuf::from(format!("dist/askpanel-v{VERSION}-{}.tar.gz", release.target)))?;
    say(&format!("Done: {}", dist.display()));
    Ok(())
}

/// The packages that the tests install, in `target/tarballs`. Their command is the debug build.
pub fn for_tests() -> Result<()> {
    let (binary, folder, platform) =
        (binary::debug()?, empty_folder("target/tarballs")?, Platform::of_this_machine()?);
    side_by_side(
        || wheel::pack(platform, &binary, &folder),
        || npm::pack_main(&folder).and_then(|()| npm::pack_command(platform, &binary, &folder).map(drop)),
    )
}

/// `to` is relative, as GNU tar takes a drive letter for a host.
fn archive(folder: &Path, to: &Path) -> Result<()> {
    let files = [&format!("askpanel{EXE_SUFFIX}"), "LICENSE", "NOTICE"];
    run(command("tar -czf").arg(to).arg("-C").arg(folder).args(files))
}
