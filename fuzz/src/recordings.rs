//! A recording of either format is refused, or can be told and shown.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use loopscope::lang::Lang;
use loopscope::session::Recorded;
use loopscope::snippet::samples;
use serde_json::Value;

use crate::runs::{self, LIMITS};
use crate::seeds::{files_under, in_repository};

const TABLES: &str = r#""tables":""#;

pub fn check(input: &[u8]) {
    match Recorded::read(input, LIMITS) {
        Ok(recorded) => {
            let run = recorded.open().run;
            runs::tell(&run);
            runs::show(&run);
        }
        Err(error) => assert!(!error.render("a.json", Lang::En).is_empty()),
    }
}

/// No change to compressed bytes gets past their checksum. So here the first line has the trace's
/// tables as JSON, and a recording without them follows.
pub fn check_unpacked(input: &[u8]) {
    let parts = str::from_utf8(input).ok().and_then(|text| text.split_once('\n'));
    let Some((tables, recording)) = parts else { return };
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(tables.as_bytes()).unwrap();
    let packed = BASE64_STANDARD.encode(encoder.finish().unwrap());
    check(recording.replacen(TABLES, &format!("{TABLES}{packed}"), 1).as_bytes());
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = files_under(&in_repository("tests/it/recordings/format-1"), &["json"]);
    seeds.extend(of_samples().step_by(6));
    seeds
}

pub fn unpacked_seeds() -> Vec<Vec<u8>> {
    of_samples().map(unpack).collect()
}

fn of_samples() -> impl Iterator<Item = Vec<u8>> {
    let all = samples::all().iter().filter_map(|sample| runs::simulate(sample.snippet()));
    all.map(|run| runs::stored(&run))
}

fn unpack(recording: Vec<u8>) -> Vec<u8> {
    let recording = String::from_utf8(recording).unwrap();
    let header: Value = serde_json::from_str(recording.lines().next().unwrap()).unwrap();
    let packed = header["trace"]["tables"].as_str().unwrap();
    let mut tables = String::new();
    let bytes = BASE64_STANDARD.decode(packed).unwrap();
    ZlibDecoder::new(&bytes[..]).read_to_string(&mut tables).unwrap();
    format!("{tables}\n{}", recording.replacen(packed, "", 1)).into_bytes()
}
