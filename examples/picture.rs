//! Draws the README's picture: the real dashboard, through a terminal emulator, as SVG.
//!
//!     cargo run --example picture > docs/dashboard.svg

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::num::NonZeroU16;

use clap::Parser;
use loopscope::lang::Lang;
use loopscope::options::Options;
use loopscope::snippet::{self, Raw};
use loopscope::tui::{Look, Screen, Theme};
use vt100::{Cell, Color};

const QUIZ: &str = "\
const names = ['ada', 'lin'];
async function load(name) {
  console.log('loading', name);
  const user = await { name };
  console.log('loaded', user.name);
}

setTimeout(() => console.log('timeout'), 100);
setImmediate(() => console.log('immediate'));
Promise.resolve()
  .then(() => console.log('then 1'))
  .then(() => console.log('then 2'));
load(names[0]);
process.nextTick(() => console.log('tick 1'));
process.nextTick(() => console.log('tick 2'));
console.log('script ends');
";

const CELL: (f32, f32) = (8.4, 18.0);
const MARGIN: f32 = 14.0;
const FONTS: &str = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
/// For a theme that leaves them to the terminal: ink, ground, and the eight basic colours.
const TERMINAL: [&str; 10] = [
    "#d0d0d0", "#1c1c1c", "#000000", "#e5534b", "#57ab5a", "#d4a72c", "#539bf5", "#c678dd",
    "#39c5cf", "#d0d0d0",
];

#[derive(Parser)]
struct Args {
    /// A file or a sample [default: a quiz that fills several queues]
    file: Option<String>,
    #[arg(long, default_value = "n")]
    keys: String,
    #[arg(long, default_value = "dark")]
    theme: String,
    #[arg(long, default_value = "en")]
    lang: Lang,
    #[arg(long, default_value = "112")]
    columns: NonZeroU16,
    #[arg(long, default_value = "34")]
    rows: NonZeroU16,
}

fn main() -> anyhow::Result<()> {
    let Args { file, keys, theme, lang, columns, rows } = Args::parse();
    let look = Look::from(Theme::load(&theme, None)?);
    let raw = match file {
        Some(file) => snippet::read(&file)?,
        None => Raw { name: "quiz.js".to_owned(), text: QUIZ.to_owned(), path: None },
    };
    let screen = Screen::open(raw, Options::default(), lang, (columns.get(), rows.get()));
    let frame = screen.with_look(look).keys(&keys).coloured();
    let mut terminal = vt100::Parser::new(rows, columns, 0);
    terminal.process(frame.replace('\n', "\r\n").as_bytes());
    Ok(io::stdout().write_all(svg(terminal.screen())?.as_bytes())?)
}

#[derive(Clone, PartialEq)]
struct Ink {
    fore: String,
    back: String,
    attributes: String,
}

fn svg(screen: &vt100::Screen) -> Result<String, std::fmt::Error> {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) = (x(columns) + MARGIN, y(rows) + MARGIN);
    let ground = screen.cell(0, 0).map(|cell| ink(cell).back).unwrap_or_default();
    let (mut backs, mut fores) = (String::new(), String::new());
    for row in 0..rows {
        let cell = |column| screen.cell(row, column).map(|cell| (column, cell, ink(cell)));
        let cells: Vec<_> =
            (0..columns).filter_map(cell).filter(|it| !it.1.is_wide_continuation()).collect();
        let span = |run: &[(u16, &Cell, Ink)]| {
            run.iter().map(|it| if it.1.is_wide() { 2.0 } else { 1.0 }).sum::<f32>() * CELL.0
        };
        for run in cells
            .chunk_by(|one, next| one.2.back == next.2.back)
            .filter(|run| run[0].2.back != ground)
        {
            let (left, top, width, fill) = (x(run[0].0), y(row), span(run), &run[0].2.back);
            writeln!(
                backs,
                r#"<rect x="{left:.1}" y="{top}" width="{width:.1}" height="{}" fill="{fill}"/>"#,
                CELL.1
            )?;
        }
        // Words and rules are drawn whole. Any other sign stands alone, so no font can shift a column.
        let joins = |one: &str, next: &str| {
            let is_letter = |text: &str| text.starts_with(|c: char| c.is_ascii_graphic());
            (is_letter(one) && is_letter(next)) || (one == next && matches!(one, "─" | "━"))
        };
        for run in cells
            .chunk_by(|one, next| one.2 == next.2 && joins(one.1.contents(), next.1.contents()))
        {
            let text: String = run.iter().map(|it| it.1.contents()).collect();
            draw(&text, (x(run[0].0), y(row), span(run)), &run[0].2, &mut fores)?;
        }
    }
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height}" viewBox="0 0 {width:.0} {height}" font-family="{FONTS}" font-size="14">
<title>The loopscope dashboard</title>
<rect width="100%" height="100%" rx="10" fill="{ground}"/>
{backs}{fores}</svg>
"#
    ))
}

fn draw(
    text: &str,
    (left, top, width): (f32, f32, f32),
    ink: &Ink,
    out: &mut String,
) -> std::fmt::Result {
    let Ink { fore, attributes, .. } = ink;
    let Some(first) = text.trim().chars().next() else { return Ok(()) };
    let (middle, centre) = (top + CELL.1 / 2.0, left + width / 2.0);
    let (right, bottom) = (left + width, top + CELL.1);
    let across = |from: f32, to: f32| format!("M{from:.1} {middle}H{to:.1}");
    let down = |from: f32, to: f32| format!("M{centre:.1} {from}V{to}");
    let corner = |x: f32, y: f32| format!("M{x:.1} {middle}Q{centre:.1} {middle} {centre:.1} {y}");
    let path = match first {
        '─' | '━' => across(left, right),
        '│' | '┃' => down(top, bottom),
        '├' => down(top, bottom) + &across(centre, right),
        '┤' => down(top, bottom) + &across(left, centre),
        '┬' => across(left, right) + &down(middle, bottom),
        '┴' => across(left, right) + &down(top, middle),
        '┼' => across(left, right) + &down(top, bottom),
        '╭' => corner(right, bottom),
        '╮' => corner(left, bottom),
        '╰' => corner(right, top),
        '╯' => corner(left, top),
        _ => {
            let text = text.replace('&', "&amp;").replace('<', "&lt;");
            let baseline = top + 13.5;
            return writeln!(
                out,
                r#"<text x="{left:.1}" y="{baseline}" textLength="{width:.1}" fill="{fore}"{attributes}>{text}</text>"#
            );
        }
    };
    let stroke = if matches!(first, '━' | '┃') { 3.5 } else { 1.2 };
    writeln!(
        out,
        r#"<path d="{path}" fill="none" stroke="{fore}" stroke-width="{stroke}"{attributes}/>"#
    )
}

fn ink(cell: &Cell) -> Ink {
    let (mut fore, mut back) = (hex(cell.fgcolor(), TERMINAL[0]), hex(cell.bgcolor(), TERMINAL[1]));
    if cell.inverse() {
        std::mem::swap(&mut fore, &mut back);
    }
    let attributes = [
        (cell.bold(), r#" font-weight="bold""#),
        (cell.italic(), r#" font-style="italic""#),
        (cell.underline(), r#" text-decoration="underline""#),
        (cell.dim(), r#" opacity="0.55""#),
    ];
    Ink { fore, back, attributes: attributes.iter().filter(|it| it.0).map(|it| it.1).collect() }
}

fn hex(colour: Color, default: &str) -> String {
    let [red, green, blue] = match colour {
        Color::Default => return default.to_owned(),
        Color::Idx(index @ 0..16) => return TERMINAL[2 + usize::from(index % 8)].to_owned(),
        Color::Idx(index) => Theme::xterm_rgb(index),
        Color::Rgb(red, green, blue) => [red, green, blue],
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn x(column: u16) -> f32 {
    MARGIN + f32::from(column) * CELL.0
}

fn y(row: u16) -> f32 {
    MARGIN + f32::from(row) * CELL.1
}
