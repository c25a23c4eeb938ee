//! Why there is no trace at all.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::engine::SyntaxError;
use crate::lang::Lang;
use crate::syntax::MAX_NESTING;
use crate::tr;

/// How much of a long line is shown on each side of the caret.
const CONTEXT_CHARS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum SimulateError {
    /// `column` counts bytes of `text`, which is the offending line, from 1.
    Syntax {
        file: String,
        line: u32,
        column: u32,
        text: String,
        message: String,
    },
    /// The source nests deeper than can be compiled.
    TooDeep {
        line: u32,
    },
    /// One function, or the top level, has more scopes than the engine can number.
    TooLong {
        line: u32,
    },
    /// A file such as a `.vue` component, which needs a compiler of its own.
    ForeignFile {
        file: String,
    },
    StandardDecorator {
        file: String,
        line: u32,
    },
    /// A `tsconfig.json`, or one that it extends, is out of bounds, missing or invalid.
    BadConfig {
        file: String,
        is_refused: bool,
    },
    /// When its time came, no element matched the selector of a `--click` or a `--type`.
    NoTarget {
        flag: &'static str,
        selector: String,
        at_ms: f64,
    },
    /// A fault of ours, or of the machine's.
    Internal(String),
}

impl SimulateError {
    pub fn syntax(file: &str, source: &str, error: SyntaxError) -> Self {
        let SyntaxError { message, line, column } = error;
        if message == "Maximum call stack size exceeded" {
            return Self::TooDeep { line };
        }
        let text = source.lines().nth(line.saturating_sub(1) as usize).unwrap_or_default();
        Self::Syntax { file: file.to_owned(), line, column, text: text.to_owned(), message }
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::Internal(cause.to_string())
    }

    /// A syntax error exits 1, as in Node.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Syntax { .. } => 1,
            _ => 2,
        }
    }

    pub fn render(&self, lang: Lang) -> String {
        match self {
            Self::Syntax { file, line, column, text, message } => {
                let (file, message) = (visible(file), visible(message));
                format!("{file}:{line}\n{}\n\nSyntaxError: {message}", with_caret(text, *column))
            }
            Self::TooDeep { line } => tr!(
                lang,
                "the code nests too deeply on line {line}: the limit is {MAX_NESTING} levels",
                "第 {line} 行的代码嵌套过深：上限为 {MAX_NESTING} 层"
            ),
            Self::TooLong { line } => tr!(
                lang,
                "one function, or the top level, has too many blocks and branches by line {line}: the limit is 65,000 scopes. Split it into functions",
                "到第 {line} 行，单个函数（或顶层）的块和分支过多：上限为 65,000 个作用域。请拆分成多个函数"
            ),
            Self::ForeignFile { file } => {
                let file = visible(file);
                tr!(
                    lang,
                    "{file} needs a compiler that loopscope does not have. Bundle it with a source map, and run the bundle",
                    "{file} 需要专门的编译器，loopscope 没有。请先打包并生成 source map，再运行打包产物"
                )
            }
            Self::StandardDecorator { file, line } => {
                let file = visible(file);
                tr!(
                    lang,
                    "{file}:{line}: loopscope cannot compile standard decorators or `accessor` fields. Legacy decorators run if tsconfig.json sets experimentalDecorators",
                    "{file}:{line}：loopscope 无法编译标准装饰器和 `accessor` 字段。在 tsconfig.json 中开启 experimentalDecorators 后，可以运行旧版装饰器"
                )
            }
            Self::BadConfig { file, is_refused: true } => {
                let file = visible(file);
                tr!(
                    lang,
                    "TypeScript's settings lead to {file}, which an import may not reach. Use --allow-read to permit it",
                    "TypeScript 的配置指向了 {file}，它超出了允许导入的范围。可用 --allow-read 放行"
                )
            }
            Self::BadConfig { file, .. } => {
                let file = visible(file);
                tr!(
                    lang,
                    "cannot load TypeScript's settings: {file} is missing or invalid",
                    "无法加载 TypeScript 的配置：{file} 不存在或内容有误"
                )
            }
            Self::NoTarget { flag, selector, at_ms } => tr!(
                lang,
                "--{flag}: nothing on the page matches '{selector}' at {at_ms} ms",
                "--{flag}：{at_ms} ms 时页面上没有匹配 '{selector}' 的元素"
            ),
            Self::Internal(cause) => {
                tr!(lang, "the simulation failed: {cause}", "模拟失败：{cause}")
            }
        }
    }
}

impl fmt::Display for SimulateError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(Lang::En))
    }
}

impl std::error::Error for SimulateError {}

pub fn with_caret(line: &str, column: u32) -> String {
    let (before, after) =
        line.split_at(line.floor_char_boundary(column.saturating_sub(1) as usize));
    let cut = before.char_indices().rev().nth(CONTEXT_CHARS).map_or(0, |(index, _)| index);
    let before = visible(&before[cut..]);
    let after = visible(&after.chars().take(CONTEXT_CHARS).collect::<String>());
    format!("{before}{after}\n{}^", " ".repeat(before.width()))
}

fn visible(text: &str) -> String {
    text.replace(char::is_control, " ")
}
