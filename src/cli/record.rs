//! `loopscope record`: a run, written down.

use std::cell::LazyCell;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};

use super::course::Course;
use super::{Target, replay, tell};
use crate::control::Control;
use crate::experiments::Run;
use crate::explain::Narrator;
use crate::lang::Lang;
use crate::session::{self, Format, Part, Recording, Replay, Settings, Visit};
use crate::snippet::course::Exercise;
use crate::tr;
use crate::tui::{self, Display, Look, Screen, Theme};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("programs").args(["files", "random", "group"]).required(true).multiple(true))]
pub struct Args {
    /// Record only the steps that these dashboard keys visit, such as 'nnsG'
    #[arg(long)]
    keys: Option<String>,
    /// Write the worksheet's answers to this file, and not at its end
    #[arg(long, value_name = "KEY", requires = "worksheet", conflicts_with = "keys")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    course: Course,
    #[command(flatten)]
    display: Display,
}

#[derive(Debug, clap::Args)]
pub struct Destination {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT", help_heading = "Recording")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<ExitCode> {
        let format = self.destination.settings.validate(self.destination.path(), lang)?;
        if let [file] = &self.course.files[..]
            && replay::is_recording(file)
        {
            let replay =
                Target { file: file.clone(), choices: self.course.choices.clone() }.open(lang)?;
            return self.write_one(replay, lang);
        }
        self.course.choices.process.refuse(lang)?;
        match &self.course.exercises(lang)?[..] {
            [only] => {
                only.snippet()?.notes(lang).iter().for_each(|note| tell(note));
                self.write_one(Replay { run: self.simulate(only)?, visits: None }, lang)
            }
            exercises => {
                self.destination
                    .path()
                    .into_iter()
                    .chain(self.answers.as_deref())
                    .try_for_each(|path| session::refuse_exercises(path, exercises, lang))?;
                self.write_many(&self.runs(exercises, lang)?, format, lang)
            }
        }
    }

    fn simulate(&self, exercise: &Exercise) -> Result<Run> {
        let snippet = exercise.snippet()?;
        let options = snippet.options(&self.course.choices.flags())?;
        Ok(Run::simulate(snippet, options, &Control::default())?)
    }

    /// The exercises that can stand in a course, numbered. Each of the others is named.
    fn runs(&self, exercises: &[Exercise], lang: Lang) -> Result<Vec<(String, Run)>> {
        let mut runs = Vec::new();
        for exercise in exercises {
            let run = self.simulate(exercise).map_err(|error| super::describe(&error, lang));
            match run.and_then(|run| {
                unfitness(&run, self.destination.settings.worksheet, lang).map_or(Ok(run), Err)
            }) {
                Ok(run) => {
                    let title = match self.destination.settings.worksheet {
                        true => exercise.title_as_question(lang),
                        false => exercise.title(lang),
                    };
                    runs.push((format!("{}. {title}", runs.len() + 1), run));
                }
                Err(cause) => tell(&exercise.left_out(&cause, lang)),
            }
        }
        ensure!(!runs.is_empty(), tr!(lang, "there is nothing left to write", "没有可导出的题目"));
        Ok(runs)
    }

    fn write_one(&self, Replay { run, visits }: Replay, lang: Lang) -> Result<ExitCode> {
        if self.answers.is_some() {
            let format = self.destination.settings.format_for(self.destination.path());
            return self.write_many(&[(run.snippet.name.clone(), run)], format, lang);
        }
        let pressed = self.keys.as_deref().map(|keys| tui::visits(&run, keys)).transpose();
        let visits = pressed.map_err(|error| anyhow!(error.render(lang)))?.or(visits);
        self.destination.write(&run, visits.as_deref(), &self.display, lang)
    }

    fn write_many(&self, runs: &[(String, Run)], format: Format, lang: Lang) -> Result<ExitCode> {
        let (path, settings) =
            (self.destination.path(), &self.destination.settings_with(&self.display));
        let takes_stretch = self.keys.is_some() || settings.from.is_some() || settings.to.is_some();
        ensure!(
            (format.is_handout() || format == Format::Html) && !takes_stretch,
            tr!(
                lang,
                "several programs go whole into text, Markdown or HTML. For another format, --keys, --from or --to, name one file, or one block by --block",
                "多个程序只能整体导出为 text、Markdown 或 HTML。要用其他格式或 --keys、--from、--to，请只指定一个文件，或用 --block 指定一个代码块"
            )
        );
        ensure!(
            self.answers.is_none() || self.answers.as_deref() != path,
            tr!(lang, "--answers needs a file of its own", "--answers 需要一个单独的文件")
        );
        for (path, (_, run)) in path
            .into_iter()
            .chain(self.answers.as_deref())
            .flat_map(|path| runs.iter().map(move |run| (path, run)))
        {
            session::refuse_source(path, &run.snippet, &run.trace, lang)?;
        }
        let runs: Vec<_> = runs
            .iter()
            .map(|(title, run)| (title.clone(), session::shareable(run, format)))
            .collect();
        let look = self.display.look_for(format, lang)?;
        let write = |path: Option<&Path>, format, part| {
            let camera = |run: &Run| camera(run, look.clone(), lang);
            write_to(path, lang, |out| {
                session::write_course(&runs, (format, settings, part), lang, camera, out)
            })
        };
        match self.answers.as_deref() {
            Some(key) => {
                write(Some(key), settings.validate(Some(key), lang)?, Part::Answers)?;
                write(path, format, Part::Questions)?;
            }
            None => write(path, format, Part::Whole)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Destination {
    /// Succeeds whatever the program's own exit code, unless we had to stop it.
    pub fn write(
        &self,
        run: &Run,
        visits: Option<&[Visit]>,
        display: &Display,
        lang: Lang,
    ) -> Result<ExitCode> {
        let Run { snippet, trace, .. } = run;
        let (path, settings) = (self.path(), &self.settings_with(display));
        let format = settings.validate(path, lang)?;
        let run = &session::shareable(run, format);
        let recording = Recording { run, visits, lang };
        recording.check_range(settings)?;
        path.into_iter().try_for_each(|path| session::refuse_source(path, snippet, trace, lang))?;

        // Reading a theme takes longer than a small handout does.
        let needs_look = display.theme.is_some() || settings.shows_frames(format);
        let look = needs_look.then(|| display.look_for(format, lang)).transpose()?;
        let mut screen =
            LazyCell::new(|| camera(run, look.unwrap_or_else(|| Theme::default().into()), lang));
        write_to(path, lang, |out| recording.write(out, format, settings, &mut screen))?;

        let was_stopped = trace.ending.was_stopped();
        let stop = was_stopped.then(|| Narrator::new(trace, lang).ending());
        stop.into_iter().chain(recording.omission(format, settings)).for_each(|note| tell(&note));
        Ok(ExitCode::from(if was_stopped { trace.ending.exit_code as u8 } else { 0 }))
    }

    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    fn settings_with(&self, display: &Display) -> Settings {
        Settings { all_jobs: display.all_jobs, ..self.settings.clone() }
    }
}

fn camera(run: &Run, look: Look, lang: Lang) -> Screen {
    Screen::new(run, lang, Screen::RECORDING_SIZE).with_look(look)
}

fn write_to(
    path: Option<&Path>,
    lang: Lang,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    if let Some(path) = path {
        return session::save(path, lang, write);
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Why a run is no exercise: an article's fragments lack their context, or print nothing.
fn unfitness(run: &Run, is_for_worksheet: bool, lang: Lang) -> Option<String> {
    let (trace, narrator) = (&run.trace, Narrator::new(&run.trace, lang));
    let is_silent = is_for_worksheet && trace.output.is_empty();
    trace
        .fragment_note()
        .map(|note| narrator.note(note))
        .or_else(|| is_silent.then(|| tr!(lang, "it prints nothing", "它没有任何输出")))
}
