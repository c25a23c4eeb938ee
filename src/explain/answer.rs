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

/// What is left of an answer that begins with this line.
pub fn after<'a>(line: &str, answer: &'a [&'a str]) -> Option<&'a [&'a str]> {
    words(line).try_fold(answer, |rest, word| {
        rest.split_first().filter(|(first, _)| **first == word).map(|(_, rest)| rest)
    })
}

/// An answer that is a numbered list loses its numbers, unless the program prints such a list.
pub fn without_numbering(answer: &str, stdout: &str) -> String {
    let items = |text: &str| -> Option<Vec<String>> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).zip(1..);
        let item = |(line, number): (&str, u32)| {
            let rest = line.strip_prefix(&number.to_string())?;
            [". ", ") ", "、"].iter().find_map(|mark| rest.strip_prefix(mark)).map(str::to_owned)
        };
        lines.map(item).collect()
    };
    items(answer)
        .filter(|_| items(stdout).is_none())
        .map_or_else(|| answer.to_owned(), |items| items.join("\n"))
}
