//! `cargo xtask`: builds and tests askpanel, and installs what that takes.

mod agents;
mod bench;
mod binary;
mod checks;
mod crates;
mod dist;
mod files;
mod frameworks;
mod node;
mod npm;
mod other_systems;
mod platform;
mod programs;
mod python;
mod shell;
mod tools;
mod web;
mod wheel;

use std::path::{Path, absolute};
use std::process::ExitCode;

use anyhow::Result;

const VERSION: &str = env!("CARGO_PKG_VERSION");

const USAGE: &str = "\
Usage: cargo xtask <TASK>

  demo [FILE] [FLAGS]  Open a panel for FILE or an example, and print the answers
  check                Check format, lints and types, and run the quick native tests
  test                 Check format, lints and types, and run every test
  agents [FLAGS]       Install five real coding agents, and drive them with a scripted model (Linux)
  frameworks [FLAGS]   Install real agent frameworks, and answer their approvals
  platforms [FLAGS]    Build for all six platforms, and test under Wine and qemu (Linux)
  screenshots          Take the manual's pictures again
  bench [ROW…]         Measure askpanel beside its peers, and print the tables
  soak [postgres] [MINUTES]
                       Keep servers under load and kill them, and see that nothing is lost
  dist [all]           Build what is shipped into dist/, for this machine or for all six platforms
  dist PART            Build just the part `shared` or `command`
  for-registry         Pack the npm package that names its platform packages, into target/for-registry/
  playground           Serve the playground, and rebuild it on each change
  ssr                  Serve examples/ssr, an app that is rendered on the server
  web                  Build the page alone, into target/web/
  package              Build the files of the npm package, into lib/";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match arguments[..] {
        ["demo", ref rest @ ..] => demo(rest),
        ["check"] => checks::quick().map(|()| 0),
        ["test"] => checks::all().map(|()| 0),
        ["agents", ref flags @ ..] => agents::test(flags).map(|()| 0),
        ["frameworks", ref flags @ ..] => frameworks::test(flags).map(|()| 0),
        ["platforms", ref flags @ ..] => other_systems::test(flags).map(|()| 0),
        ["screenshots"] => screenshots().map(|()| 0),
        ["bench", ref rows @ ..] => bench::rows(rows).map(|()| 0),
        ["soak", ref rest @ ..] => bench::soak(rest).map(|()| 0),
        ["dist"] => dist::for_this_machine().map(|()| 0),
        ["dist", "all"] => dist::all().map(|()| 0),
        ["dist", "shared"] => dist::shared().map(|()| 0),
        ["dist", "command"] => dist::command_for_this_machine().map(|()| 0),
        ["for-registry"] => npm::pack_for_registry().map(|()| 0),
        ["playground"] => web::serve_playground().map(|()| 0),
        ["ssr"] => web::serve_ssr_example().map(|()| 0),
        ["web"] => web::page().map(|()| 0),
        ["package"] => web::package().map(|()| 0),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(0)
        }
        _ => {
            eprintln!("{USAGE}");
            Ok(2)
        }
    };
    ExitCode::from(result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        1
    }))
}

fn screenshots() -> Result<()> {
    node::node_modules(node::Packages::All)?;
    web::package()?;
    binary::debug()?;
    let mut take = shell::command("npx playwright test --config tests/screenshots");
    shell::run_to_stdout(take.env("CHROMIUM", programs::chromium()?))
}

/// Returns the exit code of `askpanel ask`, which also gets the flags.
fn demo(arguments: &[&str]) -> Result<u8> {
    let (file, flags) = match arguments {
        ["-", flags @ ..] => ("-".into(), flags),
        [file, flags @ ..] if !file.starts_with('-') => (absolute(file)?, flags),
        flags => (shell::root().join("examples/release.json"), flags),
    };
    let binary = binary::debug()?;
    let status = std::process::Command::new(binary).args([Path::new("ask"), &file]).args(flags).status()?;
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(130))
}
