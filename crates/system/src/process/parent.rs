//! The program that started this one, such as the agent of a hook.

#[cfg(unix)]
pub(super) use self::unix::Parent;
#[cfg(windows)]
pub(super) use self::windows::Parent;

#[cfg(unix)]
mod unix {
    use std::os::unix::process::parent_id;

    pub struct Parent(u32);

    impl Parent {
        pub fn find() -> Self {
            Self(parent_id())
        }

        /// Another process then adopts this one.
        pub fn has_exited(&self) -> bool {
            parent_id() != self.0
        }
    }
}

#[cfg(windows)]
mod windows {
    use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

    const SHELLS: [&str; 5] = ["bash.exe", "sh.exe", "cmd.exe", "powershell.exe", "pwsh.exe"];
    const MOST_ANCESTORS: usize = 8;

    /// This process, the shells that run it, and the program that started those. A shell on Windows cannot make way for
    /// its command, and outlives its own parent. Each has its start time, as Windows gives an id to a new process again.
    pub struct Parent(Vec<(Pid, u64)>);

    fn snapshot(processes: ProcessesToUpdate) -> System {
        let mut system = System::new();
        system.refresh_processes_specifics(processes, true, ProcessRefreshKind::nothing());
        system
    }

    impl Parent {
        pub fn find() -> Self {
            let (system, own) = (snapshot(ProcessesToUpdate::All), Pid::from_u32(std::process::id()));
            let parent_of = |child: &&Process| {
                let is_shell = SHELLS.iter().any(|shell| child.name().eq_ignore_ascii_case(shell));
                let parent = system.process(child.parent().filter(|_| child.pid() == own || is_shell)?)?;
                (parent.start_time() <= child.start_time()).then_some(parent)
            };
            let line = std::iter::successors(system.process(own), parent_of).take(MOST_ANCESTORS);
            Self(line.map(|process| (process.pid(), process.start_time())).collect())
        }

        pub fn has_exited(&self) -> bool {
            let system = snapshot(ProcessesToUpdate::Some(&Vec::from_iter(self.0.iter().map(|(id, _)| *id))));
            let is_running = |(id, start): &(Pid, u64)| {
                system.process(*id).is_some_and(|found| found.start_time() == *start)
            };
            // A snapshot that has failed lacks this process too, and tells nothing.
            self.0.first().is_some_and(is_running) && !self.0.iter().all(is_running)
        }
    }
}
