//! The `// loopscope: --io-ms 2` comment, by which a snippet sets its own model.

use std::ops::Range;

use clap::{Args, Command, FromArgMatches};

use super::lexer::Kind;
use super::{LoadError, Snippet};
use crate::options::events::Events;
use crate::options::{Model, Options};

const MARKER: &str = "loopscope:";

impl Snippet {
    /// The user's flags, with the snippet's own comment filling in what they leave open.
    pub fn options(&self, flags: &Options) -> Result<Options, LoadError> {
        let options = flags.clone();
        Ok(Options { model: options.model.or(self.model()?), ..options })
    }

    /// The options in the snippet's `loopscope:` comments. They never touch access or limits.
    pub fn model(&self) -> Result<Model, LoadError> {
        if !self.text.contains(MARKER) {
            return Ok(Model::default());
        }
        let mut model = Model::default();
        let templates = self.templates();
        let mut offset = 0;
        for (index, line) in self.text.split_inclusive('\n').enumerate() {
            offset += line.len();
            let next = templates.get(templates.partition_point(|template| template.end <= offset));
            let is_text = next.is_some_and(|template| template.start < offset);
            if let Some(flags) = flags_in(line).filter(|_| !is_text) {
                let mut later = parse(flags, &self.name, index + 1)?;
                later.events.0.splice(0..0, model.events.0.drain(..));
                model = later.or(model);
            }
        }
        Ok(model)
    }

    fn templates(&self) -> Vec<Range<usize>> {
        if !self.text.contains('`') {
            return Vec::new();
        }
        let templates = self.tokens().filter(|token| token.kind == Kind::Template);
        templates.map(|template| template.start..template.end()).collect()
    }
}

/// What follows the marker in a comment that has the line to itself. Prose is not a directive.
pub(super) fn flags_in(line: &str) -> Option<&str> {
    let line = line.trim();
    let between = |open, close| line.strip_prefix(open)?.strip_suffix(close);
    let comment = between("//", "").or(between("<!--", "-->")).or(between("/*", "*/"))?;
    let flags = comment.trim_start().strip_prefix(MARKER)?.trim();
    flags.starts_with('-').then_some(flags)
}

fn parse(flags: &str, file: &str, line: usize) -> Result<Model, LoadError> {
    let bad = |cause: String| {
        let cause = cause.lines().next().unwrap_or_default().trim_start_matches("error: ");
        LoadError::BadOptions { file: file.to_owned(), line, cause: cause.to_owned() }
    };
    // The shell's quoting applies, but `#` begins a selector here and not a comment.
    let words = shell_words::split(&flags.replace(" #", " \0#"));
    let words = words.map_err(|error| bad(error.to_string()))?;
    let words: Vec<_> = words.iter().map(|word| word.replace('\0', "")).collect();

    let command = Command::new(MARKER).no_binary_name(true).disable_help_flag(true);
    let matches = Events::refusing_files(Model::augment_args(command)).try_get_matches_from(&words);
    matches.and_then(|matches| Model::from_arg_matches(&matches)).map_err(|error| {
        match words.iter().find(|word| is_for_the_user_alone(word)) {
            Some(flag) => {
                LoadError::ForbiddenOption { file: file.to_owned(), line, flag: flag.clone() }
            }
            None => bad(error.to_string()),
        }
    })
}

fn is_for_the_user_alone(word: &str) -> bool {
    let name = word.trim_start_matches("--").split('=').next();
    let has = |command: Command| command.get_arguments().any(|arg| arg.get_long() == name);
    word.starts_with("--")
        && has(Options::augment_args(Command::new(MARKER)))
        && !has(Model::augment_args(Command::new(MARKER)))
}
