//! The fenced blocks of a Markdown text.

use std::iter::Peekable;

use super::{Candidate, margins, prose};
use crate::snippet::Block;
use crate::snippet::lexer::{Kind, tokens};

pub struct Article {
    /// The blocks that hold programs, as against output, shell commands or data.
    pub candidates: Vec<Candidate>,
    pub has_prose: bool,
    /// Read as JavaScript, its first fence is templates that could only throw: it is in no comment
    /// or string, and follows no name of the program's that would be their tag.
    pub cannot_run: bool,
}

pub fn read(text: &str) -> Option<Article> {
    if !text.contains("```") && !text.contains("~~~") {
        return None;
    }
    let (mut fenced, mut has_prose) = (Vec::new(), false);
    let mut first_fence = None;
    let mut lines = text.lines().zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        match Fence::opened_by(line) {
            Some(fence) => {
                first_fence.get_or_insert(fence.marker.as_ptr().addr() - text.as_ptr().addr());
                fenced.push(fence.take_block(number, &mut lines));
            }
            None => has_prose |= !line.trim_matches(['>', ' ', '\t']).is_empty(),
        }
    }
    let first_fence = first_fence?;
    let mut candidates = programs_among(&fenced);
    if candidates.is_empty() {
        // Only the closing fence was copied.
        let code = text[..first_fence].to_owned();
        if !code.lines().any(prose::is_code) {
            return None;
        }
        let block = Block { number: 1, first_line: 1, last_line: code.lines().count(), code };
        (candidates, has_prose) = (vec![Candidate { block, extension: None, answer: None }], false);
    }
    let opens_in_code = tokens(text)
        .find(|token| token.end() > first_fence)
        .is_some_and(|token| token.start == first_fence && token.kind == Kind::Template);
    let cannot_run = opens_in_code && !ends_in_tag(&text[..first_fence]);
    Some(Article { candidates, has_prose, cannot_run })
}

fn ends_in_tag(code: &str) -> bool {
    let words = || tokens(code).filter(|it| !matches!(it.kind, Kind::Comment | Kind::Newline));
    let defines = words().any(|token| token.kind == Kind::Mark('=') || token.text == "function");
    defines && words().last().is_some_and(|last| last.kind == Kind::Word)
}

struct Fence<'a> {
    marker: &'a str,
    quoting: usize,
    indent: usize,
    /// What follows the marker: a language and its attributes, or by mistake the code.
    info: &'a str,
}

struct Fenced {
    language: String,
    first_line: usize,
    code: String,
}

impl<'a> Fence<'a> {
    fn opened_by(line: &'a str) -> Option<Self> {
        let quoting = margins::depth(line);
        let unquoted = margins::without_quoting(line, quoting);
        let fence = unquoted
            .trim_start_matches(|c: char| c.is_whitespace() || super::characters::is_invisible(c));
        let symbol = fence.chars().next().filter(|c| matches!(c, '`' | '~'))?;
        let info = fence.trim_start_matches(symbol);
        let marker = &fence[..fence.len() - info.len()];
        let indent = unquoted.chars().take_while(|c| c.is_whitespace()).count();
        (marker.len() >= 3).then_some(Self { marker, quoting, indent, info: info.trim() })
    }

    fn take_block(
        &self,
        opened_on: usize,
        lines: &mut Peekable<impl Iterator<Item = (&'a str, usize)>>,
    ) -> Fenced {
        let word = self.info.split([' ', '{', ':', ',', '\t']).next().unwrap_or_default();
        let language = word.to_ascii_lowercase();
        let after_language =
            if extension_of(&language).is_some() { &self.info[word.len()..] } else { self.info };
        let same_line = after_language.contains('(').then_some(after_language);
        let language = if same_line == Some(self.info) { String::new() } else { language };

        let mut code = String::new();
        let own = std::iter::from_fn(|| lines.next_if(|(line, _)| !self.is_opened_again_by(line)));
        for line in same_line.into_iter().chain(own.map(|(line, _)| self.content_of(line))) {
            if let Some(last) =
                line.trim_end().strip_suffix(self.marker).filter(|last| self.may_end_with(last))
            {
                let last = last.trim_end_matches(['`', '~']);
                if !last.trim().is_empty() {
                    code.extend([last, "\n"]);
                }
                break;
            }
            code.extend([line, "\n"]);
        }
        Fenced { language, first_line: opened_on + usize::from(same_line.is_none()), code }
    }

    /// Where the next program starts, a block ends whose closing fence was forgotten.
    fn is_opened_again_by(&self, line: &str) -> bool {
        let is_program = |next: &Fence| extension_of(&next.info.to_ascii_lowercase()).is_some();
        Fence::opened_by(line).is_some_and(|next| next.marker == self.marker && is_program(&next))
    }

    /// A closing fence has a line to itself, or was typed right after the last statement.
    fn may_end_with(&self, last: &str) -> bool {
        let last = last.trim_end_matches(['`', '~']).trim();
        last.is_empty() || last.ends_with([';', ')', '}', '>']) && !last.contains("//")
    }

    fn content_of(&self, line: &'a str) -> &'a str {
        let line = margins::without_quoting(line, self.quoting);
        let indent = line.chars().take(self.indent).take_while(|c| c.is_whitespace());
        &line[indent.map(char::len_utf8).sum()..]
    }
}

fn programs_among(fenced: &[Fenced]) -> Vec<Candidate> {
    let is_program = |block: &Fenced| {
        let has_code = block.code.contains(['(', '（', '=']);
        match extension_of(&block.language) {
            Some(extension) => has_code || extension == "html" || fenced.len() == 1,
            None if block.language.is_empty() || fenced.len() == 1 => {
                let unquoted = |line| margins::without_quoting(line, margins::depth(line));
                let bare = |line| {
                    unquoted(line)
                        .trim_start_matches(|c: char| c.is_ascii_digit() || " |:.".contains(c))
                };
                block.code.contains("<script")
                    || has_code && block.code.lines().map(bare).any(prose::is_code)
            }
            None => false,
        }
    };
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut follows_program = false;
    for block in fenced.iter().filter(|block| !block.code.trim().is_empty()) {
        if is_program(block) {
            let Fenced { first_line, code, .. } = block;
            let (number, last_line) = (candidates.len() + 1, first_line + code.lines().count() - 1);
            let extension = extension_of(&block.language);
            let block = Block { number, first_line: *first_line, last_line, code: code.clone() };
            candidates.push(Candidate { block, extension, answer: None });
            follows_program = true;
        } else if std::mem::take(&mut follows_program)
            && let Some(program) = candidates.last_mut()
        {
            program.answer = Some(block.code.clone());
        }
    }
    candidates
}

fn extension_of(language: &str) -> Option<&'static str> {
    Some(match language {
        "js" | "javascript" | "jsx" | "node" | "nodejs" | "es6" => "js",
        "mjs" => "mjs",
        "cjs" => "cjs",
        "ts" | "typescript" | "tsx" => "ts",
        "html" | "htm" => "html",
        _ => return None,
    })
}

/// What stands between the block whose code ends on this line and the next block.
pub fn prose_after(text: &str, last_line: usize) -> String {
    let is_prose = |line: &&str| !line.contains("```") && !line.contains("~~~");
    text.split_inclusive('\n').skip(last_line + 1).take_while(is_prose).collect()
}
