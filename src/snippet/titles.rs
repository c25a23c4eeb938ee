//! The titles that an article's headings give to its programs.

use rustc_hash::FxHashMap;

/// Headings that only say that code follows.
const LABELS: [&str; 8] =
    ["code", "question", "example", "snippet", "题目", "代码", "问题", "示例"];

struct Heading {
    line: usize,
    level: usize,
    title: String,
}

/// A title for the block that starts on each of these lines. Blocks that share one are counted.
pub fn of_blocks(article: &str, lines: impl Iterator<Item = usize>) -> Vec<Option<String>> {
    let headings = headings(article);
    let mut uses = FxHashMap::default();
    let title = |line| {
        let title = telling_title(&headings[..headings.partition_point(|it| it.line < line)])?;
        let nth = *uses.entry(title).and_modify(|nth| *nth += 1).or_insert(1);
        Some(if nth == 1 { title.to_owned() } else { format!("{title} ({nth})") })
    };
    lines.map(title).collect()
}

/// The last of these headings, or the one that it stands under if it is a mere label.
fn telling_title(above: &[Heading]) -> Option<&str> {
    let last = above.last()?;
    let is_label =
        LABELS.contains(&last.title.trim_end_matches([':', '：']).to_lowercase().as_str());
    let parent = if is_label { above.iter().rfind(|it| it.level < last.level) } else { None };
    Some(&parent.unwrap_or(last).title)
}

/// The `#` headings. Those inside a fence are code.
fn headings(article: &str) -> Vec<Heading> {
    let (mut headings, mut is_fenced) = (Vec::new(), false);
    for (text, line) in article.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..) {
        if text.starts_with("```") || text.starts_with("~~~") {
            // A fence that names a language opens a block, even if the last was never closed.
            is_fenced = !is_fenced || !text.trim_start_matches(['`', '~']).is_empty();
        }
        let title = text.trim_start_matches('#');
        let level = text.len() - title.len();
        // No comment starts with two, so such a line ends a block that was left open.
        if (level > 1 || level == 1 && !is_fenced) && title.starts_with(char::is_whitespace) {
            headings.push(Heading { line, level, title: plain(title) });
        }
    }
    headings
}

/// Without markup, and without the article's own number, since our lists have theirs.
fn plain(title: &str) -> String {
    let mut title = title.trim_matches([' ', '\t', '#']).replace(['`', '*'], "");
    while let Some((before, rest)) = title.split_once('[')
        && let Some((text, rest)) = rest.split_once("](")
        && let Some((_address, after)) = rest.split_once(')')
    {
        title = format!("{before}{text}{after}");
    }
    let after_number = title.trim_start_matches(|c: char| c.is_ascii_digit());
    match after_number.strip_prefix(['.', '、', ')', '．']).map(str::trim_start) {
        Some(words)
            if words.starts_with(|c: char| !c.is_ascii_digit()) && after_number != title =>
        {
            words.to_owned()
        }
        _ => title,
    }
}
