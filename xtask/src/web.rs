//! Everything that runs in a browser: the engines, the page and the playground.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::files::is_stale;
use crate::node::{Packages, node_modules, script};
use crate::shell::{command, root, run, run_together, say};
use crate::tools::{WASM_TARGET, WasmTools};

/// A crate that is compiled to WebAssembly, and the folder of `target/web` that gets it with its glue.
struct Module {
    package: &'static str,
    folder: &'static str,
}

const FULL: Module = Module { package: "askpanel-engine-full", folder: "engine" };
const INBOX: Module = Module { package: "askpanel-inbox", folder: "inbox" };
const WIDGET: Module = Module { package: "askpanel-engine-widget", folder: "widget" };
const BASE: Module = Module { package: "askpanel-engine-base", folder: "base" };
const QUESTIONS: Module = Module { package: "askpanel-engine-questions", folder: "questions" };
const REVIEW: Module = Module { package: "askpanel-engine-review", folder: "review" };
const DIAGRAMS: Module = Module { package: "askpanel-engine-diagrams", folder: "diagrams" };
const PAGE_WRITER: Module = Module { package: "askpanel-page-writer", folder: "page-writer" };

impl Module {
    fn compiled(&self) -> String {
        format!("target/wasm/{WASM_TARGET}/wasm/{}.wasm", self.package.replace('-', "_"))
    }

    /// Runs wasm-bindgen, unless `NAME_bg.wasm` is up to date. Returns the path of that file.
    fn bind(&self, tools: &WasmTools, target: &str, name: &str) -> Result<String> {
        let bound = format!("target/web/{}/{name}_bg.wasm", self.folder);
        if is_stale(&bound, &[&self.compiled()]) {
            let flags = format!("--target {target} --out-dir target/web/{} --out-name {name}", self.folder);
            run(tools.command(&format!("wasm-bindgen {flags}")).arg(self.compiled()))?;
        }
        Ok(bound)
    }
}

/// In one run of cargo, so that they share their dependencies and are linked side by side.
fn compile<'a>(modules: impl IntoIterator<Item = &'a Module>) -> Result<WasmTools> {
    let tools = WasmTools::rust()?.with_bindgen()?;
    say("Compiling to WebAssembly");
    let packages = modules.into_iter().map(|module| format!("--package={}", module.package));
    run(tools.command(&format!("cargo build --target {WASM_TARGET} --profile wasm")).args(packages))?;
    Ok(tools)
}

/// Builds `NAME.wasm` and its translation `NAME.js` in `target/web` for each, and the worker that draws diagrams, unless they are up to date.
fn engines(modules: &[Module]) -> Result<()> {
    let tools = compile(modules.iter().chain([&DIAGRAMS]))?;
    let mut translations: Vec<Command> = Vec::new();
    for module in modules {
        let bound = module.bind(&tools, "bundler", "engine")?;
        if is_stale(&format!("target/web/{}.js", module.folder), &[&bound, "xtask/web", "package-lock.json"])
        {
            say(&format!("Optimising {}, and translating it to JavaScript", module.package));
            let mut translation = script("xtask/web/engine")?;
            translation.arg(module.folder);
            translations.push(translation);
        }
    }
    let bound = DIAGRAMS.bind(&tools, "web --omit-default-module-path", "diagrams")?;
    if is_stale("target/web/diagram-worker.txt", &[&bound, "www/lexers/diagram-worker.ts"]) {
        translations.push(script("xtask/web/diagrams")?);
    }
    run_together(translations)
}

/// Builds `page.html`, `panel.html`, `panel-full.html` and `served/` in `target/web`, unless they are up to date.
pub fn page() -> Result<()> {
    node_modules(Packages::ForThePage)?;
    engines(&[FULL, INBOX, WIDGET])?;
    bundle_page()
}

fn bundle_page() -> Result<()> {
    if is_stale(
        "target/web/panel.html",
        &[
            "target/web/engine.js",
            "target/web/inbox.js",
            "target/web/widget.js",
            "target/web/diagram-worker.txt",
            "www",
            "package.json",
        ],
    ) {
        say("Bundling the page");
        run(&mut script("xtask/web/page")?)?;
    }
    Ok(())
}

/// Builds `lib/`, the files of the npm package.
pub fn package() -> Result<()> {
    node_modules(Packages::All)?;
    engines(&[FULL, INBOX, WIDGET, BASE, QUESTIONS, REVIEW])?;
    bundle_page()?;
    // Apart, as it has Leptos built for a server.
    let writer = PAGE_WRITER.bind(&compile(&[PAGE_WRITER])?, "web", "writer")?;
    if is_stale(
        "lib/panel.html",
        &[
            "target/web/panel.html",
            "target/web/base.js",
            "target/web/questions.js",
            "target/web/review.js",
            &writer,
        ],
    ) {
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
    let tools = WasmTools::rust()?.with_bindgen()?;
    say("Building the server-rendered example");
    let client =
        format!("cargo build --package askpanel-ssr-example --lib --features hydrate --target {WASM_TARGET}");
    // Without the engines' flags, as in any other app. Both halves must agree on `erase_components`.
    run(tools.dev_command(&client).env("RUSTFLAGS", ""))?;
    let compiled = format!("target/{WASM_TARGET}/debug/askpanel_ssr_example.wasm");
    run(tools.command("wasm-bindgen --target web --out-name app --out-dir target/ssr/pkg").arg(compiled))?;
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
