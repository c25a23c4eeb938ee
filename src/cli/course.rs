//! The arguments of the commands that take many programs.

use anyhow::{Result, ensure};

use super::Choices;
use crate::lang::Lang;
use crate::snippet::course::{self, Exercise};
use crate::tr;
use crate::view::quiz::puzzle;

const PUZZLES: u64 = 5;

#[derive(Debug, clap::Args)]
pub struct Course {
    /// Files, folders, Markdown articles or samples' names, or - for stdin
    #[arg(value_name = "FILE")]
    pub files: Vec<String>,
    /// Make five fresh interview-style puzzles; --seed repeats a set
    #[arg(long, conflicts_with = "files")]
    pub random: bool,
    /// How hard the puzzles are: 1 timers and then, 2 await, 3 Node's queues [default: 2]
    #[arg(long, value_name = "N", requires = "random", value_parser = clap::value_parser!(u8).range(1..=i64::from(puzzle::HARDEST)))]
    level: Option<u8>,
    /// Only one group of the samples, by its number or a part of its title
    #[arg(long, conflicts_with = "random")]
    pub group: Option<String>,
    #[command(flatten)]
    pub choices: Choices,
}

impl Course {
    /// With no file, these are the samples.
    pub fn exercises(&self, lang: Lang) -> Result<Vec<Exercise>> {
        if self.random {
            let first = self.choices.options.model.seed.unwrap_or_else(|| fastrand::u64(..100_000));
            let puzzle = |nth| puzzle::generate(self.level.unwrap_or(2), first.wrapping_add(nth));
            return Ok((0..PUZZLES).map(|nth| Exercise::whole(puzzle(nth).into())).collect());
        }
        let mut exercises = if self.files.is_empty() {
            course::of_samples(lang)
        } else {
            course::load(&self.files, lang)?
        };
        if let Some(number) = self.choices.block {
            exercises.first().map(|first| first.raw.snippet(Some(number))).transpose()?;
            exercises.retain(|it| it.block.as_ref().is_none_or(|block| block.number == number));
        }
        match &self.group {
            Some(wanted) => in_group(exercises, wanted, lang),
            None => Ok(exercises),
        }
    }
}

fn in_group(exercises: Vec<Exercise>, wanted: &str, lang: Lang) -> Result<Vec<Exercise>> {
    let groups =
        || exercises.chunk_by(|one, other| one.group(lang) == other.group(lang)).zip(1_usize..);
    let has_title = |it: &Exercise| {
        [Lang::En, Lang::Zh]
            .iter()
            .any(|&lang| it.group(lang).to_lowercase().contains(&wanted.to_lowercase()))
    };
    let is_wanted = |(group, number): &(&[Exercise], usize)| {
        wanted.parse().map_or_else(|_| has_title(&group[0]), |it: usize| it == *number)
    };
    let chosen: Vec<_> = groups().filter(is_wanted).flat_map(|(group, _)| group).cloned().collect();
    let known: String =
        groups().map(|(group, number)| format!("\n  {number}  {}", group[0].group(lang))).collect();
    ensure!(
        !chosen.is_empty(),
        tr!(
            lang,
            "there is no group \"{wanted}\". The groups are:{known}",
            "没有“{wanted}”这一组。现有的分组：{known}"
        )
    );
    Ok(chosen)
}
