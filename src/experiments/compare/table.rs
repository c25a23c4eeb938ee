//! A comparison as text: the outputs side by side, then the explanations.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{Column, Comparison, names};
use crate::explain::{excerpt, grouped, padded, paragraphs};
use crate::tr;

/// A long output is shown only around its first difference.
const MOST_ROWS: usize = 60;
const GUTTER: usize = 6;
const GAP: usize = 3;

impl Comparison {
    /// Lines of at most `width` columns, where the outputs allow.
    pub fn render(&self, width: usize) -> String {
        let lang = self.lang;
        let mut blocks = vec![self.table(width)];
        if let [only] = &self.columns[..] {
            let agreement = match only.variants.len() {
                1 => tr!(lang, "No other runtime can run it.", "没有其他运行时能运行它。"),
                _ if only.is_at_limit() => tr!(
                    lang,
                    "Every runtime that can run it prints the same, up to where it was stopped.",
                    "在被停止之前，所有能运行它的运行时，输出都相同。"
                ),
                _ => tr!(
                    lang,
                    "Every runtime that can run it prints the same.",
                    "所有能运行它的运行时，输出都相同。"
                ),
            };
            blocks.push(paragraphs([agreement], width));
        }
        blocks.extend(self.differences().into_iter().map(|sentences| paragraphs(sentences, width)));
        if !self.unable.is_empty() {
            blocks.push(paragraphs(self.excuses(), width));
        }
        blocks.join("\n")
    }

    fn table(&self, width: usize) -> String {
        let outputs: Vec<Vec<&str>> =
            self.columns.iter().map(|it| it.stdout.lines().collect()).collect();
        let longest = outputs.iter().map(Vec::len).max().unwrap_or(0);
        let differs =
            |&row: &usize| outputs.iter().any(|output| output.get(row) != outputs[0].get(row));
        let first_difference = (0..longest).find(differs);
        let start = first_difference
            .unwrap_or(0)
            .saturating_sub(MOST_ROWS / 2)
            .min(longest.saturating_sub(MOST_ROWS));
        let rows = start..longest.min(start + MOST_ROWS);

        let room = (width.saturating_sub(GUTTER) / self.columns.len()).saturating_sub(GAP).max(8);
        let heading = self.columns.iter().map(|column| column.variants.len()).max().unwrap_or(1);
        let cells = self
            .columns
            .iter()
            .zip(&outputs)
            .map(|(column, output)| self.cells(column, output, heading, &rows, room));
        let cells: Vec<_> = cells.collect();

        let mut gutter = vec![String::new(); heading + 1];
        gutter.extend(rows.clone().map(|row| {
            format!("{}{:>3}", if Some(row) == first_difference { '>' } else { ' ' }, row + 1)
        }));
        let line = |row: usize| {
            let lead = padded(gutter.get(row).map_or("", String::as_str), GUTTER - 1);
            let cells: Vec<_> = cells.iter().map(|column| column[row].as_str()).collect();
            format!("{}\n", format!("{lead} {}", cells.join(&" ".repeat(GAP))).trim_end())
        };
        (0..cells[0].len()).map(line).collect::<String>().trim_end().to_owned() + "\n"
    }

    /// One column from top to bottom, every cell as wide as the widest.
    fn cells(
        &self,
        column: &Column,
        output: &[&str],
        heading: usize,
        rows: &Range<usize>,
        room: usize,
    ) -> Vec<String> {
        let lang = self.lang;
        let mut cells: Vec<_> = column.variants.iter().map(|variant| variant.name(lang)).collect();
        cells.resize(heading + 1, String::new());
        cells.extend(rows.clone().map(|row| excerpt(output.get(row).unwrap_or(&""), room)));
        let (more, code) = (output.len().saturating_sub(rows.end), column.trace.ending.exit_code);
        let count = grouped(more);
        cells.push(match (more, code) {
            _ if column.is_at_limit() => tr!(lang, "(stopped)", "（已停止）"),
            (0, 0) => String::new(),
            (0, _) => tr!(lang, "(exit code {code})", "（退出码 {code}）"),
            _ => tr!(lang, "({count} more)", "（还有 {count} 行）"),
        });
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        cells[heading] = "─".repeat(width);
        cells.iter().map(|cell| padded(cell, width)).collect()
    }

    fn excuses(&self) -> impl Iterator<Item = String> {
        self.unable.chunk_by(|a, b| a.1 == b.1).map(|group| {
            let (who, reason) = (names(group.iter().map(|it| it.0), self.lang), &group[0].1);
            tr!(self.lang, "{who} cannot run it: {reason}", "{who}：无法运行（{reason}）")
        })
    }
}
