//! What a program is started with: its input, its environment, and `NODE_OPTIONS`.
//!
//! The expected output is what Node 24 printed when it was started in the same way.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::{Finished, finish, loopscope};

struct Program(TempDir);

impl Program {
    fn new(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("main.js"), source).unwrap();
        Self(folder)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = loopscope();
        command.current_dir(self.0.path()).args(arguments).env("SECRET", "hunter2");
        command
    }

    fn run(&self, flags: &[&str], stdin: &str) -> Finished {
        finish(self.command(&["run", "main.js"]).args(flags), stdin)
    }
}

#[test]
fn piped_input_arrives_in_poll_and_ends_a_turn_later() {
    let program = Program::new(
        "for (const type of ['data', 'end', 'close']) process.stdin.on(type, () => console.log(type));
         let turn = 0;
         (function next() { console.log(turn); if (turn++ < 3) setImmediate(next); })();",
    );
    assert_eq!(program.run(&[], "hi").stdout, "0\ndata\n1\nend\n2\nclose\n3\n");
    assert_eq!(program.run(&[], "").stdout, "0\nend\n1\nclose\n2\n3\n");
}

#[test]
fn every_way_of_reading_gets_the_input() {
    let input = "字 line\n".repeat(20_000);
    let readers = [
        "console.log(require('fs').readFileSync(0, 'utf8').length)",
        "require('fs').readFile('/dev/stdin', 'utf8', (_, text) => console.log(text.length))",
        "require('stream/consumers').text(process.stdin).then((text) => console.log(text.length))",
        "let n = 0; require('readline').createInterface({ input: process.stdin })
           .on('line', (line) => (n += line.length + 1)).on('close', () => console.log(n))",
    ];
    for reader in readers {
        assert_eq!(Program::new(reader).run(&[], &input).stdout, "140000\n", "{reader}");
    }
}

#[test]
fn a_pipe_that_stays_open_holds_up_only_a_program_that_reads_it() {
    let program = Program::new("console.log(process.stdin.isTTY)");
    let mut command = program.command(&["run", "main.js"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let _open = child.stdin.take();
    assert!(child.wait().unwrap().success());
}

#[test]
fn endless_input_is_read_as_far_as_it_is_wanted_or_to_the_limit() {
    let exit_of = |source| {
        let program = Program::new(source);
        let mut command = program.command(&["run", "main.js", "--max-memory", "20"]);
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        while pipe.write_all(&[b'y'; 1 << 16]).is_ok() {}
        child.wait().unwrap().code()
    };
    assert_eq!(exit_of("process.stdin.once('data', () => process.stdin.pause())"), Some(0));
    assert_eq!(exit_of("process.stdin.resume()"), Some(124));
}

#[test]
fn every_run_of_a_comparison_sees_the_input() {
    let program = Program::new("console.log(require('fs').readFileSync(0, 'utf8').toUpperCase())");
    let report = finish(&mut program.command(&["compare", "main.js", "--json"]), "hi").stdout;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let columns = report["columns"].as_array().unwrap();
    let printing: Vec<_> = columns.iter().filter(|column| column["exit"] == 0).collect();
    assert_eq!(printing.len(), 1, "{report}");
    assert!(printing[0]["stdout"].to_string().contains("HI"), "{report}");
}

#[test]
fn a_variable_of_the_shell_is_named_and_can_be_passed_on() {
    let program = Program::new("console.log(process.env.SECRET, process.env.UNSET)");
    let bare = program.run(&[], "");
    assert_eq!(bare.stdout, "undefined undefined\n");
    assert!(bare.stderr.contains("--env SECRET"), "{bare:?}");
    assert!(!bare.stderr.contains("hunter2") && !bare.stderr.contains("UNSET"), "{bare:?}");

    let passed = program.run(&["--env", "SECRET"], "");
    assert_eq!((&*passed.stdout, &*passed.stderr), ("hunter2 undefined\n", ""));
    assert!(program.run(&["--env", "UNSET"], "").stderr.contains("the shell has not set UNSET"));
}

#[test]
fn each_mode_of_unhandled_rejections_is_honoured() {
    let unheard = "process.on('warning', () => console.log('warning'));
        Promise.reject(new Error('lost'));
        setTimeout(() => console.log('timer'), 20);";
    let heard = format!("process.on('unhandledRejection', () => console.log('heard')); {unheard}");
    let modes = [
        ("throw", ("", 1), ("heard\ntimer\n", 0)),
        ("strict", ("", 1), ("", 1)),
        ("none", ("timer\n", 0), ("heard\ntimer\n", 0)),
        ("warn", ("warning\nwarning\ntimer\n", 0), ("heard\nwarning\nwarning\ntimer\n", 0)),
        ("warn-with-error-code", ("warning\nwarning\ntimer\n", 1), ("heard\ntimer\n", 0)),
    ];
    for (mode, if_unheard, if_heard) in modes {
        let option = format!("NODE_OPTIONS=--unhandled-rejections={mode}");
        for (source, expected) in [(unheard, if_unheard), (&heard, if_heard)] {
            let finished = Program::new(source).run(&["--env", &option], "");
            assert_eq!((&*finished.stdout, finished.exit), expected, "{mode}: {source}");
        }
    }
}

#[test]
fn any_other_node_option_is_named() {
    let finished = Program::new("").run(&["--env", "NODE_OPTIONS=--require ./secret.js"], "");
    assert!(finished.stderr.contains("--require in NODE_OPTIONS is not modelled"), "{finished:?}");
    assert!(!finished.stderr.contains("secret"), "{finished:?}");
}

#[test]
fn a_made_up_figure_comes_with_a_note() {
    let notes = |source, runtime| Program::new(source).run(&["--runtime", runtime], "").stderr;
    assert!(notes("process.memoryUsage()", "node").contains("made-up"));
    assert!(notes("document.body.offsetHeight", "browser").contains("offsetHeight is an estimate"));
    assert_eq!(
        notes("document.body.style.height = '9px'; document.body.offsetHeight", "browser"),
        ""
    );
}
