//! The languages that loopscope speaks.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    /// English
    #[default]
    En,
    /// 中文
    Zh,
}

impl Lang {
    pub fn from_locale() -> Self {
        match sys_locale::get_locale() {
            Some(locale) if locale.starts_with("zh") => Self::Zh,
            _ => Self::En,
        }
    }

    /// Chooses between fixed words. For a sentence with values in it, use [`tr!`](crate::tr).
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::En => english,
            Self::Zh => chinese,
        }
    }
}

/// Formats a sentence in the user's language. Both forms stand side by side, so a missing
/// translation does not compile.
#[macro_export]
macro_rules! tr {
    ($lang:expr, $english:literal, $chinese:literal $(,)?) => {
        match $lang {
            $crate::lang::Lang::En => format!($english),
            $crate::lang::Lang::Zh => format!($chinese),
        }
    };
}
