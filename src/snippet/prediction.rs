//! The output that a snippet's author expects, as written in its comments or under its code.

use super::Snippet;
use super::lexer::{Kind, Token, tokens};

/// Words that announce output, the most telling first.
const HEADINGS: [&[&str]; 2] = [
    &["expect", "guess", "predict", "预期", "期望", "预测", "以为"],
    &[
        "output", "result", "answer", "prints", "printed", "logs", "order", "输出", "结果", "答案",
        "打印", "顺序",
    ],
];

/// What joins such a word to the list in a sentence: "the output is", "输出依次为".
const LINKS: [&str; 8] = [" is", " are", " be", " was", "为", "是", "如下", "出"];

const SEPARATORS: [&str; 8] = ["->", "=>", "→", "，", "、", ",", " | ", "；"];

impl Snippet {
    /// The lines of output that the snippet's comments, or the article around it, expect.
    pub fn prediction(&self) -> Option<Vec<String>> {
        let tokens: Vec<_> = self.tokens().collect();
        let literals = Literals::printed_by(&tokens);
        let remarks = remarks(&tokens);
        let announced = HEADINGS.iter().find_map(|words| {
            remarks.iter().find_map(|remark| literals.after_heading(&remark.lines, words))
        });
        let from_article = || {
            let lines = self.paste.answer.as_deref()?.lines().map(str::trim);
            let lines = lines.filter(|line| !line.is_empty() && !line.starts_with("$ "));
            Some(lines.map(|line| line.trim_start_matches("// ")).collect())
        };
        let closing =
            || remarks.last().filter(|remark| remark.closes).map(|remark| remark.lines.clone());
        let announced = announced
            .map(|lines| literals.tidy(&lines))
            .filter(|lines| literals.explain_any(lines));
        let unannounced = || {
            let lines = literals.tidy(&from_article().or_else(closing)?);
            literals.explain_most(&lines).then_some(lines)
        };
        announced.or_else(unannounced).or_else(|| numbered_calls(&tokens))
    }
}

/// The lines that follow "Output:" or the like in the prose under some code.
pub(super) fn under_heading(prose: &str, code: &str) -> Option<String> {
    let literals = Literals::printed_by(&tokens(code).collect::<Vec<_>>());
    let lines: Vec<_> = prose.lines().map(str::trim).collect();
    let answer = HEADINGS.iter().find_map(|words| literals.after_heading(&lines, words))?;
    Some(answer.join("\n"))
}

/// Comments with no code between them.
struct Remark<'a> {
    lines: Vec<&'a str>,
    /// No code follows.
    closes: bool,
}

fn remarks<'a>(tokens: &[Token<'a>]) -> Vec<Remark<'a>> {
    let runs = tokens.split(|token| !matches!(token.kind, Kind::Comment | Kind::Newline));
    let last_start = tokens.last().map(|token| token.start);
    let remarks = runs.map(|run| {
        let comments = run.iter().filter(|token| token.kind == Kind::Comment);
        let lines = comments.flat_map(|comment| comment.text.trim_end_matches("*/").lines());
        let lines = lines.map(|line| line.trim().trim_start_matches(['/', '*']).trim()).collect();
        Remark { lines, closes: run.last().map(|token| token.start) == last_start }
    });
    remarks.filter(|remark| !remark.lines.is_empty()).collect()
}

/// If the line is a heading, what follows it on the same line.
fn heading<'a>(line: &'a str, words: &[&str]) -> Option<&'a str> {
    let has_word = |title: &str| words.iter().any(|word| title.to_lowercase().contains(word));
    let is_short = |title: &str, most| {
        title.split_whitespace().count() <= most && title.chars().count() <= 10 * most
    };
    if let Some((title, rest)) = line.split_once([':', '：']) {
        return (has_word(title) && is_short(title, 5)).then_some(rest.trim());
    }
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    if has_word(first) && !has_word(rest) && is_short(first, 1) {
        return Some(rest.trim());
    }
    (has_word(line) && is_short(line, 2)).then_some("")
}

/// The strings and numbers in the program, from which its output is mostly made. Longest first.
struct Literals<'a>(Vec<&'a str>);

impl<'a> Literals<'a> {
    /// Enough for any puzzle, and a bound on the search in a large program.
    const MOST: usize = 500;

    fn printed_by(tokens: &[Token<'a>]) -> Self {
        let mut literals: Vec<_> = tokens.iter().filter_map(literal).take(Self::MOST).collect();
        literals.sort_by_key(|literal| std::cmp::Reverse(literal.len()));
        Self(literals)
    }

    /// What follows the first heading that has one of `words`, up to a blank line or the next heading.
    fn after_heading<'l>(&self, lines: &[&'l str], words: &[&str]) -> Option<Vec<&'l str>> {
        let announced = |line| self.list_in_sentence(line, words).or_else(|| heading(line, words));
        let (index, same_line) =
            lines.iter().enumerate().find_map(|(index, line)| Some((index, announced(*line)?)))?;
        if !same_line.is_empty() {
            return Some(vec![same_line]);
        }
        let is_next_heading = |line: &str| {
            line.ends_with([':', '：'])
                && HEADINGS.iter().any(|words| heading(line, words).is_some())
                || heading(line, &["actual", "实际"]).is_some()
        };
        let below = lines[index + 1..].iter().copied().skip_while(|line| line.is_empty());
        Some(below.take_while(|line| !line.is_empty() && !is_next_heading(line)).collect())
    }

    /// The list that ends a sentence such as "the whole output is 1, 3, 2". No colon marks where it
    /// starts, so it counts only if it is plainly made of what the program prints.
    fn list_in_sentence<'l>(&self, line: &'l str, words: &[&str]) -> Option<&'l str> {
        const LONGEST_LEAD_IN: usize = 80;
        let lower = line.to_ascii_lowercase();
        let starts = line.char_indices().take(LONGEST_LEAD_IN);
        let starts =
            starts.take_while(|&(_, c)| !":：".contains(c)).map(|(at, c)| at + c.len_utf8());
        let leads_in = |&start: &usize| {
            let (lead, mut ends) = (&lower[..start], HEADINGS.into_iter().flatten().chain(&LINKS));
            ends.any(|end| lead.ends_with(end)) && words.iter().any(|word| lead.contains(word))
        };
        let mut lists = starts.filter(leads_in).map(|start| {
            let rest = line[start..].trim_start_matches([' ', ':', '：', '，']);
            [". ", "。"].iter().fold(rest, |rest, stop| rest.split(stop).next().unwrap_or(rest))
        });
        lists.find(|list| {
            let entries = self.tidy(&[list]);
            self.explain_most(&entries) && self.explain(&entries[0])
        })
    }

    /// One entry a printed line, without bullets, quotes or asides.
    fn tidy(&self, lines: &[&str]) -> Vec<String> {
        let lines: Vec<_> = lines.iter().copied().filter(|line| !line.is_empty()).collect();
        let entries = if let [line] = lines[..] { self.split(line) } else { lines };
        entries.into_iter().map(|entry| self.bare(entry).to_owned()).collect()
    }

    fn split<'l>(&self, line: &'l str) -> Vec<&'l str> {
        let line = line.trim_end_matches(['.', '。']);
        if let Some(entries) = self.spell(line) {
            return entries;
        }
        let separator = SEPARATORS.into_iter().find(|separator| line.contains(separator));
        let is_numbers = line.split_whitespace().all(|word| word.parse::<f64>().is_ok());
        match separator.or(is_numbers.then_some(" ")) {
            Some(separator) => {
                line.split(separator).map(str::trim).filter(|entry| !entry.is_empty()).collect()
            }
            None => vec![line],
        }
    }

    /// The line as a row of literals with spaces between them, if it is one.
    fn spell<'l>(&self, mut rest: &'l str) -> Option<Vec<&'l str>> {
        let mut entries = Vec::new();
        while !rest.is_empty() {
            let is_next = |literal: &&&str| {
                rest.strip_prefix(**literal)
                    .is_some_and(|after| after.is_empty() || after.starts_with(' '))
            };
            let (entry, after) = rest.split_at(self.0.iter().find(is_next)?.len());
            entries.push(entry);
            rest = after.trim_start();
        }
        Some(entries)
    }

    /// The entry without what people put around it, where that leaves one of the literals.
    fn bare<'l>(&self, entry: &'l str) -> &'l str {
        let unnumbered = entry.trim_start_matches(|c: char| c.is_ascii_digit());
        let unlisted = unnumbered.trim_start_matches(['.', ')', '、', ':', '-', '=', '>', ' ']);
        let without_aside =
            |entry: &'l str| entry.split(['(', '（', '←']).next().unwrap_or(entry).trim();
        let forms = [entry, unlisted, without_aside(entry), without_aside(unlisted)];
        let mut forms =
            forms.into_iter().flat_map(|form| [form, form.trim_matches(['\'', '"', '`'])]);
        forms.find(|form| self.0.contains(form)).unwrap_or(entry)
    }

    fn explain(&self, line: &str) -> bool {
        let is_value =
            line.parse::<f64>().is_ok() || matches!(line, "undefined" | "true" | "false");
        let is_word = |literal: &str| literal.chars().any(char::is_alphabetic);
        is_value
            || self
                .0
                .iter()
                .any(|literal| line == *literal || is_word(literal) && line.starts_with(literal))
    }

    fn explain_any(&self, lines: &[String]) -> bool {
        lines.iter().any(|line| self.explain(line))
    }

    fn explain_most(&self, lines: &[String]) -> bool {
        lines.len() >= 2
            && lines.iter().filter(|line| self.explain(line)).count() * 3 >= lines.len() * 2
    }
}

fn literal<'a>(token: &Token<'a>) -> Option<&'a str> {
    let text = match token.kind {
        Kind::String => token.text.get(1..token.text.len() - 1)?,
        Kind::Template => token.text.trim_matches(['`', '$', '{', '}']),
        Kind::Word if token.text.starts_with(|c: char| c.is_ascii_digit()) => token.text,
        _ => return None,
    };
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// The order given by numbers beside the calls, as in `console.log('b'); // 2`.
fn numbered_calls(tokens: &[Token]) -> Option<Vec<String>> {
    let mut calls = Vec::new();
    for line in tokens.split(|token| token.kind == Kind::Newline) {
        let Some(call) = line.windows(4).find(|call| call[0].text == "log" && call[1].text == "(")
        else {
            continue;
        };
        let comment = line.last().filter(|token| token.kind == Kind::Comment)?;
        let digits = comment.text.trim_start_matches(['/', '*', ' ', '(', '#', '第']);
        let place: usize = digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        calls.push((place, literal(&call[2]).filter(|_| call[3].text == ")")?));
    }
    calls.sort_unstable();
    let is_order = calls.len() >= 2 && calls.iter().zip(1..).all(|(&(place, _), nth)| place == nth);
    // `console.log(2); // 2` may only say what the call prints.
    let is_echo = calls.iter().all(|(place, text)| place.to_string() == *text);
    (is_order && !is_echo).then(|| calls.into_iter().map(|(_, text)| text.to_owned()).collect())
}
