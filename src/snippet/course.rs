//! A list of exercises: the samples, or someone's own files, folders and articles.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::samples::{self, Sample};
use super::{Block, LoadError, Raw, Snippet, file_type, read, titles};
use crate::lang::Lang;
use crate::tr;

/// One program. It is only made ready to run when its turn comes.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub raw: Arc<Raw>,
    /// Which of an article's programs it is.
    pub block: Option<Block>,
    /// The heading above that block.
    heading: Option<String>,
}

pub fn of_samples(lang: Lang) -> Vec<Exercise> {
    samples::all()
        .iter()
        .map(|sample| Exercise::whole(Raw::from(sample.snippet()).in_language(lang)))
        .collect()
}

/// Each of `files` is a file, a sample's name, `-`, or a folder, whose files come in the order of their names.
pub fn load(files: &[String], lang: Lang) -> Result<Vec<Exercise>, LoadError> {
    let mut exercises = Vec::new();
    for file in files {
        if !Path::new(file).is_dir() {
            exercises.extend(in_text(read(file)?.in_language(lang)));
            continue;
        }
        let before = exercises.len();
        for path in programs_in(file)? {
            let raw = read(&path)?;
            // A README is no exercise.
            if !matches!(raw.snippet(None), Err(LoadError::NoCode { .. })) {
                exercises.extend(in_text(raw));
            }
        }
        if exercises.len() == before {
            return Err(LoadError::NoCode { file: file.clone() });
        }
    }
    Ok(exercises)
}

/// The programs of an article, or the one that any other text is.
pub fn in_text(raw: Raw) -> Vec<Exercise> {
    let Err(LoadError::SeveralBlocks { blocks, .. }) = raw.snippet(None) else {
        return vec![Exercise::whole(raw)];
    };
    let headings = titles::of_blocks(&raw.text, blocks.iter().map(|block| block.first_line));
    let raw = Arc::new(raw);
    let exercise =
        |(block, heading)| Exercise { raw: Arc::clone(&raw), block: Some(block), heading };
    blocks.into_iter().zip(headings).map(exercise).collect()
}

impl Exercise {
    pub fn whole(raw: Raw) -> Self {
        Self { raw: Arc::new(raw), block: None, heading: None }
    }

    pub fn snippet(&self) -> Result<Snippet, LoadError> {
        self.raw.snippet(self.block.as_ref().map(|block| block.number))
    }

    pub fn code(&self) -> &str {
        self.block.as_ref().map_or(&self.raw.text, |block| &block.code)
    }

    pub fn sample(&self) -> Option<&'static Sample> {
        self.raw.sample()
    }

    pub fn title(&self, lang: Lang) -> String {
        match (self.sample(), &self.heading, &self.block) {
            (Some(sample), ..) => sample.title.get(lang).to_owned(),
            (_, Some(heading), _) => heading.clone(),
            (_, None, Some(block)) => block.summary(lang),
            (_, None, None) => self.raw.name.clone(),
        }
    }

    /// For whoever has yet to answer. A sample's title and name tend to state its lesson.
    pub fn title_as_question(&self, lang: Lang) -> String {
        self.sample().map_or_else(|| self.title(lang), |it| it.group.get(lang).to_owned())
    }

    /// Says that a course goes without it. Of a long `cause`, the last line names the error.
    pub fn left_out(&self, cause: &str, lang: Lang) -> String {
        let (place, cause) = (self.place(lang), cause.lines().last().unwrap_or_default());
        tr!(lang, "{place} is left out: {cause}", "已跳过 {place}：{cause}")
    }

    fn place(&self, lang: Lang) -> String {
        match (&self.raw.name, self.block.as_ref().map(|block| block.number)) {
            (name, Some(number)) => {
                tr!(lang, "{name}, block {number}", "{name} 第 {number} 个代码块")
            }
            (name, None) => name.clone(),
        }
    }

    /// A part of the built-in course, or the article that it is from.
    pub fn group(&self, lang: Lang) -> &str {
        match self.sample() {
            Some(sample) => sample.group.get(lang),
            None if self.block.is_some() => &self.raw.name,
            None => "",
        }
    }

    /// What progress is filed under. It stays the same when a file is moved or an article grows.
    pub fn key(&self) -> String {
        if let Some(sample) = self.sample() {
            return sample.name().to_owned();
        }
        let words: String = self.code().split_whitespace().collect();
        Sha256::digest(words).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
    }
}

/// `2.js` comes before `10.js`.
fn programs_in(folder: &str) -> Result<Vec<String>, LoadError> {
    let unreadable = |cause| LoadError::Unreadable { file: folder.to_owned(), cause };
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_program =
            file_type(&name).is_some() || name.ends_with(".md") || name.ends_with(".markdown");
        if is_program && !name.starts_with('.') && entry.path().is_file() {
            paths.push(entry.path().to_string_lossy().into_owned());
        }
    }
    paths.sort_by(|one, other| alphanumeric_sort::compare_str(one, other));
    Ok(paths)
}
