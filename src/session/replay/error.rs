//! Why a recording cannot be opened.

use std::io;

use crate::explain::excerpt;
use crate::lang::Lang;
use crate::tr;

#[derive(Debug)]
pub enum ReplayError {
    Unreadable(io::Error),
    NotARecording,
    TooLarge,
    TooNew { version: u32 },
    Damaged { line: usize, cause: String },
    CutShort { found: usize, expected: usize },
}

impl ReplayError {
    pub fn render(&self, file: &str, lang: Lang) -> String {
        let file = excerpt(file, 200);
        match self {
            Self::Unreadable(cause) => {
                tr!(lang, "cannot read {file}: {cause}", "无法读取 {file}：{cause}")
            }
            Self::NotARecording => tr!(
                lang,
                "{file} is not a JSON recording. `loopscope record FILE -o OUT.json` makes one",
                "{file} 不是 JSON 录制文件。可以用 `loopscope record FILE -o OUT.json` 生成"
            ),
            Self::TooLarge => tr!(
                lang,
                "{file} is larger than --max-memory allows",
                "{file} 的大小超出了 --max-memory 的限制"
            ),
            Self::TooNew { version } => tr!(
                lang,
                "{file} is in version {version} of the format, which needs a newer loopscope",
                "{file} 使用第 {version} 版格式，需要更新的 loopscope"
            ),
            Self::Damaged { line, cause } => {
                tr!(
                    lang,
                    "the recording {file} is damaged on line {line}: {cause}",
                    "录制文件 {file} 的第 {line} 行已损坏：{cause}"
                )
            }
            Self::CutShort { found, expected } => tr!(
                lang,
                "the recording {file} is damaged: it ends after {found} of its {expected} steps",
                "录制文件 {file} 已损坏：应有 {expected} 步，只找到 {found} 步"
            ),
        }
    }
}

pub fn damaged(line: usize, cause: impl ToString) -> ReplayError {
    let cause = cause.to_string();
    // Each line is parsed by itself, so the parser's own line number would mislead.
    ReplayError::Damaged {
        line,
        cause: excerpt(&cause.replace(" at line 1 column", " at column"), 200),
    }
}
