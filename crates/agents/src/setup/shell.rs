//! Writes a hook's command for the shell in which its agent runs it.

use super::agents::Agent;
use crate::hook::NOT_REVIEWED;

#[derive(Clone, Copy)]
pub(super) enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    /// On Windows, Claude Code runs its hooks in Git Bash, and Codex and Gemini CLI run theirs in PowerShell.
    pub(super) fn of(agent: Agent) -> Self {
        if cfg!(windows) && agent != Agent::Claude { Self::PowerShell } else { Self::Posix }
    }

    /// Returns the words that run a program.
    pub(super) fn program(self, path: &str) -> String {
        // Bash would take a backslash for an escape, and Windows takes either slash.
        let path = if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() };
        // Without quotes it runs in any shell, also in one that the person has chosen instead.
        let is_plain = path.chars().all(|c| c.is_ascii_alphanumeric() || "/:._-".contains(c));
        match self {
            _ if is_plain => path,
            Self::Posix => shlex::try_quote(&path).unwrap_or_default().into_owned(),
            // Without the `&`, PowerShell would only print the path.
            Self::PowerShell => {
                let doubled = path
                    .chars()
                    .flat_map(|c| [Some(c), POWERSHELL_QUOTES.contains(c).then_some(c)])
                    .flatten();
                format!("& '{}'", String::from_iter(doubled))
            }
        }
    }

    /// What follows Gemini CLI's hook for plans, and denies the plan if the hook is killed or missing.
    pub(super) fn deny_on_failure(self) -> String {
        match self {
            Self::Posix => format!(" || echo '{NOT_REVIEWED}'"),
            Self::PowerShell => format!("; if (-not $?) {{ '{NOT_REVIEWED}'; exit 0 }}"),
        }
    }
}

/// Any of these ends a string there.
const POWERSHELL_QUOTES: &str = "'‘’‚‛";

/// Returns the file name, without its extension, of the program that these words run in either shell.
pub(super) fn program_name(words: &str) -> Option<String> {
    let path = match words.strip_prefix("& '") {
        Some(quoted) => quoted.strip_suffix('\'')?.to_owned(),
        None => <[String; 1]>::try_from(shlex::split(words)?).ok().map(|[path]| path)?,
    };
    Some(std::path::Path::new(&path).file_stem()?.to_str()?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::{Shell, program_name};

    #[test]
    fn a_path_is_quoted_only_if_it_must_be_and_is_found_again() {
        for (shell, path, words) in [
            (Shell::PowerShell, "C:/bin/askpanel.exe", "C:/bin/askpanel.exe"),
            (Shell::PowerShell, "C:/my $tools/askpanel.exe", "& 'C:/my $tools/askpanel.exe'"),
            (Shell::PowerShell, "C:/it's ‘so’/askpanel.exe", "& 'C:/it''s ‘‘so’’/askpanel.exe'"),
            (Shell::Posix, "/Application Support/askpanel", "'/Application Support/askpanel'"),
        ] {
            assert_eq!(shell.program(path), words);
            assert_eq!(program_name(words).as_deref(), Some("askpanel"));
        }
        assert_eq!(program_name("wrapper askpanel"), None);
    }
}
