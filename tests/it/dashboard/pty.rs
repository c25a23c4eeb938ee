//! The real binary in a pseudo-terminal, read through a terminal emulator.

use std::fs;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;
use vt100::{Color, MouseProtocolMode};

const PATIENCE: Duration = Duration::from_secs(60);
const SNIPPET: &str = "setTimeout(() => console.log('la' + 'ter'));\nconsole.log('fir' + 'st');\n";

struct Session {
    folder: TempDir,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Session {
    /// Runs a shell command in a folder that holds `a.js`. In it, `loopscope` is the binary.
    fn start(command: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.js"), SNIPPET).unwrap();
        let size = PtySize { rows: 24, cols: 80, ..PtySize::default() };
        let pty = native_pty_system().openpty(size).unwrap();
        let mut shell = CommandBuilder::new("/bin/sh");
        shell.args(["-c", &command.replace("loopscope", "\"$0\" --lang en")]);
        shell.arg(env!("CARGO_BIN_EXE_loopscope"));
        shell.cwd(folder.path());
        shell.env_clear();
        shell.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        for name in ["HOME", "TMPDIR"] {
            shell.env(name, folder.path());
        }
        let child = pty.slave.spawn_command(shell).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let (keyboard, emulator) = (
            pty.master.take_writer().unwrap(),
            vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        );
        Self { folder, child, master: pty.master, keyboard, output, emulator }
    }

    #[track_caller]
    fn until(&mut self, is_reached: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_reached(self.emulator.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => panic!("the screen stayed at:\n{}", self.emulator.screen().contents()),
            }
        }
        self
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(text))
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(
            std::process::Command::new("/bin/sh").args(["-c", &kill]).status().unwrap().success()
        );
        self
    }

    /// Waits for the end, and makes sure that the terminal is as it was found.
    #[track_caller]
    fn exit_code(&mut self) -> u32 {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.emulator.process(&bytes);
        }
        assert!(is_restored(self.emulator.screen()));
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
        self.child.wait().unwrap().exit_code()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            _ = self.child.kill();
        }
    }
}

fn is_restored(screen: &vt100::Screen) -> bool {
    let modes = [screen.alternate_screen(), screen.hide_cursor(), screen.bracketed_paste()];
    modes == [false; 3] && screen.mouse_protocol_mode() == MouseProtocolMode::None
}

fn cells(screen: &vt100::Screen) -> impl Iterator<Item = &vt100::Cell> {
    (0..24).flat_map(move |row| (0..80).filter_map(move |column| screen.cell(row, column)))
}

#[test]
fn steps_to_the_end_and_back_and_restores_the_terminal() {
    let mut session = Session::start("exec loopscope a.js");
    session.expect("step 1/").press("\x1b[C").expect("step 2/");
    session.press("G").expect("later").press("g").expect("nothing yet").press("q");
    assert_eq!(session.exit_code(), 0);
}

#[test]
fn no_key_is_lost_in_a_burst_or_a_resize() {
    let mut session = Session::start("exec loopscope a.js");
    // Each 7 has to meet its own Backspace.
    let burst = format!(":2{}{}\r", "7".repeat(1000), "\x7f".repeat(1000));
    session.expect("step 1/").press(&burst).expect("step 2/");
    for (step, rows) in (3..7).zip([23, 24].into_iter().cycle()) {
        session.master.resize(PtySize { rows, cols: 80, ..PtySize::default() }).unwrap();
        session.press(&format!(":{step}\r")).expect(&format!("step {step}/"));
    }
    assert_eq!(session.press(&("B".repeat(1100) + "\x03")).exit_code(), 130);
}

#[test]
fn the_keys_that_write_files_are_safe_on_a_text_that_never_ran() {
    let mut session = Session::start("EDITOR='cp a.js' exec loopscope");
    session.expect("Samples").press("\x1b[200~foo(\x1b[201~").expect("SyntaxError");
    session.press("Umranote\rre").expect("'la' + 'ter'").press("q");
    assert_eq!(session.exit_code(), 0);
}

#[test]
fn space_plays_to_the_end_at_the_chosen_speed() {
    let mut session = Session::start("exec loopscope a.js");
    session.expect("step 1/").press("+++").expect("Steps a second: 16");
    session.press(" ").expect("▶ 16/s").expect("exits with code");
    session.until(|screen| !screen.contents().contains("▶ 16/s"));
}

#[test]
fn the_quiz_asks_explains_a_mistake_and_leaves_the_score() {
    let mut session = Session::start("exec loopscope quiz a.js");
    session.expect("What prints first?").expect("a later").press("a");
    session.expect("Not quite: \"first\" comes before \"later\"").expect("score 0/1");
    assert_eq!(session.press("q").exit_code(), 0);
    assert!(session.emulator.screen().contents().contains("Score: 0/1"));
}

#[test]
fn piped_input_still_takes_keys() {
    let mut session = Session::start("cat a.js | loopscope");
    assert_eq!(session.expect("step 1/").press("G").expect("later").press("q").exit_code(), 0);
}

#[test]
fn the_picker_opens_a_sample_or_a_paste() {
    let mut session = Session::start("exec loopscope");
    session.expect("Samples").press("six-phases\r").expect("node-six-phases.js · Node");
    session.press("\x1b[200~```js\rconsole.log(6 * 7)\r```\x1b[201~G").expect("≡ 42");
}

#[test]
fn a_syntax_error_at_launch_is_left_on_the_screen() {
    let mut session = Session::start("echo 'let = = 1' > b.js; exec loopscope b.js");
    assert_eq!(session.exit_code(), 1);
    session.expect("b.js:1");
}

#[test]
fn no_way_out_loses_a_recording() {
    type Leave = fn(&mut Session) -> &mut Session;
    let ways: [(Leave, u32); 4] = [
        (|session| session.press("q"), 0),
        (|session| session.press("\x03"), 130),
        (|session| session.signal("TERM"), 143),
        (|session| session.signal("HUP"), 129),
    ];
    for (leave, code) in ways {
        let mut session = Session::start("exec loopscope a.js --record out.md");
        session.expect("step 1/").press("sa看这里\rG").expect("later");
        assert_eq!(leave(&mut session).exit_code(), code);
        let recording = session.read("out.md");
        assert!(recording.contains("看这里") && recording.contains("later"), "{recording}");
    }
}

#[test]
fn r_never_overwrites_a_file() {
    let mut session = Session::start("echo mine > a-session.txt; exec loopscope a.js");
    session.expect("step 1/").press("r").expect("● rec").press("or").expect("Recorded 2 steps");
    assert_eq!(session.read("a-session.txt"), "mine\n");
    assert!(session.read("a-session-2.txt").contains("first"));
}

#[test]
fn a_failed_write_is_shown_and_the_recording_kept_elsewhere() {
    let mut session = Session::start("mkdir out; exec loopscope a.js --record out/a.txt");
    session.expect("step 1/");
    fs::rename(session.folder.path().join("out"), session.folder.path().join("moved")).unwrap();
    session.press("anote\r").expect("not saved").press("q");
    assert_eq!(session.exit_code(), 2);
    session.expect("Recorded 1 step in");
}

#[test]
fn saving_reloads_and_a_syntax_error_keeps_the_last_good_run() {
    let mut session = Session::start("exec loopscope a.js");
    session.expect("step 1/").press("G").expect("later");
    session.write("a.js", "console.log('se' + 'cond');");
    session.expect("second");
    session.write("a.js", "console.log('third';");
    session.expect("SyntaxError").expect("second");
    session.write("a.js", "console.log('four' + 'th');;");
    session.expect("fourth").until(|screen| !screen.contents().contains("SyntaxError"));
}

#[test]
fn a_sample_is_edited_as_a_copy() {
    let mut session = Session::start("EDITOR='cp a.js' exec loopscope call-stack");
    session.expect("step 1/").press("e").expect("'la' + 'ter'").press("q");
    assert_eq!(session.exit_code(), 0);
    session.expect("The copy that you edited");
}

#[test]
fn no_color_leaves_reverse_video_but_no_colour() {
    let is_coloured =
        |cell: &vt100::Cell| (cell.fgcolor(), cell.bgcolor()) != (Color::Default, Color::Default);
    for (setting, coloured) in [("NO_COLOR=1", false), ("NO_COLOR=", true)] {
        let mut session = Session::start(&format!("{setting} exec loopscope a.js"));
        session.expect("step 1/").press("o").expect("first");
        let screen = session.emulator.screen();
        assert_eq!(cells(screen).any(is_coloured), coloured);
        assert!(cells(screen).any(|cell| cell.inverse() && cell.bold()));
    }
}

#[test]
fn the_config_file_sets_defaults() {
    let config =
        "mkdir -p .config/loop\\scope; echo 'ascii = true' > .config/loop\\scope/config.toml";
    Session::start(&format!("{config}; exec loopscope a.js")).expect("+ Source ---");
}

#[test]
fn the_view_comes_from_the_flag_before_the_config_file() {
    let config = "mkdir -p .config/loop\\scope; \
        printf 'view = \"waterfall\"\\nmotion = false' > .config/loop\\scope/config.toml";
    Session::start(&format!("{config}; exec loopscope a.js")).expect("Waterfall");
    Session::start(&format!("{config}; exec loopscope a.js --view detail")).expect("Queues");
    Session::start("exec loopscope a.js --all-jobs --no-motion")
        .expect("Runs next")
        .expect("all jobs");
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_resumed() {
    let mut session = Session::start("exec loopscope a.js");
    session.expect("step 1/").press("\x1a").until(is_restored);
    // It may not have stopped yet, and then the signal would be lost.
    while session
        .signal("CONT")
        .output
        .recv_timeout(Duration::from_millis(50))
        .map(|bytes| session.emulator.process(&bytes))
        .is_err()
    {}
    assert_eq!(session.expect("step 1/").press("s").expect("step 2/").press("q").exit_code(), 0);
}

#[test]
fn an_endless_loop_shows_progress_and_esc_keeps_what_there_is() {
    let mut session = Session::start(
        "echo 'console.log(6 * 7); for (let i = 0; ; i++);' > b.js; exec loopscope b.js",
    );
    session.expect("Simulating").expect("console.log").press("\x1b").expect("step 1/");
    assert_eq!(session.press("G").expect("≡ 42").press("\x03").exit_code(), 130);
}

#[test]
fn the_quizs_progress_survives_a_restart_and_a_kill() {
    let mut first = Session::start("exec loopscope quiz --group 1");
    first.expect("Node 24 · 1/3").press("a").expect("score 0/1");
    assert_eq!(first.press("q").exit_code(), 0);
    let home = first.folder.path().display();
    let again = |command| Session::start(&format!("HOME={home} exec loopscope {command}"));

    let mut second = again("quiz --group 1");
    second.expect("'var', i").press("s").expect("'300 ms'").press("b\rc\ra").expect("score 3/3");
    second.signal("KILL").child.wait().unwrap();

    again("").expect("The call stack ✗").expect("Which timer goes first ✓");
    again("quiz --mistakes").expect("function greet");
    let mut third = again("quiz --group 1 --report result.txt");
    assert_eq!(third.expect("'var', i").press("q").exit_code(), 0);
    assert!(third.read("result.txt").contains("Score: 3/4"));
}

#[test]
fn a_replays_note_is_changed_into_a_new_file() {
    let record = "loopscope record a.js --keys 'aold<Enter>G' -o t.json";
    let mut session = Session::start(&format!("{record}; loopscope replay t.json"));
    session.expect("old").press("aer\r").expect("t-2.json").press("q");
    assert_eq!(session.exit_code(), 0);
    assert!(
        session.read("t.json").contains("[\"old\"]")
            && session.read("t-2.json").contains("[\"older\"]")
    );
}
