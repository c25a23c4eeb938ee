//! The built-in course. `samples/course.toml` orders and describes the files beside it.

use std::sync::LazyLock;

use rust_embed::Embed;
use serde::Deserialize;

use super::Snippet;
use crate::lang::Lang;

#[derive(Debug, Deserialize)]
pub struct Sample {
    pub file: String,
    /// The title of the group that it belongs to.
    #[serde(skip)]
    pub group: Translated,
    pub title: Translated,
    /// Where to look while stepping.
    pub watch: Translated,
    /// The rule that it teaches.
    pub lesson: Translated,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Translated {
    en: String,
    zh: String,
}

/// Every sample, in the order of the course. The samples of a group are adjacent.
pub fn all() -> &'static [Sample] {
    static ALL: LazyLock<Vec<Sample>> = LazyLock::new(read_course);
    &ALL
}

/// The sample that a snippet was opened from, if it was.
pub fn of(snippet: &Snippet) -> Option<&'static Sample> {
    snippet.path.is_none().then(|| named(&snippet.name))?
}

/// The course is read only if there is such a file.
pub(super) fn named(file: &str) -> Option<&'static Sample> {
    file_named(file).and_then(|_| all().iter().find(|sample| sample.file == file))
}

/// Opens a sample by its name, with or without the extension.
pub fn open(name: &str) -> Option<Snippet> {
    let file = file_named(name)?;
    Some(Snippet::from_text(&file, &text_of(&file)))
}

/// The sample that a mistyped name most likely means.
pub fn nearest(name: &str) -> Option<&'static str> {
    const SIMILAR: f64 = 0.6;
    let typed = stem(name).to_lowercase();
    let likeness = |sample: &str| {
        let spelling = strsim::normalized_damerau_levenshtein(&typed, sample);
        let has_every_word = typed.split(['-', '_', ' ']).all(|word| sample.contains(word));
        let is_part = typed.len() >= 4 && has_every_word;
        if is_part { spelling.max(SIMILAR) } else { spelling }
    };
    let scored = all().iter().rev().map(|sample| (likeness(sample.name()), sample.name()));
    let (score, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score >= SIMILAR).then_some(name)
}

impl Sample {
    /// What the user types to open it.
    pub fn name(&self) -> &str {
        stem(&self.file)
    }

    /// The two lines that a sample opens with say what [`Sample::watch`] does.
    pub(super) fn with_comment_in(&self, text: &str, lang: Lang) -> String {
        const WIDTH: usize = 44;
        let mut lines = textwrap::wrap(self.watch.get(lang), WIDTH).into_iter();
        let (first, second) = (lines.next().unwrap_or_default(), lines.collect::<String>());
        let comment = match text.starts_with("<!--") {
            true => format!("<!-- {first}\n     {second} -->"),
            false if second.is_empty() => format!("// {first}\n"),
            false => format!("// {first}\n// {second}"),
        };
        format!("{comment}\n{}", text.splitn(3, '\n').last().unwrap_or_default())
    }

    pub fn snippet(&self) -> Snippet {
        Snippet::from_text(&self.file, &text_of(&self.file))
    }
}

impl Translated {
    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.zh)
    }
}

#[derive(Embed)]
#[folder = "samples"]
struct Files;

fn file_named(name: &str) -> Option<String> {
    let is_program = |file: &str| !file.ends_with(".toml") && !file.ends_with(".json");
    let file = Files::iter().find(|file| is_program(file) && (file == name || stem(file) == name));
    file.map(String::from)
}

fn text_of(file: &str) -> String {
    let file = Files::get(file).expect("the course names only files that are built in");
    String::from_utf8_lossy(&file.data).into_owned()
}

fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

fn read_course() -> Vec<Sample> {
    #[derive(Deserialize)]
    struct Course {
        group: Vec<Group>,
    }

    #[derive(Deserialize)]
    struct Group {
        title: Translated,
        sample: Vec<Sample>,
    }

    let course: Course = toml::from_str(&text_of("course.toml")).expect("course.toml is valid");
    let with_titles = course.group.into_iter().flat_map(|Group { title, sample }| {
        sample.into_iter().map(move |sample| Sample { group: title.clone(), ..sample })
    });
    with_titles.collect()
}
