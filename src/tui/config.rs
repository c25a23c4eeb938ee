//! The user's `config.toml`.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use serde::Deserialize;

use super::theme::{cannot_read, parse_toml};
use crate::lang::Lang;
use crate::trace::Runtime;
use crate::view::View;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub lang: Option<Lang>,
    /// For a snippet that does not call for another.
    pub runtime: Option<Runtime>,
    pub theme: Option<String>,
    pub ascii: bool,
    pub mouse: bool,
    pub speed: f64,
    pub view: View,
    pub motion: bool,
}

impl Config {
    pub(super) fn folder() -> Option<PathBuf> {
        etcetera::choose_base_strategy().ok().map(|base| base.config_dir().join("loopscope"))
    }

    pub fn read(lang: Lang) -> Result<Self> {
        let Some(path) = Self::folder().map(|folder| folder.join("config.toml")) else {
            return Ok(Self::default());
        };
        let origin = path.display().to_string();
        match fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            text => parse_toml(&origin, &text.with_context(|| cannot_read(&origin, lang))?, lang),
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            lang: None,
            runtime: None,
            theme: None,
            ascii: false,
            mouse: true,
            speed: 2.0,
            view: View::default(),
            motion: true,
        }
    }
}
