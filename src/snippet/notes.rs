//! What the user should know about the text that runs: repairs made, and code lost in comments.

use std::ops::Range;

use super::Snippet;
use super::lexer::{Kind, Token, tokens};
use crate::lang::Lang;
use crate::syntax::{self, Language};
use crate::tr;

/// How the statements that matter here begin.
const OPENINGS: [&str; 10] = [
    "console.log(",
    "setTimeout(",
    "setInterval(",
    "setImmediate(",
    "queueMicrotask(",
    "process.nextTick(",
    "Promise.resolve(",
    "new Promise(",
    "async function ",
    ".then(",
];

impl Snippet {
    /// One note on all that was repaired, and a warning if a comment has swallowed code.
    pub fn notes(&self, lang: Lang) -> Vec<String> {
        let name = &self.name;
        let mut notes = Vec::new();
        if !self.paste.repairs.is_empty() {
            let repairs: Vec<_> = self.paste.repairs.iter().map(|it| it.describe(lang)).collect();
            let repairs = repairs.join(lang.pick(", ", "，"));
            notes.push(tr!(
                lang,
                "repaired {name}: {repairs}. Line numbers are unchanged.",
                "已修复 {name}：{repairs}。行号保持不变。"
            ));
        }
        if let Some((line, call)) = self.swallowed_code() {
            let call = call.trim_matches(['(', '.', ' ']);
            notes.push(tr!(
                lang,
                "warning: the `//` comment on line {line} swallows code, from `{call}` on, which \
                 will not run. If lines were run together when copied, put the line breaks back.",
                "警告：第 {line} 行的 `//` 注释吞掉了从 `{call}` 开始的代码，这部分不会执行。\
                 如果复制时几行连到了一起，请把换行补回去。"
            ));
        }
        notes
    }

    /// The tokens of all the snippet's scripts, at their offsets in its text.
    pub(super) fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        self.scripts().into_iter().flat_map(|script| {
            let offset = script.start;
            tokens(&self.text[script])
                .map(move |token| Token { start: token.start + offset, ..token })
        })
    }

    /// Where the code is: a page's scripts, or all of any other text.
    pub(super) fn scripts(&self) -> Vec<Range<usize>> {
        match self.language {
            Language::Html => {
                syntax::html_scripts(&self.text).into_iter().map(|it| it.body).collect()
            }
            _ => std::iter::once(0..self.text.len()).collect(),
        }
    }

    /// The line of the first comment that runs on into code, and how that code begins.
    fn swallowed_code(&self) -> Option<(usize, &'static str)> {
        let is_one_line = self.text.trim().lines().nth(1).is_none();
        let swallowed = |comment: &str| code_after_remark(comment, is_one_line);
        // Most snippets are cleared by a look at each line, without telling strings from code.
        self.text
            .lines()
            .filter_map(|line| line.split_once("//"))
            .find(|(_, rest)| rest.contains('('))?;
        self.tokens().filter(|token| token.kind == Kind::Comment).find_map(|comment| {
            let call = swallowed(comment.text.strip_prefix("//")?)?;
            Some((self.text[..comment.start].matches('\n').count() + 1, call))
        })
    }
}

/// Code that is commented out on purpose has no remark before it, and code that a remark quotes
/// is introduced, or is no whole statement.
fn code_after_remark(comment: &str, is_one_line: bool) -> Option<&'static str> {
    let found = OPENINGS.into_iter().filter_map(|opening| Some((comment.find(opening)?, opening)));
    let (at, opening) = found.min()?;
    let (remark, code) = (comment[..at].trim(), comment[at..].trim_end());
    let is_code = remark.contains(['{', '}', '='])
        || remark.ends_with([';', '(', ','])
        || opening == ".then(" && !comment[..at].ends_with(' ');
    let last_word = remark.rsplit(' ').next().unwrap_or_default();
    let is_introduced = remark.ends_with(['`', '于', '如'])
        || ["await", "return", "else", "e.g.", "like", "as", "to", "of", "or", "try", "use"]
            .contains(&last_word.trim_end_matches(':'));
    let has_remark = remark.chars().any(char::is_alphanumeric) && !remark.starts_with("if ");
    let has_body = ["console.log(", "=>", "function"].iter().any(|body| code.contains(body));
    let is_statement = code.contains(");") || code.ends_with(['{', '}']) || code.ends_with(')');
    let is_lost =
        has_remark && has_body && is_statement && (is_one_line || !is_code && !is_introduced);
    is_lost.then_some(opening)
}
