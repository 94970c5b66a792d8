//! A process together with all that it starts, so that none of them outlives the bot.

use std::io;
use std::process::{Child, Command};

/// Dropping it kills every process in it.
pub(super) struct Group {
    pub(super) leader: Child,
    /// Kills the group when our end of its input closes, which covers our own `kill -9`. As a
    /// member it also keeps the group's number from being reused.
    guard: Option<Child>,
}

impl Group {
    #[cfg(unix)]
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let leader = command.process_group(0).spawn()?;
        let guard = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM USR1 USR2; read -r line; kill -s KILL 0"])
            .process_group(leader.id().cast_signed())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Ok(Self { leader, guard: guard.ok() })
    }

    /// Without process groups, only the bot's own process can be ended.
    #[cfg(not(unix))]
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { leader: command.spawn()?, guard: None })
    }

    pub(super) fn kill(&mut self) {
        #[cfg(unix)]
        if self.guard.is_some() || matches!(self.leader.try_wait(), Ok(None)) {
            let group = nix::unistd::Pid::from_raw(self.leader.id().cast_signed());
            let _ = nix::sys::signal::killpg(group, nix::sys::signal::Signal::SIGKILL);
        }
        for child in self.guard.take().iter_mut().chain([&mut self.leader]) {
            // Either fails only for a process that is already gone.
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}
