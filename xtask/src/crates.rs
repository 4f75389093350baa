//! The crates as they are published. The command's carries the built page, and so needs no Node.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::binary::cargo;
use crate::files::{copy, empty_folder};
use crate::shell::{command, output, root, run, say};
use crate::{VERSION, tools, web};

const PUBLISHED: [&str; 3] = ["askpanel-core", "askpanel", "askpanel-cli"];

/// Returns the `.crate` files. The page stays in `crates/cli/page`, for `cargo publish`.
pub fn package() -> Result<[PathBuf; 3]> {
    web::page()?;
    say("Packaging the crates");
    let page = empty_folder("crates/cli/page")?;
    for name in ["page.html", "panel.html", "served"] {
        copy(&root().join("target/web").join(name), &page.join(name))?;
    }
    let packages = PUBLISHED.map(|name| format!("--package={name}"));
    run(cargo("package --quiet --no-verify --allow-dirty").args(packages))?;
    Ok(PUBLISHED.map(|name| root().join(format!("target/package/{name}-{VERSION}.crate"))))
}

/// Builds the command from those files alone, outside the checkout, and has it write a page.
pub fn test() -> Result<()> {
    // Under a new name each time, their builds would pile up in `target`.
    let folder = empty_folder(tools::cache()?.join("packaged"))?;
    for file in package()? {
        run(command("tar -xzmf").arg(file).arg("-C").arg(&folder))?;
    }
    let mut render = cargo("run --quiet --offline");
    render.current_dir(folder.join(format!("askpanel-cli-{VERSION}"))).env_remove("ASKPANEL_PAGE_DIR");
    // The workspace's profile is not packaged, and with another one every dependency is compiled again.
    render.env("CARGO_PROFILE_DEV_DEBUG", "false");
    for name in &PUBLISHED[..2] {
        render.args(["--config", &format!("patch.crates-io.{name}.path='../{name}-{VERSION}'")]);
    }
    render.args(["--", "render"]).arg(root().join("examples/approval.json"));
    let page = output(render.stderr(std::io::stderr())).unwrap_or_default();
    ensure!(
        page.contains(r#"id="askpanel-wasm""#),
        "the packaged command wrote no page; see {}",
        folder.display()
    );
    Ok(std::fs::remove_dir_all(folder)?)
}
