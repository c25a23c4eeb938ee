//! How the dashboard looks and feels: the flags, over the config file, over the environment.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use ratatui::buffer::Buffer;

use super::config::Config;
use super::theme::Theme;
use crate::lang::Lang;
use crate::session::Format;
use crate::view::View;

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Display")]
pub struct Display {
    /// default, dark, light, colour-blind, mono, or a theme of your own
    #[arg(long, value_name = "NAME|PATH")]
    pub theme: Option<String>,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    pub no_mouse: bool,
    /// The view to open in [default: loop]
    #[arg(long)]
    pub view: Option<View>,
    /// Let cards jump to their places, without sliding
    #[arg(long)]
    pub no_motion: bool,
    /// Show jobs that run none of your code one by one, not folded
    #[arg(long)]
    pub all_jobs: bool,
}

/// The settings in force. Those made from a theme depend on nothing outside the program,
/// not even on time: they have no motion.
#[derive(Clone, Debug)]
pub struct Look {
    pub theme: Theme,
    pub ascii: bool,
    pub mouse: bool,
    pub view: View,
    pub motion: bool,
    /// Whether other people's jobs are unfolded at the start.
    pub all_jobs: bool,
    /// Steps a second while playing.
    pub speed: f64,
    themes_folder: Option<PathBuf>,
    true_colour: bool,
}

impl Display {
    /// For a recording, which is to look the same whoever makes it: only the flags count.
    pub fn look_for(&self, format: Format, lang: Lang) -> Result<Look> {
        let usual = if format.is_picture() { "dark" } else { "default" };
        let themes_folder = Config::folder().map(|folder| folder.join("themes"));
        let theme =
            Theme::load(self.theme.as_deref().unwrap_or(usual), themes_folder.as_deref(), lang)?;
        let &Self { ascii, all_jobs, view, .. } = self;
        Ok(Look { ascii, all_jobs, view: view.unwrap_or_default(), ..theme.into() })
    }

    /// Reads the config file and the theme.
    pub fn look(&self, lang: Lang) -> Result<Look> {
        let (folder, config) = (Config::folder(), Config::read(lang)?);
        let no_colour = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let fallback = if no_colour { "mono" } else { "default" };
        let name = self.theme.as_deref().or(config.theme.as_deref()).unwrap_or(fallback);
        let themes_folder = folder.map(|folder| folder.join("themes"));
        let true_colour = cfg!(windows)
            || env::var("COLORTERM").is_ok_and(|depth| depth == "truecolor" || depth == "24bit");
        Ok(Look {
            theme: fitted(Theme::load(name, themes_folder.as_deref(), lang)?, true_colour),
            ascii: self.ascii || config.ascii,
            mouse: !self.no_mouse && config.mouse,
            view: self.view.unwrap_or(config.view),
            motion: !self.no_motion && config.motion,
            all_jobs: self.all_jobs,
            speed: if config.speed > Look::SLOWEST {
                config.speed.min(Look::FASTEST)
            } else {
                Look::SLOWEST
            },
            themes_folder,
            true_colour,
        })
    }
}

impl ValueEnum for View {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.key()).help(match self {
            Self::Loop => "The loop as a ring, with cards that move",
            Self::Detail => "Every queue and promise, as tables",
            Self::Waterfall => "Each async call as a row of bars",
        }))
    }
}

impl Look {
    pub const SLOWEST: f64 = 0.25;
    pub const FASTEST: f64 = 64.0;

    /// Moves on to another theme. One that fails to load is passed over, and its error returned.
    pub fn cycle_theme(&mut self, forward: bool, lang: Lang) -> Result<()> {
        let mut names = Theme::names(self.themes_folder.as_deref());
        if !forward {
            names.reverse();
        }
        let after = names.iter().position(|name| *name == self.theme.name).map_or(0, |at| at + 1);
        // Taking the name first lets the next call go on from a broken theme.
        self.theme.name = names.swap_remove(after % names.len());
        let theme = Theme::load(&self.theme.name, self.themes_folder.as_deref(), lang)?;
        self.theme = fitted(theme, self.true_colour);
        Ok(())
    }

    /// The last stroke of every frame: under `--ascii`, swaps our glyphs for plain ones.
    pub fn finish(&self, buffer: &mut Buffer) {
        if !self.ascii {
            return;
        }
        for cell in &mut buffer.content {
            if let Some(plain) = ascii(cell.symbol()) {
                cell.set_char(plain);
            }
        }
    }
}

impl From<Theme> for Look {
    fn from(theme: Theme) -> Self {
        let Config { ascii, mouse, speed, view, .. } = Config::default();
        let (motion, all_jobs) = (false, false);
        Self {
            theme,
            ascii,
            mouse,
            view,
            motion,
            all_jobs,
            speed,
            themes_folder: None,
            true_colour: true,
        }
    }
}

fn fitted(theme: Theme, true_colour: bool) -> Theme {
    if true_colour { theme } else { theme.in_256_colours() }
}

fn ascii(symbol: &str) -> Option<char> {
    Some(match symbol {
        "╭" | "╮" | "╰" | "╯" | "├" | "┤" | "┬" | "┴" | "┼" | "✓" => '+',
        "─" | "┄" | "−" | "–" => '-',
        "━" | "≡" => '=',
        "│" | "╷" => '|',
        "┃" | "■" | "█" | "▰" => '#',
        "▶" | "▸" | "→" | "»" | "↳" | "›" => '>',
        "←" | "↺" | "◂" => '<',
        "↑" | "☛" => '^',
        "↓" | "▾" | "▼" => 'v',
        "●" | "◆" | "•" => '*',
        "○" => 'o',
        "◷" => '@',
        "⇄" => '&',
        "▣" => '%',
        "×" | "✗" => 'x',
        "≈" | "…" | "⋯" => '~',
        "·" | "▱" => '.',
        "▒" => ':',
        "╱" => '/',
        _ => return None,
    })
}
