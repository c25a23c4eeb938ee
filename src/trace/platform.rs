//! What a snippet runs on.

use serde::{Deserialize, Serialize};

use super::TestStyle;

/// The runtime and module system of a run, and how they were chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Platform {
    pub runtime: Runtime,
    pub module: ModuleKind,
    pub reason: PlatformReason,
    pub tests: Option<TestStyle>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runtime {
    #[default]
    Node,
    Node26,
    Node10,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ModuleKind {
    #[default]
    Cjs,
    Esm,
}

impl ModuleKind {
    pub const ALL: [Self; 2] = [Self::Cjs, Self::Esm];

    /// The word that `--module` takes.
    pub fn key(self) -> &'static str {
        match self {
            Self::Cjs => "cjs",
            Self::Esm => "esm",
        }
    }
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
