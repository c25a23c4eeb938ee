//! The command line's help and errors in Chinese, which clap has no way to give.

mod errors;
mod help;

use std::collections::HashMap;
use std::sync::LazyLock;

use clap::Command;

pub use errors::error;
pub use help::help;

/// Each English text with its Chinese. Keyed so, a text that changes loses its translation, and a
/// test says so.
static TEXTS: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("texts.toml")).expect("texts.toml is valid"));

fn translated(english: impl ToString) -> String {
    let english = english.to_string();
    TEXTS.get(&english).cloned().unwrap_or(english)
}

/// The command that a command line is for, with all its arguments.
pub fn addressed(mut root: Command, words: &[String]) -> Command {
    root.build();
    let mut named =
        words.iter().filter(|word| *word != "help").filter_map(|word| root.find_subcommand(word));
    named.next().cloned().unwrap_or(root.clone())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::TEXTS;
    use crate::cli::Cli;

    #[test]
    fn every_text_of_the_help_has_its_chinese() {
        let mut root = Cli::command();
        root.build();
        let mut texts = BTreeSet::new();
        for command in root.get_subcommands().filter(|it| !it.is_hide_set()).chain([&root]) {
            texts.extend(command.get_about().map(ToString::to_string));
            for argument in command.get_arguments().filter(|it| !it.is_hide_set()) {
                texts.extend(argument.get_help().map(ToString::to_string));
                texts.extend(argument.get_help_heading().map(str::to_owned));
                let values = argument.get_possible_values();
                texts.extend(
                    values.iter().filter_map(|value| value.get_help()).map(ToString::to_string),
                );
            }
        }
        texts.retain(|text| !TEXTS.contains_key(text));
        assert!(texts.is_empty(), "texts.toml lacks {texts:#?}");
    }
}
