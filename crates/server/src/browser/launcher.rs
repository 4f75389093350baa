//! Opens a link in the person's browser.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use askpanel_system::output;
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::store::{INBOX_LOCK, ProcessLocks};

/// A launcher that is still running after this long is assumed to be the browser itself.
const LAUNCH_TIMEOUT: Duration = Duration::from_secs(3);

pub fn report_not_opened(reason: &str) {
    output::message(&format!(
        "No browser opened: {reason}. Open the link yourself; from another machine, forward its port."
    ));
}

/// Returns whether a round can be shown, in a browser or in a running inbox.
pub fn can_show_round(locks: &ProcessLocks) -> bool {
    can_open_tab() || locks.is_held(INBOX_LOCK)
}

pub fn can_open_tab() -> bool {
    browser().is_some() || has_display()
}

fn launchers(link: &str) -> Result<Vec<Command>, String> {
    match browser() {
        Some(list) => Ok(env::split_paths(&list).filter_map(|entry| launcher(entry, link)).collect()),
        None if has_display() => Ok(open::commands(link)),
        None => Err("there is no display, and BROWSER is not set".to_owned()),
    }
}

/// Returns the program that would open a link, without running it. The error says why there is none.
pub fn find_launcher() -> Result<PathBuf, String> {
    let names = Vec::from_iter(
        launchers("http://127.0.0.1/")?.iter().map(|launcher| launcher.get_program().display().to_string()),
    );
    let found = names.iter().find_map(|name| which::which(name).ok());
    found.ok_or_else(|| format!("none of these programs is installed: {}", names.join(", ")))
}

/// Tries each launcher until one succeeds. The error says why none did.
pub async fn open(link: &str) -> Result<(), String> {
    let launchers = launchers(link)?;
    let (report, outcome) = oneshot::channel();
    // This is a plain thread, because the runtime would wait for a task, and a browser may run for days.
    std::thread::spawn(move || {
        let failures: Option<Vec<String>> =
            launchers.into_iter().map(|launcher| run(launcher).err()).collect();
        report.send(failures.map_or(Ok(()), |reasons| Err(reasons.join(", and "))))
    });
    timeout(LAUNCH_TIMEOUT, outcome).await.ok().and_then(Result::ok).unwrap_or(Ok(()))
}

fn browser() -> Option<OsString> {
    env::var_os("BROWSER").filter(|list| !list.is_empty())
}

/// Builds the command for one entry of `BROWSER`: a program's path, or a command line in which `%s` stands
/// for the link. No shell runs it.
fn launcher(entry: PathBuf, link: &str) -> Option<Command> {
    // On Windows a backslash escapes nothing.
    let split = |line: &str| shlex::split(&line.replace('\\', if cfg!(windows) { r"\\" } else { r"\" }));
    let words = entry.to_str().filter(|_| !entry.is_file()).and_then(split);
    let (program, words) = match &words {
        Some(words) => (PathBuf::from(words.first()?), &words[1..]),
        None => (entry, &[][..]),
    };
    let mut launcher = Command::new(program);
    launcher.args(words.iter().map(|word| word.replace("%s", link)));
    launcher.args(Some(link).filter(|_| !words.iter().any(|word| word.contains("%s"))));
    Some(launcher)
}

fn run(mut launcher: Command) -> Result<(), String> {
    let name = launcher.get_program().display().to_string();
    match launcher.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{name} failed ({status})")),
        Err(error) => Err(format!("{name} did not start ({})", error.kind())),
    }
}

/// Without a display, a launcher may fall back to a text browser, which cannot show a panel.
fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].into_iter().any(is_set)
}
