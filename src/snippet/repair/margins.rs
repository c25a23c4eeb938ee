//! What stands to the left of every line: `>` quoting, or a gutter of line numbers.

pub fn unquote(text: &str) -> Option<String> {
    let quoted = || text.lines().filter(|line| depth(line) > 0);
    // A line of code may itself open with `>`, but then no statement follows the sign.
    let holds_code =
        quoted().map(|line| without_quoting(line, depth(line)).trim_start()).any(|rest| {
            rest.starts_with(|c: char| c.is_alphanumeric() || c == '<')
                && rest.contains(['(', '（', '=', '<'])
        });
    let levels =
        quoted().filter(|line| !line.trim_matches(['>', ' ']).is_empty()).map(depth).min()?;
    let lines = text.split('\n').map(|line| without_quoting(line, levels));
    holds_code.then(|| lines.collect::<Vec<_>>().join("\n"))
}

/// The line with up to `levels` of `> ` taken off.
pub fn without_quoting(mut line: &str, levels: usize) -> &str {
    for _ in 0..levels {
        let Some(rest) = line.trim_start().strip_prefix('>') else { break };
        line = rest.strip_prefix([' ', '\u{a0}']).unwrap_or(rest);
    }
    line
}

pub fn depth(line: &str) -> usize {
    line.chars().take_while(|&c| c == '>' || c.is_whitespace()).filter(|&c| c == '>').count()
}

/// Removes the longest run of numbers that count up from line to line.
pub fn remove_gutter(text: &str) -> Option<String> {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let gutter = longest_run(&lines);
    let code = || gutter.iter().map(|&(_, rest)| rest).filter(|rest| !rest.trim().is_empty());
    let filled = lines.iter().filter(|line| !line.trim().is_empty()).count();
    let is_long_enough = gutter.len() >= 2 || gutter.len() == filled;
    // A numbered list in the prose is not a gutter.
    let code_lines =
        code().filter(|rest| super::prose::is_code(rest.trim_start_matches(SEPARATORS))).count();
    if !is_long_enough || code_lines == 0 || code_lines * 3 < code().count() {
        return None;
    }
    let separator = common_separator(code());
    let (first, last) = (gutter.first()?.0, gutter.last()?.0);
    let filled = |line: &&&str| !line.trim().is_empty();
    let neighbours = [lines[..first].iter().rfind(filled), lines[last + 1..].iter().find(filled)];
    // A gutter stands beside all of the code. Numbered keys or items are only a part of it.
    let is_inside_code =
        neighbours.into_iter().flatten().any(|line| opens_or_closes_brackets(line));
    // `1.toString()` and `2 + x` are code, with or without a mistake.
    let is_set_apart = separator.contains(char::is_whitespace) || gutter.len() > 2;
    if is_inside_code || !is_set_apart || continues_a_number(code().next()?) {
        return None;
    }
    for &(index, rest) in &gutter {
        lines[index] = rest.strip_prefix(separator).unwrap_or("");
    }
    Some(lines.join("\n"))
}

fn opens_or_closes_brackets(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(['}', ']', ')', ';'])
        || line.ends_with(['{', '[', '(', ',']) && super::prose::is_code(line)
}

/// Whether no program could start as `rest` does.
fn continues_a_number(rest: &str) -> bool {
    let rest = rest.trim_start_matches(SEPARATORS);
    let is_operator = rest.starts_with(|c: char| "=+-*%&^?,".contains(c) || c.is_ascii_digit());
    is_operator
        || ["/ ", "< ", "<=", "!=", "in ", "instanceof "].iter().any(|it| rest.starts_with(it))
}

const SEPARATORS: [char; 11] = [' ', '\t', '\u{a0}', '|', '│', ':', '：', '.', '、', ')', '>'];

/// Each numbered line's index, with what follows its number. Blank lines may go unnumbered.
fn longest_run<'a>(lines: &[&'a str]) -> Vec<(usize, &'a str)> {
    let (mut longest, mut run) = (Vec::new(), Vec::<(usize, &str)>::new());
    let mut last_number = 0;
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let line = line.trim_start();
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = line[..line.len() - rest.len()].parse::<u32>().ok().map(|it| it as usize);
        let continues = run.last().zip(number).is_some_and(|(&(last_index, _), number)| {
            (last_number + 1..=last_number + index - last_index).contains(&number)
        });
        if !continues {
            longest = std::cmp::max_by_key(std::mem::take(&mut run), longest, Vec::len);
        }
        if let Some(number) = number {
            run.push((index, rest));
            last_number = number;
        }
    }
    std::cmp::max_by_key(run, longest, Vec::len)
}

/// What all the lines have between their number and their code.
fn common_separator<'a>(mut rests: impl Iterator<Item = &'a str>) -> &'a str {
    let first = rests.next().unwrap_or_default();
    let mut separator = &first[..first.len() - first.trim_start_matches(SEPARATORS).len()];
    for rest in rests.filter(|rest| !rest.trim_matches(SEPARATORS).is_empty()) {
        let shared = separator.chars().zip(rest.chars()).take_while(|(a, b)| a == b);
        // Numbers that are aligned left are followed by less space as they grow.
        separator = &separator[..shared.map(|(c, _)| c.len_utf8()).sum()];
    }
    separator
}
