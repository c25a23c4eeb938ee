//! The dashboard on a real terminal: draw, wait, update, and leave nothing unsaved or unrestored.

use std::env;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::app::{App, Document, Request};
use super::look::Display;
use super::task::Waker;
use super::terminal::{Input, Terminal};
use super::theme::Theme;
use crate::experiments::Run;
use crate::explain::printable;
use crate::lang::Lang;
use crate::options::{Model, Options};
use crate::session::{Settings, Visit};
use crate::snippet::Raw;
use crate::snippet::course::Exercise;
use crate::{real, tr};

/// What the dashboard starts with.
pub struct Launch {
    /// Without one, it starts at the list.
    pub raw: Option<Raw>,
    /// What the list offers, if not the samples.
    pub course: Vec<Exercise>,
    pub block: Option<usize>,
    pub options: Options,
    /// Where to record from the start.
    pub record: Option<PathBuf>,
    pub settings: Settings,
}

pub fn open(launch: Launch, display: &Display, lang: Lang) -> Result<ExitCode> {
    let Launch { raw, course, block, options, record, settings } = launch;
    run(display, lang, |app| {
        app.recorder.settings = settings;
        if let Some(path) = record {
            app.recorder.start_into(path);
        }
        app.desk.course = course;
        app.desk.launch_options = options.clone();
        let Some(raw) = raw else { return app.list_samples() };
        // These were meant for the file, not for what may be pasted later.
        app.desk.launch_options.model = Model::default();
        app.desk.must_run = true;
        app.open(Document::new(raw, block, options));
    })
}

/// Shows a finished run as it is, and follows its visits.
pub fn replay(
    finished: Run,
    visits: Vec<Visit>,
    display: &Display,
    lang: Lang,
) -> Result<ExitCode> {
    run(display, lang, |app| {
        app.open(Document::recorded(finished));
        app.follow(visits);
    })
}

fn run(display: &Display, lang: Lang, start: impl FnOnce(&mut App)) -> Result<ExitCode> {
    let waker = Waker::default();
    let mut app = App::new(Theme::blank().into(), lang, waker.clone());
    // The simulation is under way while the theme is read and the terminal is set up.
    start(&mut app);
    app.set_look(display.look(lang)?);
    let ended = panic::catch_unwind(AssertUnwindSafe(|| {
        let no_keys = || tr!(lang, "cannot take keys from the terminal", "无法从终端读取按键");
        let mut terminal = Terminal::open(app.look.mouse).with_context(no_keys)?;
        terminal.wake_on(&waker);
        serve(&mut app, &mut terminal)
    }));
    let was_saved = app.finish_recording();
    say_farewell(&app);
    let code = ended.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
    // The process is about to end, and freeing a long trace takes time.
    std::mem::forget(app);
    Ok(ExitCode::from(if was_saved { code } else { 2 }))
}

fn serve(app: &mut App, terminal: &mut Terminal) -> Result<u8> {
    // The source is shown at once, in place of a blank screen, while the run is simulated.
    app.colour_if_short();
    terminal.draw(|buffer| app.draw(buffer))?;
    let mut is_stale = true;
    loop {
        is_stale |= app.linger();
        match app.request.take() {
            Some(Request::Quit) => return Ok(0),
            Some(Request::Fail(error)) => return Err(error),
            Some(Request::Edit(path)) => app.edited(terminal.lend(|| edit(&path, app.lang))?),
            None => {}
        }
        if is_stale {
            terminal.capture_mouse(app.look.mouse)?;
            terminal.draw(|buffer| app.draw(buffer))?;
        }
        app.look_closer();
        is_stale = match terminal.next(app.patience())? {
            Input::Event(event) => {
                app.handle(event);
                true
            }
            Input::Redraw => true,
            Input::Tick => false,
            Input::Quit(code) => return Ok(code),
        };
        is_stale |= app.tick();
    }
}

fn edit(path: &Path, lang: Lang) -> Result<()> {
    let chosen = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| env::var(name).ok());
    let editor = chosen.into_iter().find(|editor| !editor.trim().is_empty());
    let editor = editor.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.into());
    let failed = || {
        tr!(
            lang,
            "cannot start the editor `{editor}`; set VISUAL or EDITOR",
            "无法启动编辑器 `{editor}`，请设置 VISUAL 或 EDITOR"
        )
    };
    let words = if Path::new(&editor).is_file() {
        Ok(vec![editor.clone()])
    } else if cfg!(windows) {
        // There a backslash separates folders, and escapes nothing.
        shell_words::split(&editor.replace('\\', "\\\\"))
    } else {
        shell_words::split(&editor)
    };
    let words = words.with_context(failed)?;
    let (program, arguments) = words.split_first().with_context(failed)?;
    let mut command = real::command(program);
    command.args(arguments).arg(dunce::simplified(path));
    // The snippet may have been piped in, and then our stdin is not the terminal.
    #[cfg(unix)]
    if !io::IsTerminal::is_terminal(&io::stdin()) {
        command.stdin(std::fs::File::open("/dev/tty").with_context(failed)?);
    }
    let status = command.status().with_context(failed)?;
    ensure!(
        status.success(),
        tr!(lang, "`{editor}` ended with {status}", "`{editor}` 异常结束：{status}")
    );
    Ok(())
}

fn say_farewell(app: &App) {
    let copies = app.desk.copies.iter().map(|copy| {
        let copy = dunce::simplified(copy).display();
        tr!(app.lang, "The copy that you edited is {copy}", "你编辑的副本在 {copy}")
    });
    for words in app.recorder.farewells.iter().cloned().chain(copies) {
        // The terminal may have been closed.
        _ = writeln!(io::stderr(), "{}", printable(words.trim_end()));
    }
}
