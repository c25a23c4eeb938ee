//! `loopscope record`: a run, written down.

use std::cell::LazyCell;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;

use super::{Target, tell};
use crate::experiments::Run;
use crate::explain::Narrator;
use crate::lang::Lang;
use crate::session::{self, Recording, Replay, Settings, Visit};
use crate::tui::{self, Screen};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Record only the steps that these dashboard keys visit, such as 'nnsG'
    #[arg(long)]
    keys: Option<String>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    target: Target,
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
    pub fn run(self, lang: Lang) -> anyhow::Result<ExitCode> {
        let Replay { run, visits: recorded } = self.target.open(lang)?;
        let visit = |keys| tui::visits(&run, keys);
        let visits = self.keys.as_deref().map(visit).transpose();
        let visits = visits.map_err(|error| anyhow!(error.render(lang)))?.or(recorded);
        self.destination.write(&run, visits.as_deref(), lang)
    }
}

impl Destination {
    /// Succeeds whatever the program's own exit code, unless we had to stop it.
    pub fn write(
        &self,
        run: &Run,
        visits: Option<&[Visit]>,
        lang: Lang,
    ) -> anyhow::Result<ExitCode> {
        let Run { snippet, trace, .. } = run;
        let path = self.output.as_deref().filter(|path| path.as_os_str() != "-");
        let (settings, format) = (&self.settings, self.settings.format_for(path));
        settings.validate(format, lang)?;
        let run = &session::shareable(run, format);
        let recording = Recording { run, visits, lang };
        recording.check_range(settings)?;

        let mut screen = LazyCell::new(|| Screen::new(run, lang, Screen::RECORDING_SIZE));
        let mut write = |out: &mut dyn Write| recording.write(out, format, settings, &mut screen);
        if let Some(path) = path {
            session::refuse_source(path, snippet, trace, lang)?;
            session::save(path, lang, write)?;
        } else {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            write(&mut out)?;
            out.flush()?;
        }

        let was_stopped = trace.ending.was_stopped();
        let stop = was_stopped.then(|| Narrator::new(trace, lang).ending());
        stop.into_iter().chain(recording.omission(format, settings)).for_each(|note| tell(&note));
        Ok(ExitCode::from(if was_stopped { trace.ending.exit_code as u8 } else { 0 }))
    }
}
