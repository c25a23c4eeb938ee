//! The real terminal: taken over, read from, and always given back.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{iter, panic, thread};

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, KeyCode, KeyModifiers, MouseEventKind,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue, style};
use ratatui::buffer::Buffer;

use super::painter::Painter;
use super::task::Waker;
use super::typed_paste;

/// How often an idle program makes sure that its terminal is still there.
const HANG_UP_CHECK: Duration = Duration::from_secs(2);

/// Whether the terminal is in our modes. The panic hook and the signal thread need to know.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// What [`Terminal::next`] waited for.
#[derive(Debug)]
pub enum Input {
    /// A key press, a paste, a click or a turn of the wheel.
    Event(Event),
    /// The screen has been wiped, and perhaps resized.
    Redraw,
    /// Time has passed, or background work is done.
    Tick,
    /// Ctrl-C, a signal or a closed terminal, with the exit code that is customary for it.
    Quit(u8),
}

/// Raw mode and the alternate screen, until it is dropped.
pub struct Terminal {
    painter: Painter<Stdout>,
    mouse: bool,
    messages: Receiver<Message>,
    sender: Sender<Message>,
    /// The reader takes one event for each request, so it never steals a key from an editor.
    /// Like the thread that forwards signals, it is started after the first frame.
    requests: Option<Sender<()>>,
    #[cfg(unix)]
    signals: Option<signal_hook::iterator::Signals>,
    is_reading: bool,
}

enum Message {
    Read(io::Result<Event>),
    Wake,
    #[cfg(unix)]
    Signal(i32),
}

impl Terminal {
    pub fn open(mouse: bool) -> io::Result<Self> {
        let (sender, messages) = mpsc::channel();
        #[cfg(unix)]
        let signals = Some(signals::catch()?);
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        // NO_COLOR is honoured by the theme. Left to crossterm, it would also wipe bold and reverse.
        style::force_color_output(true);
        let painter = Painter::new(io::stdout(), (0, 0));
        let mut terminal = Self {
            painter,
            mouse,
            messages,
            sender,
            requests: None,
            #[cfg(unix)]
            signals,
            is_reading: false,
        };
        terminal.take()?;
        Ok(terminal)
    }

    /// Draws a frame on an empty buffer, and sends what differs from the last one.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.painter.draw(draw)
    }

    /// Sleeps until something happens, or `timeout` has passed. Resizing, Ctrl-L and Ctrl-Z are
    /// dealt with here.
    pub fn next(&mut self, timeout: Option<Duration>) -> io::Result<Input> {
        #[cfg(unix)]
        if let Some(signals) = self.signals.take() {
            signals::forward(signals, self.sender.clone());
        }
        let requests = self.requests.get_or_insert_with(|| spawn_reader(self.sender.clone()));
        if !self.is_reading {
            self.is_reading = requests.send(()).is_ok();
        }
        match self.messages.recv_timeout(timeout.unwrap_or(HANG_UP_CHECK).min(HANG_UP_CHECK)) {
            Ok(Message::Read(event)) => {
                self.is_reading = false;
                self.interpret(event?)
            }
            #[cfg(unix)]
            Ok(Message::Signal(signal)) => self.signalled(signal),
            Err(_) if !io::stdout().is_terminal() => Ok(Input::Quit(129)),
            Ok(Message::Wake) | Err(_) => Ok(Input::Tick),
        }
    }

    /// Lets background work interrupt [`Self::next`].
    pub fn wake_on(&self, waker: &Waker) {
        let sender = self.sender.clone();
        waker.connect(move || _ = sender.send(Message::Wake));
    }

    /// Gives the terminal back for as long as `work` takes.
    pub fn lend<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        give_back();
        let result = work();
        self.take()?;
        Ok(result)
    }

    pub fn capture_mouse(&mut self, capture: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, capture), capture) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    fn take(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        queue!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        // The old Windows console has no bracketed paste, and works without it.
        _ = queue!(io::stdout(), EnableBracketedPaste);
        if self.mouse {
            queue!(io::stdout(), EnableMouseCapture)?;
        }
        self.start_afresh()
    }

    fn start_afresh(&mut self) -> io::Result<()> {
        self.painter = Painter::new(io::stdout(), terminal::size()?);
        execute!(io::stdout(), Clear(ClearType::All))
    }

    fn interpret(&mut self, event: Event) -> io::Result<Input> {
        let control = event.as_key_event().filter(|key| key.modifiers == KeyModifiers::CONTROL);
        match (control.map(|key| key.code), event) {
            (Some(KeyCode::Char('c')), _) => return Ok(Input::Quit(130)),
            #[cfg(unix)]
            (Some(KeyCode::Char('z')), _) => self.lend(signals::stop)??,
            (Some(KeyCode::Char('l')), _) | (_, Event::Resize(..)) => self.start_afresh()?,
            (_, event) => return Ok(Input::Event(event)),
        }
        Ok(Input::Redraw)
    }

    #[cfg(unix)]
    fn signalled(&mut self, signal: i32) -> io::Result<Input> {
        if signal != signal_hook::consts::SIGTSTP {
            return Ok(Input::Quit(128 + signal as u8));
        }
        self.lend(signals::stop)??;
        Ok(Input::Redraw)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// Undoes every mode. Errors are ignored: they mean that the terminal has gone.
fn give_back() {
    if !TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    let mut out = io::stdout();
    _ = execute!(out, DisableBracketedPaste);
    _ = execute!(out, DisableMouseCapture);
    _ = execute!(out, style::ResetColor, LeaveAlternateScreen, cursor::Show);
    _ = out.flush();
    _ = terminal::disable_raw_mode();
}

/// Reads on a thread of its own, since crossterm's `read` never returns from a closed terminal.
fn spawn_reader(sender: Sender<Message>) -> Sender<()> {
    let (requests, requested) = mpsc::channel();
    thread::spawn(move || {
        let mut unread = VecDeque::new();
        for () in requested {
            _ = sender.send(Message::Read(next_event(&mut unread)));
        }
    });
    requests
}

fn next_event(unread: &mut VecDeque<Event>) -> io::Result<Event> {
    loop {
        if let Some(event) = unread.pop_front() {
            return Ok(event);
        }
        match event::read()? {
            event if is_noise(&event) => {}
            event if cfg!(windows) => unread.extend(typed_paste::gather(event, event_within)),
            event => return Ok(event),
        }
    }
}

fn event_within(patience: Duration) -> Option<Event> {
    let next = || event::poll(patience).ok()?.then(event::read)?.ok();
    iter::from_fn(next).find(|event| !is_noise(event))
}

fn is_noise(event: &Event) -> bool {
    let mouse = event.as_mouse_event().map(|mouse| mouse.kind);
    event.is_key_release() || matches!(mouse, Some(MouseEventKind::Moved | MouseEventKind::Up(_)))
}

#[cfg(unix)]
mod signals {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::{Message, Ordering, Sender, TAKEN, io, thread};

    /// From now on signals wait to be forwarded.
    pub fn catch() -> io::Result<Signals> {
        Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])
    }

    pub fn forward(mut signals: Signals, sender: Sender<Message>) {
        thread::spawn(move || {
            for signal in signals.forever() {
                // While an editor has the terminal, its keys are meant for the editor.
                match (signal, TAKEN.load(Ordering::SeqCst)) {
                    (SIGINT | SIGQUIT, false) => {}
                    (SIGTSTP, false) => _ = stop(),
                    _ => _ = sender.send(Message::Signal(signal)),
                }
            }
        });
    }

    /// Returns when the shell resumes us.
    pub fn stop() -> io::Result<()> {
        signal_hook::low_level::emulate_default_handler(SIGTSTP)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::env;
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// No input makes the dashboard panic, so the test starts itself again in a pty and panics there.
    #[test]
    fn a_panic_is_reported_on_a_restored_terminal() {
        const IS_CHILD: &str = "LOOPSCOPE_TEST_PANICS";
        if env::var_os(IS_CHILD).is_some() {
            let _terminal = Terminal::open(true).unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["a_panic_is_reported", "--nocapture"]);
        command.env(IS_CHILD, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut written = Vec::new();
        // Linux ends a pty's output with an error.
        _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut written);
        assert!(!child.wait().unwrap().success());

        let mut emulator = vt100::Parser::new(200.try_into().unwrap(), 80.try_into().unwrap(), 0);
        emulator.process(&written);
        let screen = emulator.screen();
        assert!(screen.contents().contains("on purpose"), "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}
