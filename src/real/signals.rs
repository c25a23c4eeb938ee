//! While the command runs, Ctrl-C and the like are for it. loopscope stays, to show what happened.

use std::io;
use std::process::{Child, Command, ExitStatus};

use super::reader::Status;

pub use system::{Signals, is_alive, kill_group, set_apart};

#[cfg(unix)]
mod system {
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    use rustix::process::{Pid, Signal, kill_process, kill_process_group, test_kill_process};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithOrigin;
    use signal_hook::low_level::signal_name;

    use super::*;

    pub struct Signals(SignalsInfo<WithOrigin>);

    impl Signals {
        pub fn catch() -> io::Result<Self> {
            SignalsInfo::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT]).map(Self)
        }

        /// Returns whether any has come. The terminal sends its own to the command as well, unless
        /// that is set apart.
        pub fn pass_on(&mut self, child: Option<&Child>, is_apart: bool) -> bool {
            let mut has_come = false;
            for origin in self.0.pending() {
                has_come = true;
                let Some((signal, child)) = Signal::from_named_raw(origin.signal).zip(child) else {
                    continue;
                };
                // It may have ended just now.
                if is_apart {
                    let _ = kill_process_group(Pid::from_child(child), signal);
                } else if origin.process.is_some() {
                    let _ = kill_process(Pid::from_child(child), signal);
                }
            }
            has_come
        }
    }

    pub fn is_alive(pid: u32) -> bool {
        let pid = i32::try_from(pid).ok().and_then(Pid::from_raw);
        pid.is_some_and(|pid| test_kill_process(pid).is_ok())
    }

    /// Gives the command a process group of its own, so that all of it can be stopped.
    pub fn set_apart(command: &mut Command) {
        command.process_group(0);
    }

    pub fn kill_group(child: &mut Child) -> io::Result<()> {
        Ok(kill_process_group(Pid::from_child(child), Signal::KILL)?)
    }

    impl From<ExitStatus> for Status {
        fn from(status: ExitStatus) -> Self {
            let as_in_a_shell = 128 + status.signal().unwrap_or(0);
            let signal = status.signal().and_then(signal_name).map(str::to_owned);
            Self { code: status.code().unwrap_or(as_in_a_shell), signal }
        }
    }
}

#[cfg(windows)]
mod system {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use windows_sys::Win32::Foundation::{CloseHandle, WAIT_TIMEOUT};
    use windows_sys::Win32::System::Threading::{
        OpenProcess, PROCESS_SYNCHRONIZE, WaitForSingleObject,
    };

    use super::*;

    pub struct Signals(Arc<AtomicBool>);

    impl Signals {
        pub fn catch() -> io::Result<Self> {
            let has_come = Arc::default();
            signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&has_come))?;
            Ok(Self(has_come))
        }

        /// Returns whether Ctrl-C has come. The console sends it to the command as well.
        pub fn pass_on(&mut self, _child: Option<&Child>, _is_apart: bool) -> bool {
            self.0.swap(false, Relaxed)
        }
    }

    #[expect(unsafe_code)]
    pub fn is_alive(pid: u32) -> bool {
        // SAFETY: the handle is checked, and closed once.
        unsafe {
            let process = OpenProcess(PROCESS_SYNCHRONIZE, 0, pid);
            if process.is_null() {
                return false;
            }
            let is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
            CloseHandle(process);
            is_running
        }
    }

    pub fn set_apart(_command: &mut Command) {}

    /// Under `npm`, the child itself is only a shell.
    pub fn kill_group(child: &mut Child) -> io::Result<()> {
        Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output()?;
        child.kill()
    }

    impl From<ExitStatus> for Status {
        fn from(status: ExitStatus) -> Self {
            Self { code: status.code().unwrap_or(1), signal: None }
        }
    }
}
