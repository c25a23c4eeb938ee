//! A handout as Markdown, in which no text of the user's can become markup.

use std::io::{self, Write};

use super::handout::Page;

pub struct Markdown<'a>(pub &'a mut dyn Write);

impl Page for Markdown<'_> {
    fn title(&mut self, title: &str) -> io::Result<()> {
        writeln!(self.0, "# {}", escaped(title))
    }

    fn heading(&mut self, heading: &str, aside: &str) -> io::Result<()> {
        let aside = if aside.is_empty() { String::new() } else { format!(" ({})", escaped(aside)) };
        writeln!(self.0, "\n## {}{aside}", escaped(heading))
    }

    fn pause(&mut self) -> io::Result<()> {
        writeln!(self.0, "\n---")
    }

    fn paragraph(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.0, "\n{}", escaped(text))
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.0, "\n> {}", escaped(text))
    }

    fn listing(&mut self, language: &str, lines: &[String]) -> io::Result<()> {
        let backticks = lines.iter().flat_map(|line| line.split(|c| c != '`')).map(str::len).max();
        let fence = "`".repeat(backticks.unwrap_or(0).max(2) + 1);
        writeln!(self.0, "\n{fence}{language}")?;
        lines.iter().try_for_each(|line| writeln!(self.0, "{line}"))?;
        writeln!(self.0, "{fence}")
    }
}

fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.trim().chars() {
        let starts_list = safe.is_empty() && matches!(c, '-' | '+');
        if starts_list || "\\`*_[]<>|#&~$".contains(c) {
            safe.push('\\');
        }
        safe.push(if c == '\n' { ' ' } else { c });
    }
    safe
}
