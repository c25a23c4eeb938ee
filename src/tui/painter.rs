//! From a frame's cells to text: the difference from the last frame, or a whole frame as lines.

use std::fmt::Write as _;
use std::io::{self, Write};

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

const RESET: &str = "\x1b[0m";

/// The colours that a terminal chooses, in the order of their codes.
pub const BASIC: [Color; 16] = {
    use Color::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ]
};

/// Keeps the frame that is on the screen, and sends only what changes, in one write.
pub struct Painter<W> {
    pub out: W,
    shown: Buffer,
    next: Buffer,
}

impl<W: Write> Painter<W> {
    pub fn new(out: W, (columns, rows): (u16, u16)) -> Self {
        let shown = Buffer::empty(Rect::new(0, 0, columns, rows));
        Self { out, next: shown.clone(), shown }
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.next.reset();
        draw(&mut self.next);
        let mut pen = Pen::default();
        let mut cursor = None;
        for (x, y, cell) in self.shown.diff_iter(&self.next) {
            if cursor != Some((x, y)) {
                _ = write!(pen.text, "\x1b[{};{}H", y + 1, x + 1);
            }
            pen.put(cell);
            // Terminals disagree on the width of emoji, so the cursor is placed anew after one.
            cursor = (cell.cell_width() == 1).then_some((x + 1, y));
        }
        std::mem::swap(&mut self.shown, &mut self.next);
        self.out.write_all(pen.finish().as_bytes())?;
        self.out.flush()
    }

    pub fn shown(&self) -> &Buffer {
        &self.shown
    }

    /// For a frame that is only read back, and goes to no terminal.
    pub fn shown_mut(&mut self) -> &mut Buffer {
        &mut self.shown
    }

    /// The last frame, without styles or trailing spaces.
    pub fn plain(&self) -> String {
        self.lines(|cells| cells.map(Cell::symbol).collect::<String>().trim_end().to_owned())
    }

    /// The last frame, with escape sequences for its styles.
    pub fn ansi(&self) -> String {
        self.lines(|cells| {
            let mut pen = Pen::default();
            cells.for_each(|cell| pen.put(cell));
            pen.finish()
        })
    }

    fn lines(&self, line: impl Fn(&mut dyn Iterator<Item = &Cell>) -> String) -> String {
        visible_rows(&self.shown).map(|mut cells| line(&mut cells)).collect::<Vec<_>>().join("\n")
    }
}

/// Each row without the cells that a wide character covers.
pub fn visible_rows(frame: &Buffer) -> impl Iterator<Item = impl Iterator<Item = &Cell>> {
    frame.content.chunks(usize::from(frame.area.width).max(1)).map(|row| {
        let mut covered = 0;
        row.iter().filter(move |cell| {
            let shows = covered == 0;
            covered = if shows { cell.cell_width().max(1) } else { covered } - 1;
            shows
        })
    })
}

/// Text with SGR sequences. It writes the 16 basic colours in their short form, which every
/// terminal knows, and is indifferent to the environment.
#[derive(Default)]
struct Pen {
    text: String,
    style: (Color, Color, Modifier),
}

impl Pen {
    fn put(&mut self, cell: &Cell) {
        const CODES: [(Modifier, &str); 6] = [
            (Modifier::BOLD, ";1"),
            (Modifier::DIM, ";2"),
            (Modifier::ITALIC, ";3"),
            (Modifier::UNDERLINED, ";4"),
            (Modifier::REVERSED, ";7"),
            (Modifier::CROSSED_OUT, ";9"),
        ];
        if self.style != (cell.fg, cell.bg, cell.modifier) {
            self.style = (cell.fg, cell.bg, cell.modifier);
            self.text.push_str("\x1b[0");
            let set = CODES.iter().filter(|(modifier, _)| cell.modifier.contains(*modifier));
            self.text.extend(set.map(|&(_, code)| code));
            self.colour(cell.fg, 30);
            self.colour(cell.bg, 40);
            self.text.push('m');
        }
        self.text.push_str(cell.symbol());
    }

    fn colour(&mut self, colour: Color, base: usize) {
        use Color::*;
        _ = match (colour, BASIC.iter().position(|&basic| basic == colour)) {
            (_, Some(basic)) => write!(self.text, ";{}", base + basic % 8 + basic / 8 * 60),
            (Indexed(index), _) => write!(self.text, ";{};5;{index}", base + 8),
            (Rgb(red, green, blue), _) => write!(self.text, ";{};2;{red};{green};{blue}", base + 8),
            _ => Ok(()),
        };
    }

    fn finish(mut self) -> String {
        if self.style != Default::default() {
            self.text.push_str(RESET);
        }
        self.text
    }
}
