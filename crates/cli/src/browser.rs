//! Opening a link for the person.

use std::env;
use std::process::{Command, Stdio};

/// Tries in the background. The link is on stderr in any case, so a failure needs no word.
pub fn open(link: &str) {
    let launchers = match env::var_os("BROWSER").filter(|browser| !browser.is_empty()) {
        Some(browser) => {
            let mut launcher = Command::new(browser);
            launcher.arg(link);
            vec![launcher]
        }
        None if has_display() => open::commands(link),
        None => return,
    };
    std::thread::spawn(move || {
        launchers.into_iter().any(|mut launcher| {
            let status = launcher.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
            status.is_ok_and(|status| status.success())
        })
    });
}

/// Without one, a launcher may fall back to a text browser, which cannot show a panel.
fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].into_iter().any(is_set)
}
