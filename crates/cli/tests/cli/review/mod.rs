//! `askpanel review` and the `patch` dialect, against real git.

mod command;
mod history;
mod left_out;
mod patch_dialect;
mod plans;
mod rounds;
mod scopes;

use crate::support::{Machine, Process};

fn start_review(machine: &Machine, line: &str) -> Process {
    machine.askpanel("review --no-open").args(line).spawn()
}

fn commit_all(machine: &Machine) {
    machine.git("add --all");
    machine.git("commit --quiet --message More");
}
