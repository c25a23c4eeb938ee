//! What Node's module system and the browser's share: finding a file, and making JavaScript of it.

pub mod compiling;
pub mod facade;
pub mod mapped;
pub mod resolver;
pub mod tsconfig;

use std::path::{Path, PathBuf};

use super::outside::{self, PACKAGES, paths};

/// A file's name is its path from the snippet's folder: short, and the same on every machine.
pub fn name_of(snippet: &Path, path: &Path) -> String {
    let mut folders = snippet.ancestors().skip(1).enumerate();
    let shared = folders.find_map(|(ups, folder)| Some((ups, path.strip_prefix(folder).ok()?)));
    let (ups, rest) = shared.unwrap_or((0, path));
    "../".repeat(ups) + &paths::text(rest)
}

pub fn path_of(snippet: &Path, name: &str) -> PathBuf {
    outside::normalize(&snippet.with_file_name(name))
}

pub fn is_in_package(name: &str) -> bool {
    name.split('/').any(|part| part == PACKAGES)
}

pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier, "." | "..") || ["/", "./", "../"].iter().any(|it| specifier.starts_with(it))
}

pub fn extension(name: &str) -> &str {
    Path::new(name).extension().and_then(|it| it.to_str()).unwrap_or_default()
}

pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode_with_bom_removal(bytes).0.into_owned()
}
