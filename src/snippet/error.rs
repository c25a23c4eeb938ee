//! Why a snippet could not be loaded.

use std::{fmt, io};

use crate::lang::Lang;
use crate::tr;

#[derive(Debug)]
pub enum LoadError {
    /// Neither a file nor a sample. `meant` is a sample with a similar name.
    NotFound {
        file: String,
        meant: Option<&'static str>,
    },
    Folder {
        file: String,
    },
    Unreadable {
        file: String,
        cause: io::Error,
    },
    TooLarge {
        file: String,
    },
    NotText {
        file: String,
    },
    /// An article holds no program.
    NoCode {
        file: String,
    },
    /// An article holds several programs, and none was chosen.
    SeveralBlocks {
        file: String,
        blocks: Vec<Block>,
    },
    NoSuchBlock {
        file: String,
        asked: usize,
        count: usize,
    },
    /// The `// loopscope:` comment on `line` is wrong.
    BadOptions {
        file: String,
        line: usize,
        cause: String,
    },
    /// That comment names an option which only the user may give.
    ForbiddenOption {
        file: String,
        line: usize,
        flag: String,
    },
}

/// One code block of an article.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// What `--block` takes: 1 for the first.
    pub number: usize,
    pub first_line: usize,
    pub last_line: usize,
    pub code: String,
}

impl Block {
    /// Its place and the start of its code, on one line.
    pub fn summary(&self, lang: Lang) -> String {
        let Self { first_line, last_line, .. } = self;
        let opening = self.code.lines().map(str::trim).find(|line| !line.is_empty());
        let visible = opening.unwrap_or_default().chars().filter(|c| !c.is_control());
        let opening: String = visible.take(48).collect();
        tr!(
            lang,
            "lines {first_line}-{last_line}: {opening}",
            "第 {first_line}-{last_line} 行：{opening}"
        )
    }
}

impl LoadError {
    pub fn render(&self, lang: Lang) -> String {
        match self {
            Self::NotFound { file, meant: Some(meant) } => tr!(
                lang,
                "{file}: no such file or sample. Did you mean the sample `{meant}`?",
                "{file}：没有这个文件或示例。你要找的是示例 `{meant}` 吗？"
            ),
            Self::NotFound { file, meant: None } => tr!(
                lang,
                "{file}: no such file or sample. `loopscope samples` lists the samples.",
                "{file}：没有这个文件或示例。`loopscope samples` 可以列出所有示例。"
            ),
            Self::Folder { file } => tr!(
                lang,
                "{file} is a folder (directory). Name the file in it to run.",
                "{file} 是一个文件夹，请指定其中要运行的文件。"
            ),
            Self::Unreadable { file, cause } => {
                tr!(lang, "cannot read {file}: {cause}", "无法读取 {file}：{cause}")
            }
            Self::TooLarge { file } => tr!(
                lang,
                "{file} is too large: the limit for source is 2 MB.",
                "{file} 太大：源码不能超过 2 MB。"
            ),
            Self::NotText { file } => tr!(
                lang,
                "{file} is not valid text: it is binary, or in another encoding. Save it as UTF-8.",
                "{file} 不是有效的文本：它是二进制文件，或使用了别的编码（如 GBK）。请另存为 UTF-8。"
            ),
            Self::NoCode { file } => tr!(
                lang,
                "{file} has no block of JavaScript, TypeScript or HTML to run.",
                "{file} 中没有可以运行的 JavaScript、TypeScript 或 HTML 代码块。"
            ),
            Self::SeveralBlocks { file, blocks } => several_blocks(file, blocks, lang),
            Self::NoSuchBlock { file, asked, count } => tr!(
                lang,
                "{file} has no code block {asked}: it has {count}, and --block counts from 1.",
                "{file} 没有第 {asked} 个代码块：一共只有 {count} 个，--block 从 1 开始计数。"
            ),
            Self::BadOptions { file, line, cause } => tr!(
                lang,
                "{file}:{line}: in the `loopscope:` comment: {cause}",
                "{file}:{line}：`loopscope:` 注释有误：{cause}"
            ),
            Self::ForbiddenOption { file, line, flag } => tr!(
                lang,
                "{file}:{line}: a snippet cannot set its own access or limits. Take `{flag}` out of \
                 the `loopscope:` comment, and give it on the command line if you trust the code.",
                "{file}:{line}：代码片段不能自行设置访问权限或运行上限。请从 `loopscope:` 注释中删去 \
                 `{flag}`；如果你信任这段代码，可以在命令行上给出它。"
            ),
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(Lang::En))
    }
}

impl std::error::Error for LoadError {}

fn several_blocks(file: &str, blocks: &[Block], lang: Lang) -> String {
    let count = blocks.len();
    let width = count.to_string().len().max(2);
    let mut message = tr!(
        lang,
        "{file} has {count} code blocks. Choose one with --block N:",
        "{file} 中有 {count} 个代码块，请用 --block N 选择一个："
    );
    for block in blocks {
        message += &format!("\n  --block {:<width$}  {}", block.number, block.summary(lang));
    }
    message
}
