//! What is wrong with a command line.

use std::error::Error as _;

use clap::Command;
use clap::error::{ContextKind, Error, ErrorKind};

use super::{TEXTS, translated};

pub fn error(error: &Error, command: &Command) -> String {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let argument =
        part(ContextKind::InvalidArg).or(part(ContextKind::InvalidSubcommand)).unwrap_or_default();
    let message = match (error.kind(), part(ContextKind::InvalidValue)) {
        (ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand, _) => {
            format!("无法识别 {argument}。")
        }
        (ErrorKind::MissingRequiredArgument, _) => format!("缺少必需的参数：{argument}。"),
        (ErrorKind::ArgumentConflict, _) => {
            match part(ContextKind::PriorArg).filter(|prior| *prior != argument) {
                Some(prior) => format!("{argument} 不能和 {prior} 一起使用。"),
                None => format!("{argument} 只能出现一次。"),
            }
        }
        (ErrorKind::TooManyValues, Some(value)) => format!("{argument} 不接受多余的值“{value}”。"),
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, Some(value)) => {
            format!("“{value}”不能用作 {argument} 的值。")
        }
        (ErrorKind::InvalidValue, None) => format!("{argument} 后面需要一个值。"),
        (ErrorKind::InvalidUtf8, _) => "参数不是有效的 UTF-8。".to_owned(),
        _ => format!("参数有误：{argument}"),
    };
    let cause = error.source().map(|source| cause(&source.to_string(), &argument, command));
    let values = part(ContextKind::ValidValue).map(|values| format!("可选的值：{values}。"));
    let suggestions =
        [ContextKind::SuggestedArg, ContextKind::SuggestedValue, ContextKind::SuggestedSubcommand];
    let meant =
        suggestions.into_iter().find_map(part).map(|meant| format!("你是不是想用 {meant}？"));
    let more: String = cause.into_iter().chain(values).chain(meant).collect();
    format!("{message}{more}\n用 --help 可以查看用法。")
}

/// Where the parser's own words are not known, the argument's help says what it takes.
fn cause(english: &str, argument: &str, command: &Command) -> String {
    if let Some((_, range)) = english.split_once(" is not in ") {
        return format!("取值范围是 {}。", range.replace("..=", " 到 ").replace("..", " 到 "));
    }
    let help =
        command.get_arguments().find(|it| it.to_string() == argument).and_then(|it| it.get_help());
    let usage = || {
        help.map_or_else(|| english.to_owned(), |help| format!("它的用途：{}", translated(help)))
    };
    format!("{}。", TEXTS.get(english).cloned().unwrap_or_else(usage))
}
