//! A misspelt command, which would otherwise be taken for the name of a file.

use std::path::Path;

use clap::CommandFactory;

use super::Cli;
use crate::lang::Lang;
use crate::snippet::samples;
use crate::tr;

/// Suggests a command, if the first argument is nothing else and is spelt nearly like one.
pub fn hint(lang: Lang) -> Option<String> {
    let typed = std::env::args_os().nth(1)?.into_string().ok()?;
    if typed.starts_with('-') || Path::new(&typed).exists() || samples::open(&typed).is_some() {
        return None;
    }
    let cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let distances = names.map(|name| (strsim::damerau_levenshtein(&typed, name), name));
    let (distance, meant) = distances.min_by_key(|&(distance, _)| distance)?;
    (1..=meant.len().div_ceil(4)).contains(&distance).then(|| {
        tr!(
            lang,
            "{typed}: no such command, file or sample. Did you mean `loopscope {meant}`?",
            "{typed}：没有这个命令、文件或示例。你要用的是 `loopscope {meant}` 吗？"
        )
    })
}
