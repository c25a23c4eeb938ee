//! Timing whole processes.

use std::ffi::OsStr;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use wait4::Wait4;

/// The median seconds of each of two tasks. They take turns, so that both see the same machine.
pub fn compare(
    rounds: usize,
    mut ours: impl FnMut() -> f64,
    mut theirs: impl FnMut() -> f64,
) -> (f64, f64) {
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..rounds).map(|_| (ours(), theirs())).unzip();
    (median(ours), median(theirs))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    let _result = work();
    started.elapsed().as_secs_f64()
}

/// Runs a program to its end, with an empty environment and its output piped.
pub fn output_of(program: impl AsRef<OsStr>, arguments: &[&str]) -> String {
    let output =
        Command::new(program).args(arguments).env_clear().stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The CPU time that a program takes in `folder`, however it exits.
pub fn cpu_seconds(program: impl AsRef<OsStr>, arguments: &[&str], folder: &str) -> f64 {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env_clear();
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let usage = command.spawn().unwrap().wait4().unwrap().rusage;
    (usage.utime + usage.stime).as_secs_f64()
}

/// From starting a program in a terminal until it has drawn `text`.
pub fn seconds_until_drawn(program: &str, arguments: &[&str], text: &str) -> f64 {
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut reader = terminal.master.try_clone_reader().unwrap();
    let mut command = CommandBuilder::new(program);
    command.env_clear();
    command.args(arguments);
    let (mut emulator, mut buffer) = (vt100::Parser::default(), [0; 1 << 14]);

    let started = Instant::now();
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let mut elapsed = 0.0;
    while !emulator.screen().contents().contains(text) {
        let count = reader.read(&mut buffer).unwrap();
        elapsed = started.elapsed().as_secs_f64();
        assert!(count > 0, "{text} was never drawn");
        emulator.process(&buffer[..count]);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    elapsed
}

/// This process's peak memory in kilobytes, where the system tells.
pub fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
}
