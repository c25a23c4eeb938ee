//! From a stretch of one row's cells to SVG.

use std::fmt::Write as _;

use indexmap::IndexSet;

use super::{Cell, Ink, Rgb};

/// A cell's size. The font's is chosen so that most monospace fonts fill it.
pub const WIDTH: u32 = 9;
pub const HEIGHT: u32 = 20;
const BASELINE: u32 = 15;

const STYLE: &str = "text{font:15px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono','Noto Sans Mono',monospace;\
    font-variant-ligatures:none;white-space:pre}path{stroke-width:1.2}.heavy{stroke-width:3.5}";

/// Gives each ink a class of the style sheet.
#[derive(Default)]
pub struct Inks(IndexSet<Ink>);

impl Inks {
    /// The cells at the top of a picture. Nothing, if they are blank on `ground`.
    pub fn draw(&mut self, cells: &[Cell], ground: Rgb) -> String {
        let mut svg = String::new();
        for run in cells.chunk_by(|one, next| one.ink.back == next.ink.back) {
            if run[0].ink.back != ground {
                rectangle(extent(run), (0, HEIGHT), run[0].ink.back, &mut svg);
            }
        }
        let is_same_shape = |one: &Cell, next: &Cell| {
            one.ink.fore == next.ink.fore
                && one.symbol == next.symbol
                && matches!(&*one.symbol, "─" | "━" | "█")
        };
        cells.chunk_by(is_same_shape).for_each(|run| shape(run, &mut svg));
        self.write_text(cells, &mut svg);
        svg
    }

    pub fn style_sheet(&self) -> String {
        let mut sheet = STYLE.to_owned();
        for (class, ink) in self.0.iter().enumerate() {
            let looks = [
                (ink.bold, ";font-weight:bold"),
                (ink.italic, ";font-style:italic"),
                (ink.underlined, ";text-decoration:underline"),
                (ink.crossed_out, ";text-decoration:line-through"),
            ];
            let looks: String = looks.iter().filter(|it| it.0).map(|it| it.1).collect();
            _ = write!(sheet, ".i{class}{{fill:{}{looks}}}", hex(ink.fore));
        }
        sheet
    }

    /// One element, so that it is selected as one line. Each word and each other sign is placed by
    /// itself, so that no font can shift a column.
    fn write_text(&mut self, cells: &[Cell], svg: &mut String) {
        let is_written = |cell: &Cell| cell.symbol != " " && !is_shape(&cell.symbol);
        let (Some(first), Some(last)) =
            (cells.iter().position(is_written), cells.iter().rposition(is_written))
        else {
            return;
        };
        let continues = |one: &Cell, next: &Cell| {
            next.symbol == " "
                || one.ink == next.ink
                    && one.symbol != " "
                    && one.symbol.is_ascii()
                    && next.symbol.is_ascii()
        };
        _ = write!(svg, r#"<text y="{BASELINE}">"#);
        for word in cells[first..=last].chunk_by(continues) {
            let text: String = word
                .iter()
                .map(|cell| if is_shape(&cell.symbol) { " " } else { &cell.symbol })
                .collect();
            let class = self.0.insert_full(Ink { back: Rgb::default(), ..word[0].ink }).0;
            _ = write!(
                svg,
                r#"<tspan x="{}" class="i{class}">{}</tspan>"#,
                extent(word).0,
                escaped(&text)
            );
        }
        svg.push_str("</text>");
    }
}

/// Text as it may stand in HTML or XML, in an attribute too.
pub fn escaped(text: &str) -> String {
    let is_xml = |c: &char| !matches!(c, '\u{fffe}' | '\u{ffff}');
    let text: String = crate::explain::printable(text).chars().filter(is_xml).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Rules and blocks are drawn, since a font leaves gaps between them.
fn is_shape(symbol: &str) -> bool {
    symbol.chars().count() == 1 && "─━│┃├┤┬┴┼╭╮╰╯█".contains(symbol)
}

fn shape(run: &[Cell], svg: &mut String) {
    let ((left, right), symbol) = (extent(run), run[0].symbol.as_str());
    let (centre, middle) = (f64::from(left + right) / 2.0, HEIGHT / 2);
    let across = |from: f64, to: f64| format!("M{from} {middle}H{to}");
    let down = |from: u32, to: u32| format!("M{centre} {from}V{to}");
    let corner = |x: u32, y: u32| format!("M{x} {middle}Q{centre} {middle} {centre} {y}");
    let (whole_width, whole_height) = (across(left.into(), right.into()), down(0, HEIGHT));
    let path = match symbol {
        "█" => return rectangle((left, right), (1, HEIGHT - 1), run[0].ink.fore, svg),
        "─" | "━" => whole_width,
        "│" | "┃" => whole_height,
        "├" => whole_height + &across(centre, right.into()),
        "┤" => whole_height + &across(left.into(), centre),
        "┬" => whole_width + &down(middle, HEIGHT),
        "┴" => whole_width + &down(0, middle),
        "┼" => whole_width + &whole_height,
        "╭" => corner(right, HEIGHT),
        "╮" => corner(left, HEIGHT),
        "╰" => corner(right, 0),
        "╯" => corner(left, 0),
        _ => return,
    };
    let class = if matches!(symbol, "━" | "┃") { r#" class="heavy""# } else { "" };
    _ = write!(svg, r#"<path d="{path}" fill="none" stroke="{}"{class}/>"#, hex(run[0].ink.fore));
}

fn rectangle((left, right): (u32, u32), (top, bottom): (u32, u32), colour: Rgb, svg: &mut String) {
    let (width, height, fill) = (right - left, bottom - top, hex(colour));
    _ = write!(
        svg,
        r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{fill}"/>"#
    );
}

/// The left and right edges of some cells.
fn extent(cells: &[Cell]) -> (u32, u32) {
    let (first, last) = (&cells[0], &cells[cells.len() - 1]);
    (u32::from(first.column) * WIDTH, u32::from(last.column + last.columns) * WIDTH)
}
