//! Where the lines break between an object's entries.

use super::text::{length, strip_escapes, width};
use super::{Compact, Inspector};

/// What goes around an object's entries.
pub struct Frame {
    /// The text of an object that is more than its entries, such as `[Function: f]`.
    pub base: String,
    pub open: String,
    pub close: char,
}

impl Frame {
    pub fn list(open: impl Into<String>) -> Self {
        Self { base: String::new(), open: open.into(), close: ']' }
    }

    pub fn record(prefix: &str) -> Self {
        Self { base: String::new(), open: format!("{prefix}{{"), close: '}' }
    }

    pub fn after(base: String) -> Self {
        Self { base, ..Self::record("") }
    }
}

/// The `, ` after an entry.
const SEPARATOR: usize = 2;

impl Inspector<'_> {
    /// Joins the entries of an object whose contents are at `level`.
    pub(super) fn lay_out(&self, entries: Vec<String>, frame: &Frame, level: u32) -> String {
        let Compact::Levels(levels) = self.options.compact else {
            return self.lay_out_tightly(&entries, frame);
        };
        let Frame { base, open, close } = frame;
        let start = entries.len() + self.indentation + length(open) + length(base) + 10;
        let is_shallow = levels > 0 && self.latest_level.saturating_sub(level) < levels;
        if is_shallow
            && self.fits(&entries, start, base)
            && !entries.iter().any(|e| e.contains('\n'))
        {
            return format!("{}{open} {} {close}", spaced(base), entries.join(", "));
        }
        self.one_per_line(&entries, frame)
    }

    pub(super) fn one_per_line(&self, entries: &[String], frame: &Frame) -> String {
        let Frame { base, open, close } = frame;
        let line = self.new_line(0);
        let entries = entries.join(&format!(",{line}  "));
        format!("{}{open}{line}  {entries}{line}{close}", spaced(base))
    }

    fn lay_out_tightly(&self, entries: &[String], Frame { base, open, close }: &Frame) -> String {
        let lead = if base.is_empty() { String::new() } else { format!(" {base}") };
        if self.fits(entries, 0, if self.is_node10() { "" } else { base }) {
            return format!("{open}{lead} {} {close}", entries.join(", "));
        }
        let line = self.new_line(2);
        let first = if base.is_empty() && open.len() == 1 { " " } else { &line };
        format!("{open}{lead}{first}{} {close}", entries.join(&format!(",{line}")))
    }

    fn fits(&self, entries: &[String], start: usize, base: &str) -> bool {
        let text: usize = entries.iter().map(|entry| length(&strip_escapes(entry)).max(1)).sum();
        start + entries.len() + text <= self.options.break_length && !base.contains('\n')
    }

    /// Rows of aligned columns for a list of many short entries, or `None` if it is not one.
    /// With `has_rest`, the last entry (`... 5 more items`) stays out of the columns.
    pub(super) fn columns(
        &self,
        entries: &[String],
        has_rest: bool,
        numeric: bool,
    ) -> Option<Vec<String>> {
        let Compact::Levels(levels @ 1..) = self.options.compact else {
            return None;
        };
        if entries.len() <= 6 {
            return None;
        }
        let (cells, rest) = entries.split_at(entries.len() - usize::from(has_rest));
        let widths: Vec<_> = cells.iter().map(|cell| width(cell)).collect();
        let count = self.column_count(&widths, entries.len(), levels)?;
        let column_width = |column| widths.iter().skip(column).step_by(count).max().copied();
        let column_widths: Vec<_> = (0..count).filter_map(column_width).collect();

        let rows = cells.chunks(count).zip(widths.chunks(count)).map(|(cells, widths)| {
            let mut row = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let padding = " ".repeat(column_widths[column] - widths[column]);
                let is_last = column + 1 == cells.len();
                row.extend(match (numeric, is_last) {
                    (true, true) => [&padding, cell, ""],
                    (true, false) => [&padding, cell, ", "],
                    (false, true) => [cell, "", ""],
                    (false, false) => [cell, ", ", &padding],
                });
            }
            row
        });
        Some(rows.chain(rest.iter().cloned()).collect())
    }

    /// As many columns as make the block roughly square, a character being 2.5 times as high as wide.
    fn column_count(&self, widths: &[usize], entries: usize, levels: u32) -> Option<usize> {
        let widest = widths.iter().max()? + SEPARATOR;
        let total = (widths.iter().sum::<usize>() + widths.len() * SEPARATOR) as f64;
        let are_alike = total / widest as f64 > 5.0 || widest <= 6 + SEPARATOR;
        if widest * 3 + self.indentation >= self.options.break_length || !are_alike {
            return None;
        }
        let slack = (widest as f64 - total / entries as f64).sqrt();
        let cell = (widest as f64 - 3.0 - slack).max(1.0);
        let square = ((2.5 * cell * widths.len() as f64).sqrt() / cell).round() as usize;
        let fitting = (self.options.break_length - self.indentation) / widest;
        Some(square.min(fitting).min(levels as usize * 4).min(15)).filter(|&count| count > 1)
    }
}

fn spaced(base: &str) -> String {
    if base.is_empty() { String::new() } else { format!("{base} ") }
}
