//! Themes: a style for each role, read from TOML with a palette and inheritance.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;
use toml::Spanned;

use crate::explain::printable;
use crate::lang::Lang;
use crate::tr;
use crate::view::role::Role;
use crate::view::text::Ink;

const ROOT: &str = "default";
const BUILT_IN: [(&str, &str); 5] = [
    (ROOT, include_str!("../../themes/default.toml")),
    ("dark", include_str!("../../themes/dark.toml")),
    ("light", include_str!("../../themes/light.toml")),
    ("colour-blind", include_str!("../../themes/colour-blind.toml")),
    ("mono", include_str!("../../themes/mono.toml")),
];

#[derive(Clone, Debug)]
pub struct Theme {
    /// The name or path that it was loaded by.
    pub name: String,
    styles: [Style; Role::COUNT],
}

impl Theme {
    /// Loads a theme by name or path. One in the user's `folder` wins over a built-in one.
    pub fn load(name: &str, folder: Option<&Path>, lang: Lang) -> Result<Self> {
        let layers = lineage(name, folder, lang)?;
        let mut palette = BTreeMap::new();
        for layer in layers.iter().rev() {
            for (name, value) in &layer.file.palette {
                let colour =
                    colour(value.get_ref(), lang).map_err(layer.blame(value.span(), lang))?;
                palette.insert(name.as_str(), colour);
            }
        }
        let mut styles = [Style::new(); Role::COUNT];
        for layer in layers.iter().rev() {
            for (&role, words) in &layer.file.styles {
                styles[role as usize] = style(words.get_ref(), &palette, lang)
                    .map_err(layer.blame(words.span(), lang))?;
            }
        }
        Ok(Self { name: name.to_owned(), styles })
    }

    /// No styles at all, for an app that has not drawn yet.
    pub(super) fn blank() -> Self {
        Self { name: String::new(), styles: [Style::new(); Role::COUNT] }
    }

    /// The built-in themes, then those in the user's `folder`.
    pub fn names(folder: Option<&Path>) -> Vec<String> {
        let files = folder.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
        let mut own: Vec<_> = files
            .filter_map(|file| Some(file.ok()?.file_name().to_str()?.strip_suffix(".toml")?.into()))
            .filter(|name: &String| built_in(name).is_none())
            .collect();
        own.sort();
        BUILT_IN.iter().map(|&(name, _)| name.to_owned()).chain(own).collect()
    }

    /// The nearest that a terminal with 256 colours can show.
    pub fn in_256_colours(mut self) -> Self {
        for style in &mut self.styles {
            style.fg = style.fg.map(indexed);
            style.bg = style.bg.map(indexed);
        }
        self
    }

    /// The colour of one of xterm's entries from 16 on.
    pub fn xterm_rgb(index: u8) -> [u8; 3] {
        if index >= 232 {
            return [8 + 10 * (index - 232); 3];
        }
        let cube = index - 16;
        [cube / 36, cube / 6 % 6, cube % 6]
            .map(|level| if level == 0 { 0 } else { 55 + 40 * level })
    }

    pub fn style(&self, ink: Ink) -> Style {
        let of = |role: Option<Role>| role.map_or(Style::new(), |role| self[role]);
        let style = of(ink.ground).patch(of(ink.role));
        if ink.is_lit { style.patch(self[Role::Changed]) } else { style }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::load(ROOT, None, Lang::En).expect("the built-in themes are valid")
    }
}

impl Index<Role> for Theme {
    type Output = Style;

    fn index(&self, role: Role) -> &Style {
        &self.styles[role as usize]
    }
}

/// Reads a TOML file of the user's. An error names the file and the line.
pub(super) fn parse_toml<'t, T: Deserialize<'t>>(
    origin: &str,
    text: &'t str,
    lang: Lang,
) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        located(origin, text, error.span().unwrap_or_default(), error.message(), lang)
    })
}

pub(super) fn cannot_read(origin: &str, lang: Lang) -> String {
    tr!(lang, "cannot read {origin}", "无法读取 {origin}")
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    inherits: Option<Spanned<String>>,
    #[serde(default)]
    palette: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    styles: BTreeMap<Role, Spanned<String>>,
}

struct Layer {
    /// Its path, or the name of a built-in theme.
    origin: String,
    text: Cow<'static, str>,
    file: File,
}

impl Layer {
    fn blame(&self, span: Range<usize>, lang: Lang) -> impl FnOnce(anyhow::Error) -> anyhow::Error {
        move |cause| located(&self.origin, &self.text, span, &format!("{cause:#}"), lang)
    }
}

fn located(
    origin: &str,
    text: &str,
    span: Range<usize>,
    message: &str,
    lang: Lang,
) -> anyhow::Error {
    let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    let message = printable(message);
    anyhow!(tr!(lang, "{origin}, line {line}: {message}", "{origin} 第 {line} 行：{message}"))
}

/// A theme, then each that it inherits from, down to the default.
fn lineage(name: &str, folder: Option<&Path>, lang: Lang) -> Result<Vec<Layer>> {
    let mut layers = vec![read(name, folder, &[], lang)?];
    while let Some(child) = layers.last().filter(|layer| layer.origin != ROOT) {
        let parent = match &child.file.inherits {
            Some(parent) => read(parent.get_ref(), folder, &layers, lang)
                .map_err(child.blame(parent.span(), lang))?,
            None => read(ROOT, None, &layers, lang)?,
        };
        layers.push(parent);
    }
    Ok(layers)
}

fn read(name: &str, folder: Option<&Path>, heirs: &[Layer], lang: Lang) -> Result<Layer> {
    let file = format!("{name}.toml");
    let beside_heir = heirs.last().map(|heir| Path::new(&heir.origin)).filter(|at| at.is_file());
    let beside_heir = beside_heir.and_then(Path::parent);
    let is_path = name.ends_with(".toml") || name.contains(std::path::is_separator);
    let paths: Vec<PathBuf> = if is_path {
        vec![beside_heir.unwrap_or(Path::new("")).join(name)]
    } else {
        let folders = beside_heir.into_iter().chain(folder);
        folders.map(|folder| folder.join(&file)).filter(|path| path.is_file()).collect()
    };
    let is_new = |path: &&PathBuf| heirs.iter().all(|heir| !same_file(path, &heir.origin));
    // The user's own `dark` may inherit from the built-in `dark`.
    let (origin, text) = match (paths.iter().find(is_new), built_in(name)) {
        (Some(path), _) => {
            let origin = path.display().to_string();
            let text = fs::read_to_string(path).with_context(|| cannot_read(&origin, lang))?;
            (origin, Cow::Owned(text))
        }
        (None, Some(text)) => (name.to_owned(), Cow::Borrowed(text)),
        _ if !paths.is_empty() => {
            bail!(tr!(lang, "the theme `{name}` inherits from itself", "主题 `{name}` 继承了自身"))
        }
        _ => {
            let names = Theme::names(folder).join(lang.pick(", ", "、"));
            bail!(tr!(
                lang,
                "there is no theme `{name}`; try {names}",
                "没有名为 `{name}` 的主题；可选：{names}"
            ))
        }
    };
    Ok(Layer { file: parse_toml(&origin, &text, lang)?, origin, text })
}

fn same_file(path: &Path, other: &str) -> bool {
    path.canonicalize().is_ok_and(|path| fs::canonicalize(other).is_ok_and(|other| path == other))
}

fn built_in(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().find(|theme| theme.0 == name).map(|theme| theme.1)
}

/// Reads words such as `bold red on #202020`.
fn style(words: &str, palette: &BTreeMap<&str, Option<Color>>, lang: Lang) -> Result<Style> {
    let named = |word| palette.get(word).map_or_else(|| colour(word, lang), |&colour| Ok(colour));
    let no_ground = lang.pick("expected a colour after `on`", "`on` 后面应为一种颜色");
    let mut style = Style::new();
    let mut words = words.split_whitespace();
    while let Some(word) = words.next() {
        match word {
            "bold" => style = style.add_modifier(Modifier::BOLD),
            "dim" => style = style.add_modifier(Modifier::DIM),
            "italic" => style = style.add_modifier(Modifier::ITALIC),
            "underlined" => style = style.add_modifier(Modifier::UNDERLINED),
            "reversed" => style = style.add_modifier(Modifier::REVERSED),
            "crossed-out" => style = style.add_modifier(Modifier::CROSSED_OUT),
            "on" => style.bg = named(words.next().context(no_ground)?)?,
            _ => style.fg = named(word)?,
        }
    }
    Ok(style)
}

fn colour(word: &str, lang: Lang) -> Result<Option<Color>> {
    if word == "none" {
        return Ok(None);
    }
    word.parse().map(Some).map_err(|_| {
        anyhow!(tr!(
            lang,
            "`{word}` is not a colour; write a name such as red, a number to 255, or #rrggbb",
            "`{word}` 不是颜色；请写 red 这样的名称、不超过 255 的数字，或 #rrggbb"
        ))
    })
}

/// The nearest entry of xterm's colour cube or its ramp of greys.
fn indexed(colour: Color) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let distance = |&index: &u8| {
        let apart = Theme::xterm_rgb(index).into_iter().zip([red, green, blue]);
        apart.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
    };
    (16..=255).min_by_key(distance).map_or(colour, Color::Indexed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load_own(files: &[(&str, &str)]) -> Result<Theme, String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(format!("{name}.toml")), text).unwrap();
        }
        Theme::load(files[0].0, Some(folder.path()), Lang::En).map_err(|error| error.to_string())
    }

    #[test]
    fn every_built_in_theme_loads_and_mono_has_no_colour() {
        for name in Theme::names(None) {
            let styles = Theme::load(&name, None, Lang::En).unwrap().styles;
            let coloured = styles.iter().any(|style| style.fg.or(style.bg).is_some());
            assert_eq!(coloured, name != "mono", "{name}");
        }
    }

    #[test]
    fn a_palette_entry_recolours_inherited_styles() {
        let theme = load_own(&[("dark", "inherits = 'dark'\n[palette]\nyellow = '#010203'")]);
        let theme = theme.unwrap();
        assert_eq!(theme[Role::Timer].fg, Some(Color::Rgb(1, 2, 3)));
        assert_eq!(theme[Role::Text], Theme::load("dark", None, Lang::En).unwrap()[Role::Text]);
        assert_eq!(theme.in_256_colours()[Role::Timer].fg, Some(Color::Indexed(16)));
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        for (text, expected) in [
            ("[styles]\n\ntimer = 'bold blurple'", "a.toml, line 3: `blurple` is not a colour"),
            ("[styles]\ntimmer = 'red'", "a.toml, line 2: unknown variant `timmer`"),
            ("[palette]\nred = '#12'", "a.toml, line 2: `#12` is not a colour"),
            ("\n[styles\n", "a.toml, line 2: "),
            ("inherits = 'nope'", "a.toml, line 1: there is no theme `nope`"),
            ("inherits = 'b'", "b.toml, line 1: the theme `a` inherits from itself"),
        ] {
            let error = load_own(&[("a", text), ("b", "inherits = 'a'")]).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
