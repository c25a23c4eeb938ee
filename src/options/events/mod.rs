//! What happens to a program from outside: a click, keys, a response, a request, a signal, input.
//!
//! [`Kind::ALL`] is the one list of them. The flags, the `loopscope:` comment, recordings and the
//! dashboard all handle an event as a flag with a value.

mod keys;
mod syntax;

use std::fs::File;
use std::io::{Cursor, Read};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

pub use keys::Keystroke;

use super::Stdin;
use crate::trace::Runtime;

const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Click,
    Type,
    Respond,
    Request,
    Signal,
    Stdin,
}

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Click, Self::Type, Self::Respond, Self::Request, Self::Signal, Self::Stdin];

    /// Without its dashes.
    pub fn flag(self) -> &'static str {
        self.label().trim_matches(['-', ' '])
    }

    /// What stands before its value.
    pub fn label(self) -> &'static str {
        self.manual()[0]
    }

    pub fn named(flag: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.flag() == flag)
    }

    pub fn suits(self, runtime: Runtime) -> bool {
        match self {
            Self::Click | Self::Type => runtime.is_browser(),
            Self::Respond => true,
            Self::Request | Self::Signal | Self::Stdin => !runtime.is_browser(),
        }
    }

    /// The flag, the shape of its value, and its help.
    fn manual(self) -> [&'static str; 3] {
        match self {
            Self::Click => {
                ["--click ", "SELECTOR@MS", "A real click in the browser, such as '#save@100'"]
            }
            Self::Type => [
                "--type ",
                "SELECTOR@MS:KEYS",
                "Real typing in the browser, a key every 100 ms, such as '#q@100:abc{Enter}'",
            ],
            Self::Respond => [
                "--respond ",
                "TEXT DELAY STATUS BODY",
                "The answer to requests whose URL holds TEXT, such as '/search 300ms 200 [1,2]'; \
                 STATUS may be fail, and BODY @FILE",
            ],
            Self::Request => [
                "--request ",
                "METHOD PATH@MS:BODY",
                "A request to the snippet's server, such as 'POST /pay@100:{\"sum\":5}'",
            ],
            Self::Signal => ["--signal ", "SIGNAL@MS", "A signal to Node, such as SIGTERM@100"],
            Self::Stdin => {
                ["--stdin ", "FILE", "Standard input; as FILE@MS, it arrives at that time"]
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutsideEvent {
    pub kind: Kind,
    /// As it follows the flag.
    pub value: String,
    pub action: Action,
    /// When it happens, on the virtual clock. A response has no time of its own.
    pub at_ms: f64,
    /// The file that it takes its bytes from. Only [`OutsideEvent::parse_and_read`] ever opens it.
    pub file: Option<String>,
    /// A body, or input.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Click {
        selector: String,
    },
    Type {
        selector: String,
        keys: Vec<Keystroke>,
    },
    /// Without a `status`, the request fails.
    Respond {
        text: String,
        delay_ms: Option<f64>,
        status: Option<u16>,
    },
    Request {
        method: String,
        port: Option<u16>,
        path: String,
    },
    Signal {
        name: String,
    },
    Stdin,
}

impl OutsideEvent {
    pub fn parse(kind: Kind, value: &str) -> Result<Self, String> {
        syntax::parse(kind, value)
    }

    /// For an event that the user has asked for, and not a snippet or a recording.
    pub fn parse_and_read(kind: Kind, value: &str) -> Result<Self, String> {
        let mut event = Self::parse(kind, value)?;
        let Some(file) = &event.file else { return Ok(event) };
        let read =
            File::open(file).and_then(|it| it.take(MOST_BYTES + 1).read_to_end(&mut event.bytes));
        match read.map_err(|error| format!("cannot read {file}: {error}"))? as u64 {
            0..=MOST_BYTES => Ok(event),
            _ => Err(format!("{file} has more than {} MB", MOST_BYTES >> 20)),
        }
    }

    /// As it is typed in a shell.
    pub fn as_flag(&self) -> String {
        format!("{}{}", self.kind.label(), shell_words::quote(&self.value))
    }
}

/// The events of a run, in the order given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Events(pub Vec<OutsideEvent>);

impl Events {
    pub fn of(&self, kind: Kind) -> impl Iterator<Item = &OutsideEvent> {
        self.0.iter().filter(move |event| event.kind == kind)
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.of(kind).next().is_some()
    }

    /// The parts of stdin, in the order in which they arrive.
    pub fn input(&self) -> Vec<&OutsideEvent> {
        let mut parts: Vec<_> = self.of(Kind::Stdin).collect();
        parts.sort_by(|a, b| a.at_ms.total_cmp(&b.at_ms));
        parts
    }

    pub fn stdin(&self) -> Option<Stdin> {
        let bytes =
            || self.input().iter().flat_map(|part| &part.bytes).copied().collect::<Vec<_>>();
        self.has(Kind::Stdin).then(|| Stdin::new(Cursor::new(bytes())))
    }

    /// These, and those of `fallback` whose kind is not among them.
    pub fn or(self, fallback: Self) -> Self {
        let mut all: Vec<_> =
            fallback.0.into_iter().filter(|event| !self.has(event.kind)).collect();
        all.extend(self.0);
        Self(all)
    }

    /// Makes a command with these flags refuse any that names a file, without opening it.
    pub fn refusing_files(command: Command) -> Command {
        Kind::ALL.into_iter().fold(command, |command, kind| {
            let parse = move |value: &str| match OutsideEvent::parse(kind, value)? {
                OutsideEvent { file: Some(_), .. } => {
                    Err("only the command line may name a file".to_owned())
                }
                event => Ok(event),
            };
            command.mut_arg(kind.flag(), |arg| arg.value_parser(parse))
        })
    }
}

impl Args for Events {
    fn augment_args(command: Command) -> Command {
        command.args(Kind::ALL.map(|kind| {
            let (flag, [_, shape, help]) = (kind.flag(), kind.manual());
            let parse = move |value: &str| OutsideEvent::parse_and_read(kind, value);
            let arg = Arg::new(flag).long(flag).value_name(shape).help(help);
            arg.action(ArgAction::Append)
                .value_parser(parse)
                .help_heading("Outside events (each is repeatable)")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Events {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for flag in Kind::ALL.map(Kind::flag) {
            let events = matches.get_many::<OutsideEvent>(flag).into_iter().flatten();
            given.extend(matches.indices_of(flag).into_iter().flatten().zip(events.cloned()));
        }
        given.sort_by_key(|&(index, _)| index);
        Ok(Self(given.into_iter().map(|(_, event)| event).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
