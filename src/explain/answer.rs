//! An output as someone typed it, in whatever style.

/// Whether an answer gives this output. It may have a line for each line, or run on with spaces,
/// commas or arrows.
pub fn is_answer(answer: &str, stdout: &str) -> bool {
    words(answer).eq(words(stdout))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;，、；→\u{feff}".contains(c));
    let words = words.flat_map(|word| word.split("->")).flat_map(|word| word.split("=>"));
    let words = words.filter(|word| *word != "//" && !word.starts_with("```"));
    words
        .map(|word| word.trim_matches(|c| "'\"`“”‘’[]".contains(c)))
        .filter(|word| !word.is_empty())
}
