//! Any paste is repaired or refused, and all that reads a text without running it survives.

use loopscope::lang::Lang;
use loopscope::snippet::{Raw, Snippet, course};
use loopscope::syntax;

use crate::seeds::{files_under, in_repository};

pub fn check(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    let raw = Raw { name: "stdin".to_owned(), text: text.to_owned(), path: None };
    match raw.snippet(None).or_else(|_| raw.snippet(Some(2))) {
        Ok(snippet) => {
            let lines = text.split(['\n', '\r']).count();
            assert!(snippet.text.lines().count() <= lines, "{}", snippet.text);
            read(&snippet);
        }
        Err(error) => assert!(!error.render(Lang::Zh).is_empty()),
    }
    for exercise in course::in_text(raw) {
        exercise.title(Lang::En);
    }
}

fn read(snippet: &Snippet) {
    snippet.notes(Lang::Zh);
    snippet.prediction();
    snippet.text_without_spoilers();
    snippet.with_loop_variables_copied();
    if let Err(error) = snippet.model() {
        error.render(Lang::En);
    }
    let (colours, sites) = syntax::highlight(&snippet.text, snippet.language);
    let coloured = colours.into_iter().map(|(range, _)| range);
    for range in coloured.chain(sites.iter().map(|site| site.span.range())) {
        assert!(snippet.text.get(range.clone()).is_some(), "{range:?}");
    }
}

/// Each sample as it is, and with one kind of damage.
pub fn seeds() -> Vec<Vec<u8>> {
    let damages: [fn(&str) -> String; 8] = [
        |code| {
            format!(
                "# 第 1 题\n\nWhat does it print?\n\n```js\n{code}```\n\n输出：\n\n```\n1\n2\n```\n"
            )
        },
        |code| {
            format!(
                "## One\n~~~ts\nlet a: number = 1;\n~~~\n## Two\n```jsx\n{code}<a b={{1}} />\n```"
            )
        },
        |code| code.lines().map(|line| format!("> {line}\n")).collect(),
        |code| code.lines().zip(1..).map(|(line, number)| format!("{number} {line}\n")).collect(),
        |code| code.replace("('", "（‘").replace("')", "’）").replace("  ", "\u{a0}\u{200b}"),
        |code| code.replace('>', "&gt;").replace('\'', "&#39;"),
        |code| format!("javascript复制代码{code}// Output: 1 2 3\r\n"),
        |code| format!("Look at this code:\n\x1b[32m{code}\x1b[0m\nThe answer is below."),
    ];
    let samples = files_under(&in_repository("samples"), &["js", "html"]);
    let damaged = samples.iter().zip(damages.iter().cycle());
    let damaged = damaged.map(|(code, damage)| damage(str::from_utf8(code).unwrap()).into_bytes());
    damaged.chain(samples.clone()).collect()
}
