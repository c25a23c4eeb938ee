//! `--help`.

use clap::{Arg, Command};
use indexmap::IndexMap;

use super::translated;
use crate::explain::{padded, wrapped};

const EXAMPLES: &str = "
示例：
  loopscope                          选择一个示例
  loopscope await-order              单步查看一个示例
  loopscope quiz.js --runtime browser
  loopscope why quiz.js timeout promise
  loopscope races quiz.js            列出所有可能的输出顺序
  loopscope record quiz.js -o handout.txt
";

const NAME_WIDTH: usize = 26;

pub fn help(command: &mut Command, width: usize) -> String {
    let about = command.get_about().map(translated).unwrap_or_default();
    let usage = command.render_usage().to_string().replace("Usage: ", "用法： ");
    let mut sections: IndexMap<String, String> = IndexMap::new();
    for subcommand in command.get_subcommands().filter(|it| !it.is_hide_set()) {
        let about = subcommand.get_about().map(translated).unwrap_or_default();
        *sections.entry("命令".to_owned()).or_default() +=
            &entry(subcommand.get_name(), &[about], width);
    }
    let (positional, options): (Vec<_>, Vec<_>) =
        command.get_arguments().filter(|it| !it.is_hide_set()).partition(|it| it.is_positional());
    for argument in positional.into_iter().chain(options) {
        let usual = if argument.is_positional() { "参数" } else { "选项" };
        let heading = argument.get_help_heading().map_or_else(|| usual.to_owned(), translated);
        let short = argument
            .get_short()
            .filter(|_| argument.get_long().is_some())
            .map(|short| format!("-{short}, "));
        let name = format!("{}{argument}", short.unwrap_or_default());
        *sections.entry(heading).or_default() += &entry(&name, &paragraphs(argument), width);
    }
    let sections: String =
        sections.iter().map(|(heading, entries)| format!("\n{heading}：\n{entries}")).collect();
    let examples = command.get_after_help().map(|_| EXAMPLES);
    format!("{about}\n\n{usage}\n{sections}{}", examples.unwrap_or_default())
}

fn paragraphs(argument: &Arg) -> Vec<String> {
    let mut help = argument.get_help().map(translated).unwrap_or_default();
    if !argument.get_action().takes_values() {
        return vec![help];
    }
    help.extend(
        argument.get_default_values().iter().map(|value| format!("（默认：{}）", value.display())),
    );
    let values = argument.get_possible_values().into_iter().map(|value| match value.get_help() {
        Some(help) => format!("- {}：{}", value.get_name(), translated(help)),
        None => format!("- {}", value.get_name()),
    });
    [help].into_iter().chain(values).collect()
}

fn entry(name: &str, paragraphs: &[String], width: usize) -> String {
    let mut lines = paragraphs
        .iter()
        .flat_map(|text| wrapped(text, width.saturating_sub(NAME_WIDTH + 2).max(20)));
    let beside = if name.len() < NAME_WIDTH { lines.next() } else { None };
    let first = format!("  {}{}", padded(name, NAME_WIDTH), beside.unwrap_or_default());
    let below: String = lines.map(|line| format!("  {}{line}\n", padded("", NAME_WIDTH))).collect();
    format!("{}\n{below}", first.trim_end())
}
