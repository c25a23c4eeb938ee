//! A quick look at code that is stepped over, to see whether it is worth parsing. The build script
//! shares this file.

/// Whether a line may hold an `await`, an async generator or an `import()`, which all need probes.
pub fn may_suspend(line: &str) -> bool {
    let has = |word| line.contains(word) && line.split(is_between_words).any(|it| it == word);
    has("await") || has("async") && line.contains('*') || line.contains("import(")
}

fn is_between_words(character: char) -> bool {
    !character.is_alphanumeric()
}
