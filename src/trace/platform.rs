//! What a snippet runs on.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// The runtime and module system of a run, and how they were chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Platform {
    pub runtime: Runtime,
    pub module: ModuleKind,
    pub reason: PlatformReason,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runtime {
    /// Node 24, which also stands for Node 11 to 25
    #[default]
    #[value(alias = "node24")]
    Node,
    /// Node 26
    Node26,
    /// Node 10, as older articles describe it
    Node10,
    /// Chromium
    Browser,
}

impl Runtime {
    pub const ALL: [Self; 4] = [Self::Node, Self::Node26, Self::Node10, Self::Browser];

    pub fn is_browser(self) -> bool {
        self == Self::Browser
    }

    /// The word that `--runtime` takes.
    pub fn key(self) -> &'static str {
        match self {
            Self::Node => "node",
            Self::Node26 => "node26",
            Self::Node10 => "node10",
            Self::Browser => "browser",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ModuleKind {
    /// CommonJS; in the browser, a classic script
    #[default]
    Cjs,
    /// An ES module
    Esm,
}

/// Why this runtime and not another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum PlatformReason {
    /// Nothing in the snippet tells.
    #[default]
    Default,
    /// `--runtime`, on the command line or in the snippet's own comment.
    Asked,
    FileType,
    /// The snippet uses something that only this runtime has.
    Api {
        name: String,
        line: u32,
    },
}
