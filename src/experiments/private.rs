//! Finds what of the user's own a run can do without, so that a recording need not hold it.
//!
//! What it needs is found by trying: the run is repeated with something left out, and must
//! take the same steps and print the same.

use std::path::{Path, PathBuf};

use super::run::has_same_steps;
use super::{Experiments, Run};
use crate::model::simulate_with;
use crate::options::{Access, Options};
use crate::runtime::outside::paths;
use crate::snippet::Snippet;
use crate::trace::{Answer, EndReason, Inputs, Trace};

/// Stands for a value of `--env`, or an argument, that made no difference.
pub const LEFT_OUT: &str = "(left out)";
/// Stands for the folder that holds all the files of the run.
const PROJECT: &str = "/project";
/// Stands for the home folder, if some of those files lie outside it.
const HOME: &str = "/home/user";

/// The questions whose answers are paths. That of the first is bare, and the others' are JSON.
const ANSWERED_BY_A_PATH: [&str; 5] = ["snippet", "cwd", "module", "realpath", "readlink"];

/// What a run was given, besides its code and its model.
#[derive(Clone, PartialEq)]
struct Given {
    env: Vec<(String, String)>,
    argv: Vec<String>,
    inputs: Inputs,
}

enum Concealment {
    Folder { real: PathBuf, shown: &'static str },
    Variable(String),
    ValueOf(String),
    Argument(usize),
}

impl Experiments<'_> {
    /// The same steps and output, from a run that was given as little as possible. Nothing in its
    /// trace can hold what was left out, however the program would have encoded it.
    pub fn least_given(&self) -> Option<Run> {
        let Access { env, argv, .. } = self.options.access.clone();
        let whole = Given { env, argv, inputs: self.repeat.inputs.clone() };
        let concealments = concealments(self.trace, &whole);
        let least = concealments.iter().fold(whole.clone(), Given::without);
        if least == whole {
            return None;
        }
        self.repeated_with(&least).or_else(|| {
            let (mut given, mut run) = (whole, None);
            for concealment in &concealments {
                let less = given.clone().without(concealment);
                if let Some(repeated) = (less != given).then(|| self.repeated_with(&less)).flatten()
                {
                    (given, run) = (less, Some(repeated));
                }
            }
            run
        })
    }

    fn repeated_with(&self, given: &Given) -> Option<Run> {
        let Given { env, argv, inputs } = given.clone();
        let mut options = Options {
            access: Access { env, argv, ..Access::default() },
            inputs: Some(inputs.into()),
            ..self.options.clone()
        };
        let was_stopped = matches!(self.trace.ending.reason, EndReason::Limit(_));
        if was_stopped {
            options.limits.max_steps = self.repeat.counted_steps;
        }
        let snippet = Snippet { path: None, ..self.snippet.clone() };
        let mut again = simulate_with(&snippet, &options, self.control).ok()?;
        if was_stopped {
            again.ending.reason = self.trace.ending.reason.clone();
        }
        has_same_steps(self.trace, &again).then(|| Run::new(snippet, options, again))
    }
}

fn concealments(trace: &Trace, given: &Given) -> Vec<Concealment> {
    let names = || given.env.iter().map(|(name, _)| name.clone());
    // The variables pane would show a variable that the code names as `undefined`.
    let is_named = |name: &String| trace.files.iter().any(|file| file.text.contains(name));
    let variables = names().filter(|name| !is_named(name)).map(Concealment::Variable);
    let arguments = (0..given.argv.len()).map(Concealment::Argument);
    let values = names().map(Concealment::ValueOf);
    folders(&given.inputs).into_iter().chain(variables).chain(values).chain(arguments).collect()
}

/// The widest concealment comes first, and leaves the other nothing to do.
fn folders(inputs: &Inputs) -> Vec<Concealment> {
    let found = inputs.answers.iter().filter(|(_, answer)| !matches!(answer, Answer::Error(_)));
    let paths = found.flat_map(|(key, answer)| {
        let (question, asked) = key.split_once(' ').unwrap_or_default();
        let answered = path_in(question, answer);
        let folder = match question {
            "snippet" => answered.and_then(|file| Some(file.parent()?.to_owned())),
            _ => answered,
        };
        folder.into_iter().chain([asked.into()])
    });
    let shared = paths.filter(|path: &PathBuf| path.has_root()).reduce(|shared, path| {
        shared.ancestors().find(|folder| path.starts_with(folder)).unwrap_or(&shared).to_owned()
    });
    let home =
        std::env::home_dir().and_then(|home| Some(paths::in_run(&home.canonicalize().ok()?)));
    let holds_home = |folder: &PathBuf| {
        home.as_ref().is_some_and(|home| home != folder && home.starts_with(folder))
    };
    let shared = shared.filter(|folder| !holds_home(folder));
    let folders = [(shared, PROJECT), (home, HOME)].into_iter();
    let concealed = folders.filter_map(|(real, shown)| {
        Some(Concealment::Folder { real: real.filter(|it| it.parent().is_some())?, shown })
    });
    concealed.collect()
}

fn path_in(question: &str, answer: &Answer) -> Option<PathBuf> {
    match answer {
        Answer::Text(path) if question == ANSWERED_BY_A_PATH[0] => Some(path.into()),
        Answer::Text(json) if ANSWERED_BY_A_PATH.contains(&question) => {
            serde_json::from_str(json).ok()
        }
        _ => None,
    }
}

impl Given {
    fn without(mut self, concealment: &Concealment) -> Self {
        match concealment {
            Concealment::Variable(name) => self.env.retain(|(key, _)| key != name),
            Concealment::ValueOf(name) => {
                let entries = self.env.iter_mut().filter(|(key, _)| key == name);
                entries.for_each(|(_, value)| *value = LEFT_OUT.to_owned());
            }
            Concealment::Argument(index) => self.argv[*index] = LEFT_OUT.to_owned(),
            Concealment::Folder { real, shown } => {
                let answers = self.inputs.answers.into_iter();
                self.inputs.answers = answers.map(|entry| moved(entry, real, shown)).collect();
            }
        }
        self
    }
}

/// A question and its answer, as if the folder `from` were at `to`.
fn moved((key, answer): (String, Answer), from: &Path, to: &str) -> (String, Answer) {
    let move_path = |path: &Path| match path.strip_prefix(from) {
        Ok(rest) => paths::text(&PathBuf::from_iter(Path::new(to).iter().chain(rest))),
        Err(_) => path.display().to_string(),
    };
    let (question, asked) = key.split_once(' ').unwrap_or((&key, ""));
    let answer = match path_in(question, &answer).map(|path| move_path(&path)) {
        Some(path) if question == ANSWERED_BY_A_PATH[0] => Answer::Text(path),
        Some(path) => Answer::Text(serde_json::Value::from(path).to_string()),
        None => answer,
    };
    (format!("{question} {}", move_path(Path::new(asked))), answer)
}
