//! A whole trace, as the header of a recording holds it.
//!
//! Every text stays readable, so that anyone can see what a recording gives away. The rest is
//! numbers, and is compressed.

use std::io::{BufWriter, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::form::{Coder, Wire};
use super::soundness;
use crate::trace::*;

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredTrace {
    /// Names and texts. A text is absent where it is the snippet's.
    files: Vec<(String, Option<String>)>,
    /// A write is absent where one of the recording's lines has it as its `data`.
    texts: Vec<Option<String>>,
    strings: Vec<String>,
    /// [`Tables`], [`compressed`].
    tables: String,
}

/// Lists the fields of a trace that are stored as they are. A new one goes at the end, with
/// `#[serde(default)]`.
macro_rules! tables {
    ($($(#[$meta:meta])* $field:ident: $kind:ty),* $(,)?) => {
        #[derive(Serialize, Deserialize)]
        struct Tables($($(#[$meta])* <$kind as Wire>::Form),*);

        impl Tables {
            fn pack(trace: &Trace, coder: &mut Coder) -> Self {
                let Trace { $($field,)* files: _, texts: _, repeat: _, lookup: _ } = trace;
                Self($($field.pack(coder)),*)
            }

            fn unpack(self, coder: &mut Coder) -> Trace {
                let Self($($field),*) = self;
                Trace { $($field: <$kind>::unpack($field, coder),)* ..Trace::default() }
            }
        }
    };
}

tables! {
    source: Source,
    platform: Platform,
    places: Vec<Place>,
    steps: Vec<Step>,
    frames: Vec<Frame>,
    jobs: Vec<Job>,
    timings: Vec<Timing>,
    promises: Vec<Promise>,
    handles: Vec<Handle>,
    facts: Vec<Fact>,
    notes: Vec<Note>,
    output: Vec<Output>,
    laps: Vec<(StepId, u32)>,
    pool_threads: u8,
    ending: Ending,
    #[serde(default)]
    fake_timers: Vec<FakeTimer>,
    #[serde(default)]
    holds: Vec<Hold>,
}

impl StoredTrace {
    /// `listed` are the steps that the recording has a line for.
    pub fn new(trace: &Trace, snippet: &str, listed: impl Iterator<Item = StepId>) -> Self {
        let mut coder = Coder::default();
        let tables = compressed(&Tables::pack(trace, &mut coder));
        let mut texts: Vec<_> = (0..coder.texts.rows_named as usize)
            .map(|index| Some(&trace[TextId::new(index)]))
            .collect();
        for step in listed.filter(|step| step.index() < trace.steps.len()) {
            if let Event::Output(write) = trace[step].event {
                texts[trace.output[write as usize].text.index()] = None;
            }
        }
        let file = |file: &SourceFile| {
            (file.name.clone(), (*file.text != *snippet).then(|| file.text.to_string()))
        };
        Self {
            files: trace.files.iter().map(file).collect(),
            texts: texts.into_iter().map(|text| text.map(str::to_owned)).collect(),
            strings: coder.strings,
            tables,
        }
    }

    pub fn replace_text(&mut self, text: TextId, replacement: &str) {
        self.texts[text.index()] = Some(replacement.to_owned());
    }

    /// Every text but the source.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.texts.iter_mut().flatten().chain(&mut self.strings)
    }

    /// `listed` has the text of the writes that the recording's lines hold, by their index.
    pub fn open<'a>(
        self,
        snippet: &str,
        listed: impl Iterator<Item = (usize, &'a str)>,
        max_bytes: u64,
    ) -> Result<Trace, String> {
        let mut coder = Coder::reading(self.strings);
        let mut trace = decompress(&self.tables, max_bytes)?.unpack(&mut coder);
        let file = |(name, text): (String, Option<String>)| SourceFile {
            name,
            text: text.as_deref().unwrap_or(snippet).into(),
        };
        trace.files = self.files.into_iter().map(file).collect();

        let written =
            |(index, text): (usize, _)| Some((trace.output.get(index)?.text.index(), text));
        let listed: FxHashMap<_, _> = listed.filter_map(written).collect();
        for (index, text) in self.texts.iter().enumerate() {
            let text = text.as_deref().or_else(|| listed.get(&index).copied());
            trace.texts.push(text.ok_or("a line of output is missing")?);
        }
        soundness::check(&trace, self.texts.len(), &coder)?;
        Ok(trace)
    }
}

/// A value as JSON, in zlib's format, in base 64.
pub fn compressed(value: &impl Serialize) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let written = serde_json::to_writer(BufWriter::with_capacity(1 << 16, &mut encoder), value);
    let bytes = written.map_err(Into::into).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(bytes.expect("plain data can be written to memory"))
}

fn decompress(tables: &str, max_bytes: u64) -> Result<Tables, String> {
    let bytes = BASE64_STANDARD.decode(tables).map_err(|error| error.to_string())?;
    let mut json = Vec::new();
    let read = ZlibDecoder::new(&bytes[..]).take(max_bytes).read_to_end(&mut json);
    if read.map_err(|error| error.to_string())? as u64 == max_bytes {
        return Err("its trace is larger than --max-memory allows".to_owned());
    }
    serde_json::from_slice(&json).map_err(|error| error.to_string())
}
