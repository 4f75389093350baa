//! Running programs from the workspace's root.

use std::ffi::OsStr;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io, thread};

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

pub fn say(step: &str) {
    eprintln!("==> {step}");
}

/// A command from a line of plain words. Add paths with `arg`.
pub fn command(line: &str) -> Command {
    command_with(&[], line)
}

/// The same, with `folders` first on PATH.
pub fn command_with(folders: &[PathBuf], line: &str) -> Command {
    let mut words = line.split_whitespace();
    let program = words.next().unwrap_or_default();
    let path: Vec<PathBuf> = folders.iter().cloned().chain(system_path()).collect();
    let mut command = Command::new(find_in(&path, program).unwrap_or_else(|| program.into()));
    command.args(words).current_dir(root()).stdin(Stdio::null());
    if let Ok(path) = env::join_paths(path) {
        command.env("PATH", path);
    }
    // Cargo set these for xtask. Build scripts that watch them would rerun in turn with plain cargo.
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO_PKG_")
            || name.to_string_lossy().starts_with("CARGO_MANIFEST_")
        {
            command.env_remove(name);
        }
    }
    command
}

/// Runs to the end. Its output goes to stderr, as stdout is for a demo's answers.
pub fn run(command: &mut Command) -> Result<()> {
    run_to_stdout(command.stdout(io::stderr()))
}

/// Runs several side by side, each to its end.
pub fn run_together(commands: Vec<Command>) -> Result<()> {
    thread::scope(|scope| {
        let running =
            Vec::from_iter(commands.into_iter().map(|mut command| scope.spawn(move || run(&mut command))));
        running.into_iter().try_for_each(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

pub fn side_by_side(
    one: impl FnOnce() -> Result<()> + Send,
    other: impl FnOnce() -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let one = scope.spawn(one);
        let other = other();
        one.join().unwrap_or_else(|panic| resume_unwind(panic)).and(other)
    })
}

pub fn run_to_stdout(command: &mut Command) -> Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
    let status = command.status().with_context(|| format!("could not start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn find(program: &str) -> Option<PathBuf> {
    find_in(&system_path(), program)
}

pub fn find_in(folders: &[PathBuf], program: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    let candidates = folders
        .iter()
        .flat_map(|folder| endings.iter().map(move |ending| folder.join(format!("{program}{ending}"))));
    candidates.into_iter().find(|path| path.is_file())
}

fn system_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}
