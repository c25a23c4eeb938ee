//! A handout as plain text, 80 columns wide.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::handout::Page;
use crate::explain::{excerpt, wrapped};

pub const WIDTH: usize = 80;

pub struct Text<'a>(pub &'a mut dyn Write);

impl Page for Text<'_> {
    fn title(&mut self, title: &str) -> io::Result<()> {
        writeln!(self.0, "{title}\n")
    }

    fn heading(&mut self, heading: &str, aside: &str) -> io::Result<()> {
        let end = if aside.is_empty() { String::new() } else { format!(" {aside} ──") };
        let heading = excerpt(heading, WIDTH.saturating_sub(end.width() + 6));
        let rule = "─".repeat(WIDTH.saturating_sub(heading.width() + end.width() + 4).max(2));
        writeln!(self.0, "\n── {heading} {rule}{end}")
    }

    fn pause(&mut self) -> io::Result<()> {
        writeln!(self.0)
    }

    fn paragraph(&mut self, text: &str) -> io::Result<()> {
        wrapped(text, WIDTH - 3).iter().try_for_each(|line| writeln!(self.0, "   {line}"))
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        wrapped(text, WIDTH - 5).iter().try_for_each(|line| writeln!(self.0, "   > {line}"))
    }

    fn listing(&mut self, _language: &str, lines: &[String]) -> io::Result<()> {
        lines.iter().try_for_each(|line| writeln!(self.0, "{line}"))
    }
}
