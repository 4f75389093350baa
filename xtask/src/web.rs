//! Everything that runs in a browser: the engines, the page and the playground.

use std::fs;

use anyhow::Result;

use crate::files::is_stale;
use crate::node::{Packages, node_modules, script};
use crate::shell::{command, root, run, say};
use crate::tools::WasmTools;

/// What every wasm module is compiled from, beside its own crate.
const RENDERER_INPUTS: &[&str] = &["src", "crates/core/src", "Cargo.toml", "Cargo.lock", ".cargo"];

/// Builds `page.html`, `panel.html` and `served/` in `target/web`, unless they are up to date.
pub fn page() -> Result<()> {
    node_modules(Packages::ForThePage)?;
    engine("engine", "")?;
    engine("inbox", "--features inbox")?;
    if is_stale(
        "target/web/panel.html",
        &["target/web/engine.js", "target/web/inbox.js", "www", "package.json"],
    ) {
        say("Bundling the page");
        run(&mut script("xtask/web/page")?)?;
    }
    Ok(())
}

/// Builds `NAME.wasm` and its translation `NAME.js` in `target/web`, unless they are up to date.
fn engine(name: &str, cargo_flags: &str) -> Result<()> {
    let compiled = format!("target/web/{name}/engine_bg.wasm");
    if is_stale(&compiled, &[RENDERER_INPUTS, &["crates/engine"]].concat()) {
        wasm_pack("crates/engine", name, &format!("--target bundler --out-name engine {cargo_flags}"))?;
    }
    if is_stale(&format!("target/web/{name}.js"), &[&compiled, "xtask/web", "package-lock.json"]) {
        say("Optimising it, and translating it to JavaScript");
        run(script("xtask/web/engine")?.arg(name))?;
    }
    Ok(())
}

fn wasm_pack(package: &str, folder: &str, flags: &str) -> Result<()> {
    let tools = WasmTools::rust()?.with_bindgen()?.with("wasm-pack", "0.14")?;
    say(&format!("Compiling {package} to WebAssembly, into target/web/{folder}"));
    run(&mut tools.command(&format!(
        "wasm-pack --log-level error build {package} --profile wasm --mode no-install --no-opt --no-pack \
         --out-dir ../../target/web/{folder} {flags}"
    )))
}

/// Builds `lib/`, the files of the npm package.
pub fn package() -> Result<()> {
    node_modules(Packages::All)?;
    page()?;
    engine("base", "--no-default-features")?;
    let writer = "target/web/page-writer/writer_bg.wasm";
    if is_stale(writer, &[RENDERER_INPUTS, &["crates/page-writer"]].concat()) {
        wasm_pack("crates/page-writer", "page-writer", "--target web --out-name writer")?;
    }
    if is_stale("lib/panel.html", &["target/web/panel.html", "target/web/base.js", writer]) {
        say("Bundling the npm package");
        run(&mut script("xtask/web/package")?)?;
    }
    Ok(())
}

/// Builds `target/site`: the playground, with the page and the manual beside it.
pub fn site() -> Result<()> {
    page()?;
    let tools = trunk_tools()?;
    say("Building the playground");
    run(&mut tools.command("trunk build --release"))?;
    // Older links name `panel.html`, and they too should get the wasm.
    for name in ["page.html", "panel.html"] {
        fs::copy(root().join("target/web/page.html"), root().join("target/site").join(name))?;
    }
    run(&mut script("xtask/web/manual")?)
}

/// Builds both halves of `examples/ssr`: its server, and in `target/ssr` what that serves.
pub fn ssr_example() -> Result<()> {
    let tools = WasmTools::rust()?.with_bindgen()?.with("wasm-pack", "0.14")?;
    say("Building the server-rendered example");
    let mut client = tools.dev_command(
        "wasm-pack --log-level error build examples/ssr --dev --target web --mode no-install --no-pack \
         --out-name app --out-dir ../../target/ssr/pkg --features hydrate",
    );
    // Without the engines' flags, as in any other app. Both halves must agree on `erase_components`.
    run(client.env("RUSTFLAGS", ""))?;
    run(command("cargo build --package askpanel-ssr-example --features ssr --target-dir")
        .arg(root().join("target")))
}

pub fn serve_ssr_example() -> Result<()> {
    ssr_example()?;
    run(&mut command("target/debug/askpanel-ssr-example"))
}

pub fn serve_playground() -> Result<()> {
    run(&mut trunk_tools()?.command("trunk serve --cargo-profile dev"))
}

fn trunk_tools() -> Result<WasmTools> {
    WasmTools::rust()?.with_bindgen()?.with("trunk", "0.21")
}
