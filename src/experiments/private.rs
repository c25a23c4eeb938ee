//! Keeps out of a JSON recording what is the user's own and a replay can do without.
//!
//! What a replay needs is found by trying: the run is repeated with something left out, and must
//! take the same steps and print the same.

use std::path::{Path, PathBuf};

use super::Experiments;
use super::run::has_same_steps;
use crate::model::simulate_with;
use crate::options::{Access, Options};
use crate::snippet::Snippet;
use crate::trace::{Answer, Inputs, Trace};

/// Stands for a value of `--env`, or an argument, that made no difference.
const LEFT_OUT: &str = "(left out)";
/// Stands for the folder that holds all the files of the run.
const PROJECT: &str = "/project";
/// Stands for the home folder, if some of those files lie outside it.
const HOME: &str = "/home/user";

/// A run that had to be stopped is repeated only this far.
const STEPS_OF_AN_ENDLESS_RUN: u32 = 50_000;

/// The questions whose answers are paths. That of the first is bare, and the others' are JSON.
const ANSWERED_BY_A_PATH: [&str; 5] = ["snippet", "cwd", "module", "realpath", "readlink"];

/// What a run was given, besides its code and its model.
#[derive(Clone, PartialEq)]
pub struct Given {
    pub env: Vec<(String, String)>,
    pub argv: Vec<String>,
    pub inputs: Inputs,
}

enum Concealment {
    Folder { real: PathBuf, shown: &'static str },
    Variable(String),
    ValueOf(String),
    Argument(usize),
}

impl Experiments<'_> {
    /// The least with which the run can be repeated.
    pub fn least_given(&self) -> Given {
        let Access { env, argv, .. } = self.options.access.clone();
        let mut inputs = self.repeat.inputs.clone();
        // A replay gives that answer to whatever it has no answer for.
        inputs
            .answers
            .retain(|_, answer| !matches!(answer, Answer::Error(code) if code == "ENOENT"));
        let whole = Given { env, argv, inputs };

        let concealments = concealments(self.trace, &whole);
        let least = concealments.iter().fold(whole.clone(), Given::without);
        if least == whole || self.repeats_with(&least) {
            return least;
        }
        concealments.iter().fold(whole, |given, concealment| {
            let less = given.clone().without(concealment);
            if less != given && self.repeats_with(&less) { less } else { given }
        })
    }

    fn repeats_with(&self, given: &Given) -> bool {
        let &Self { snippet, options, trace, repeat, control } = self;
        let Given { env, argv, inputs } = given.clone();
        let mut options = Options {
            access: Access { allow_read: Vec::new(), env, argv },
            inputs: Some(inputs.into()),
            ..options.clone()
        };
        if trace.ending.was_stopped() {
            options.limits.max_steps = repeat.counted_steps.min(STEPS_OF_AN_ENDLESS_RUN);
        }
        options.limits.max_seconds = Some(options.limits.seconds());
        let snippet = Snippet { path: None, ..snippet.clone() };
        simulate_with(&snippet, &options, control).is_ok_and(|again| is_same_run(trace, &again))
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
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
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
        Ok(rest) => PathBuf::from_iter(Path::new(to).iter().chain(rest)).display().to_string(),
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

fn is_same_run(one: &Trace, other: &Trace) -> bool {
    if !one.ending.was_stopped() {
        return has_same_steps(one, other);
    }
    // Only its beginning was repeated.
    other.ending.was_stopped() && one.writes().zip(other.writes()).all(|(a, b)| a == b)
}
