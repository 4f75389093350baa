//! The crates as they are published. `askpanel-assets` carries the built page, so installing needs no Node.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::binary::cargo;
use crate::files::{copy, empty_folder};
use crate::shell::{command, output, root, run, say};
use crate::{VERSION, tools, web};

const COMMAND: &str = "askpanel-cli";
const PUBLISHED: &[&str] = &[
    "askpanel-diff",
    "askpanel-markdown",
    "askpanel-diagrams",
    "askpanel-core",
    "askpanel-dialects",
    "askpanel-ui",
    "askpanel",
    "askpanel-first-screen",
    "askpanel-system",
    "askpanel-git",
    "askpanel-reviews",
    "askpanel-assets",
    "askpanel-server",
    "askpanel-terminal",
    "askpanel-agents",
    COMMAND,
];

/// Returns the `.crate` files. The page stays in `crates/assets/page`, for `cargo publish`.
pub fn package() -> Result<Vec<PathBuf>> {
    web::page()?;
    say("Packaging the crates");
    let page = empty_folder("crates/assets/page")?;
    for name in ["panel.html", "panel-full.html", "served"] {
        copy(&root().join("target/web").join(name), &page.join(name))?;
    }
    let packages = PUBLISHED.iter().map(|name| format!("--package={name}"));
    run(cargo("package --quiet --no-verify --allow-dirty").args(packages))?;
    Ok(PUBLISHED.iter().map(|name| root().join(format!("target/package/{name}-{VERSION}.crate"))).collect())
}

/// Builds the command from those files alone, outside the checkout, and has it write a page.
pub fn test() -> Result<()> {
    // Under a new name each time, their builds would pile up in `target`.
    let folder = empty_folder(tools::cache()?.join("packaged"))?;
    for file in package()? {
        run(command("tar -xzmf").arg(file).arg("-C").arg(&folder))?;
    }
    let mut render = cargo("run --quiet --offline");
    render.current_dir(folder.join(format!("{COMMAND}-{VERSION}"))).env_remove("ASKPANEL_PAGE_DIR");
    // The workspace's profile is not packaged, and with another one every dependency is compiled again.
    render.env("CARGO_PROFILE_DEV_DEBUG", "false");
    for name in PUBLISHED.iter().filter(|name| **name != COMMAND) {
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
