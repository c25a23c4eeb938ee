//! Takes the code out of what was pasted with it, and mends what copying did to it.
//!
//! No step adds or removes a line, so line numbers stay true. Valid JavaScript is left alone, but
//! for wrapping that only happens to parse, and could do nothing but throw: a fence, a blog's label,
//! and output under a heading.

mod characters;
mod entities;
mod fences;
mod labels;
mod margins;
mod prose;
mod signs;

use std::collections::BTreeSet;

use super::prediction::under_heading;
use super::{Block, LoadError, Snippet, file_type};
use crate::engine::is_valid_program;
use crate::lang::Lang;
use crate::syntax::{self, Language};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    Fence,
    Prose,
    Label,
    Quoting,
    Gutter,
    CurlyQuotes,
    FullWidth,
    Invisible,
    Colours,
    Entities,
}

impl Repair {
    pub fn describe(self, lang: Lang) -> &'static str {
        match self {
            Self::Fence => lang.pick("removed a Markdown fence", "去掉了 Markdown 代码围栏"),
            Self::Prose => lang.pick("left out the prose around the code", "略去了代码前后的文字"),
            Self::Label => lang.pick("removed a blog's label", "去掉了“复制代码”之类的标签"),
            Self::Quoting => lang.pick("removed `>` quoting", "去掉了 `>` 引用符号"),
            Self::Gutter => lang.pick("removed a line-number gutter", "去掉了行号栏"),
            Self::CurlyQuotes => lang.pick("straightened curly quotes", "把弯引号改成了直引号"),
            Self::FullWidth => lang.pick("replaced full-width punctuation", "把全角标点改成了半角"),
            Self::Colours => lang.pick("removed terminal colour codes", "去掉了终端颜色代码"),
            Self::Entities => lang.pick("decoded HTML entities", "还原了 HTML 实体"),
            Self::Invisible => {
                lang.pick("removed zero-width or non-breaking spaces", "去掉了零宽空格或不换行空格")
            }
        }
    }
}

/// What was done to a snippet's text, and what was learned from the parts left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paste {
    pub repairs: BTreeSet<Repair>,
    /// The output that the article gives under the code.
    pub answer: Option<String>,
}

/// One stretch of code in an article, before any is chosen.
struct Candidate {
    block: Block,
    /// The extension that its fence names.
    extension: Option<&'static str>,
    answer: Option<String>,
}

pub fn repair(snippet: Snippet, block: Option<usize>) -> Result<Snippet, LoadError> {
    let is_typed = file_type(&snippet.name).is_some();
    let mut draft = Draft { snippet, is_typed, block, has_chosen: false };
    draft.mend()?;
    match draft.block {
        None | Some(1) => Ok(draft.snippet),
        Some(asked) => Err(LoadError::NoSuchBlock { file: draft.snippet.name, asked, count: 1 }),
    }
}

struct Draft {
    snippet: Snippet,
    /// An extension or a fence has named the language.
    is_typed: bool,
    /// The `--block` that has yet to be applied.
    block: Option<usize>,
    has_chosen: bool,
}

impl Draft {
    fn mend(&mut self) -> Result<(), LoadError> {
        if self.snippet.language == Language::Html && opens_with_tag(self.text()) {
            self.mend_page();
            return Ok(());
        }
        self.apply(Repair::Colours, characters::remove_colours);
        self.take_fenced_block()?;
        self.take_off_labels();
        self.take_off_output();
        if self.is_sound() {
            return Ok(());
        }
        if self.text().contains('\0') {
            return Err(LoadError::NotText { file: self.snippet.name.clone() });
        }
        // Either margin may be the outer one.
        self.apply(Repair::Quoting, margins::unquote);
        if self.apply(Repair::Gutter, margins::remove_gutter) {
            self.apply(Repair::Quoting, margins::unquote);
            self.take_fenced_block()?;
        }
        self.apply(Repair::Label, labels::remove);
        if self.is_page() {
            self.snippet.language = Language::Html;
            self.mend_page();
            return Ok(());
        }
        if self.settles() {
            return Ok(());
        }
        self.leave_out_prose()?;
        if self.settles() || self.decode_entities() && self.settles() {
            return Ok(());
        }
        self.snippet.text =
            characters::mend(&self.snippet.text, &mut self.snippet.paste.repairs).into();
        self.settles();
        Ok(())
    }

    fn text(&self) -> &str {
        &self.snippet.text
    }

    fn apply(&mut self, repair: Repair, step: fn(&str) -> Option<String>) -> bool {
        let Some(text) = step(self.text()) else { return false };
        self.snippet.text = text.into();
        self.snippet.paste.repairs.insert(repair);
        true
    }

    /// Code may hold entities of its own, so they are decoded only if that leads to valid code.
    fn decode_entities(&mut self) -> bool {
        let Some(decoded) = entities::decode(self.text()) else { return false };
        let mended = characters::mend(&decoded, &mut BTreeSet::new());
        let helps = is_valid(&mended, self.snippet.language)
            || !self.is_typed && is_valid(&mended, Language::TypeScript);
        helps && self.apply(Repair::Entities, entities::decode)
    }

    /// Whether nothing needs mending. Text without a sign of damage never starts an engine.
    fn is_sound(&self) -> bool {
        let Snippet { text, language, .. } = &self.snippet;
        let is_suspect = signs::of_damage(text) || self.may_need_compiling();
        *language != Language::Html && (!is_suspect || is_valid(text, *language))
    }

    /// Whether the text is valid now, perhaps as TypeScript, which then becomes its language.
    fn settles(&mut self) -> bool {
        if is_valid(self.text(), self.snippet.language) {
            return true;
        }
        let is_typescript =
            self.may_need_compiling() && is_valid(self.text(), Language::TypeScript);
        if is_typescript {
            self.snippet.language = Language::TypeScript;
        }
        is_typescript
    }

    /// People write JSX in `.js` files too.
    fn may_need_compiling(&self) -> bool {
        !self.is_typed && signs::of_types(self.text()) || syntax::may_have_jsx(self.text())
    }

    fn is_page(&self) -> bool {
        let is_script_tag = |line: &str| {
            line.trim_start().starts_with('<') && line.to_ascii_lowercase().contains("<script")
        };
        let may_be_page = !self.is_typed && opens_with_tag(self.text());
        self.snippet.language == Language::Html
            || may_be_page
            || self.text().lines().any(is_script_tag)
    }

    fn mend_page(&mut self) {
        if !self.text().chars().any(characters::is_damage) {
            return;
        }
        let page = self.snippet.text.clone();
        let (mut mended, mut copied) = (String::new(), 0);
        for script in
            syntax::html_scripts(&page).into_iter().filter(syntax::HtmlScript::is_javascript)
        {
            let code = &page[script.body.clone()];
            if signs::of_damage(code) && !is_valid(code, Language::JavaScript) {
                mended += &page[copied..script.body.start];
                mended += &characters::mend(code, &mut self.snippet.paste.repairs);
                copied = script.body.end;
            }
        }
        self.snippet.text = (mended + &page[copied..]).into();
    }

    fn take_fenced_block(&mut self) -> Result<(), LoadError> {
        let Some(article) = fences::read(self.text()) else { return Ok(()) };
        if !article.cannot_run && is_valid(self.text(), self.snippet.language) {
            return Ok(());
        }
        let whole = self.snippet.text.clone();
        self.choose(article.candidates)?;
        if self.snippet.paste.answer.is_none() {
            let prose = fences::prose_after(&whole, self.text().lines().count());
            self.snippet.paste.answer = under_heading(&prose, self.text());
        }
        self.snippet.paste.repairs.insert(Repair::Fence);
        if article.has_prose {
            self.snippet.paste.repairs.insert(Repair::Prose);
        }
        Ok(())
    }

    fn take_off_labels(&mut self) {
        let Some(code) = labels::remove(self.text()) else { return };
        if !self.is_needed_by(&code) {
            self.snippet.text = code.into();
            self.snippet.paste.repairs.insert(Repair::Label);
        }
    }

    /// Whether what was taken out to leave `rest` is part of one of its statements.
    fn is_needed_by(&self, rest: &str) -> bool {
        let language = self.snippet.language;
        !is_valid(rest, language) && is_valid(self.text(), language)
    }

    fn take_off_output(&mut self) {
        let Some((code, answer)) = prose::split_off_output(self.text()) else { return };
        let is_code = prose::could_act(&self.text()[code.len()..], &code)
            && is_valid(self.text(), self.snippet.language);
        if is_code || self.is_needed_by(&code) {
            return;
        }
        self.snippet.text = code.into();
        self.snippet.paste.answer = Some(answer);
        self.snippet.paste.repairs.insert(Repair::Prose);
    }

    fn leave_out_prose(&mut self) -> Result<(), LoadError> {
        let candidates = self.join_if_valid(prose::code_between(self.text()));
        let is_markdown = self.snippet.name.to_ascii_lowercase().ends_with(".md");
        if is_markdown && !self.text().lines().any(prose::is_code) {
            return Err(LoadError::NoCode { file: self.snippet.name.clone() });
        }
        // In the middle of a program's own file or block, stray words are a mistake and not an article.
        let is_one_program = self.is_typed || self.has_chosen;
        let is_mistake = candidates.len() > 1 && is_one_program && self.block.is_none();
        if candidates.is_empty() || is_mistake {
            return Ok(());
        }
        self.choose(candidates)?;
        self.snippet.paste.repairs.insert(Repair::Prose);
        Ok(())
    }

    /// Stretches of code are one program if the lines between them are code after all.
    fn join_if_valid(&self, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
        let [first, .., last] = &candidates[..] else { return candidates };
        let (first_line, last_line) = (first.block.first_line, last.block.last_line);
        let code: String =
            self.text().split_inclusive('\n').take(last_line).skip(first_line - 1).collect();
        if !is_valid(&code, self.snippet.language) {
            return candidates;
        }
        let answer = candidates.pop().and_then(|last| last.answer);
        vec![Candidate {
            block: Block { number: 1, first_line, last_line, code },
            extension: None,
            answer,
        }]
    }

    fn choose(&mut self, candidates: Vec<Candidate>) -> Result<(), LoadError> {
        let (file, count) = (self.snippet.name.clone(), candidates.len());
        if count > 1 && self.block.is_none() {
            let blocks = candidates.into_iter().map(|candidate| candidate.block).collect();
            return Err(LoadError::SeveralBlocks { file, blocks });
        }
        self.has_chosen |= self.block.is_some();
        let asked = self.block.take().unwrap_or(1);
        let chosen = candidates.into_iter().find(|candidate| candidate.block.number == asked);
        let Candidate { block, extension, answer } =
            chosen.ok_or(LoadError::NoSuchBlock { file, asked, count })?;

        let closing_answer = self.snippet.paste.answer.take().filter(|_| asked == count);

        // A shebang is only valid on the first line.
        let code = block.code.strip_prefix("#!").map(|rest| format!("//{rest}"));
        let code = code.unwrap_or(block.code);
        self.snippet.text = ("\n".repeat(block.first_line - 1) + &code).into();
        self.snippet.paste.answer = answer.or(closing_answer);
        if let Some((language, module)) = extension.and_then(super::type_of_extension) {
            self.snippet.language = language;
            self.snippet.module = module.or(self.snippet.module);
            self.is_typed |= language != Language::JavaScript;
        }
        Ok(())
    }
}

fn is_valid(text: &str, language: Language) -> bool {
    match language {
        Language::JavaScript => is_valid_program(text),
        Language::TypeScript => match syntax::compile_alone(text) {
            Ok(generated) => is_valid_program(&generated.code),
            // The run will say why it cannot be compiled.
            Err(error) => !matches!(error, syntax::CompileError::Syntax { .. }),
        },
        Language::Html => false,
    }
}

fn opens_with_tag(text: &str) -> bool {
    let after_bracket = text.trim_start().strip_prefix('<');
    after_bracket
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!'))
}
