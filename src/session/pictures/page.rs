//! The dashboard as one web page, which needs no network and no loopscope.
//!
//! Every frame is drawn here. `player.js` only chooses which to show.

use std::io::{self, Write};

use serde::Serialize;

use super::album::{Album, Placed};
use super::drawing::{HEIGHT, WIDTH, escaped, hex};
use super::{Shot, Stop, motion, stops};
use crate::explain::{excerpt, printable};
use crate::lang::Lang;
use crate::session::wire::compressed;
use crate::session::{Camera, Recording, Selection};
use crate::trace::{Event, SourceFile, Stream};
use crate::view::View;

const WIDE: (u16, u16) = (120, 36);
const NARROW: (u16, u16) = (48, 40);

/// How much of the output stands under the dashboard, in bytes.
const OUTPUT_KEPT: usize = 20_000;

/// What `player.js` is given. It has the same types.
#[derive(Serialize)]
struct Show {
    cell: (u32, u32),
    pieces: Vec<String>,
    stops: Vec<ShownStop>,
    reels: Vec<Reel>,
    view: &'static str,
}

#[derive(Serialize)]
struct ShownStop {
    step: u32,
    callback: bool,
    sentence: String,
    notes: Vec<String>,
}

/// One view at one size.
#[derive(Serialize)]
struct Reel {
    view: &'static str,
    narrow: bool,
    size: (u16, usize),
    /// For each stop, the frames that lead up to it, and then its own.
    frames: Vec<Vec<Vec<Placed>>>,
}

/// A page under way, with one run or a whole course.
#[derive(Default)]
pub struct Page {
    album: Album,
    /// The title of each run, and its part of the page.
    sections: Vec<(String, String)>,
}

impl Page {
    pub fn add(
        &mut self,
        title: &str,
        recording: &Recording,
        selection: &Selection,
        camera: &mut dyn Camera,
    ) {
        let show = show(recording, selection, camera, &mut self.album);
        self.sections.push((
            escaped(&excerpt(title, 200)),
            section(recording, selection, &compressed(&show)),
        ));
    }

    pub fn write(&self, lang: Lang, out: &mut dyn Write) -> io::Result<()> {
        let [ink, ground] =
            self.album.plain.map(|it| [it.fore, it.back]).unwrap_or_default().map(hex);
        let titles = self.sections.iter().map(|(title, _)| title);
        write!(
            out,
            r#"<!doctype html>
<html lang="{code}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title} · loopscope</title>
<style>:root{{--ink:{ink};--ground:{ground}}}
{page_style}{inks}</style>
<main>
<select id="exercise" aria-label="{exercise}"{hidden}>{options}</select>
<svg id="screen" xml:space="preserve" aria-hidden="true"></svg>
<p id="sentence" aria-live="polite"></p>
<div id="notes"></div>
{controls}
</main>
<noscript><p>{needs_script}</p></noscript>
{sections}<script type="module">
{player}</script>
</html>
"#,
            code = lang.pick("en", "zh-CN"),
            title = titles.clone().next().map_or("", String::as_str),
            page_style = include_str!("player.css"),
            inks = self.album.inks.style_sheet(),
            exercise = lang.pick("Exercise", "题目"),
            hidden = if self.sections.len() > 1 { "" } else { " hidden" },
            options = titles.map(|title| format!("<option>{title}</option>")).collect::<String>(),
            controls = controls(lang),
            needs_script = lang.pick("Stepping needs JavaScript.", "单步播放需要启用 JavaScript。"),
            sections =
                self.sections.iter().map(|(_, section)| section.as_str()).collect::<String>(),
            player = include_str!("player.js"),
        )
    }
}

fn show(
    recording: &Recording,
    selection: &Selection,
    camera: &mut dyn Camera,
    album: &mut Album,
) -> Show {
    let (stops, narrator) = (stops(recording, selection, camera), recording.narrator());
    let mut reels = Vec::new();
    // The outer loop is over stops, since each one's variables take a run of the program to find.
    for (index, &(step, _)) in stops.iter().enumerate() {
        let shots = View::ALL
            .into_iter()
            .flat_map(|view| [WIDE, NARROW].map(|size| Shot { step, view, size, motion: None }));
        for (reel, shot) in shots.enumerate() {
            let from = index.checked_sub(1).map(|before| stops[before].0);
            let mut pictures = from.map(|from| motion(camera, shot, from)).unwrap_or_default();
            pictures.push(camera.picture(shot));
            if reel == reels.len() {
                let size = (shot.size.0, pictures[0].rows.len());
                reels.push(Reel {
                    view: shot.view.key(),
                    narrow: shot.size == NARROW,
                    size,
                    frames: Vec::new(),
                });
            }
            reels[reel].frames.push(pictures.iter().map(|picture| album.add(picture)).collect());
        }
    }
    let shown = |&(step, notes): &Stop| ShownStop {
        step: step.number(),
        callback: matches!(narrator.trace[step].event, Event::Dequeue(_)),
        sentence: narrator.step(step),
        notes: notes.iter().map(|note| printable(note).into_owned()).collect(),
    };
    Show {
        cell: (WIDTH, HEIGHT),
        pieces: album.take_pieces(),
        stops: stops.iter().map(shown).collect(),
        reels,
        view: camera.view().key(),
    }
}

/// What stands under the dashboard as plain text, with the show in it.
fn section(recording: &Recording, selection: &Selection, show: &str) -> String {
    let (lang, trace) = (recording.lang, &recording.run.trace);
    let remarks = selection.omission(lang).into_iter().chain(recording.lesson().map(str::to_owned));
    let remarks: String = remarks.map(|remark| format!("<p>{}</p>", escaped(&remark))).collect();
    let file = |file: &SourceFile| {
        format!("<h2>{}</h2><pre>{}</pre>", escaped(&file.name), escaped(&file.text))
    };
    let files: String = trace.files.iter().map(file).collect();
    let printed = trace.printed(Stream::Stdout);
    let kept = printed.floor_char_boundary(OUTPUT_KEPT);
    let printed = escaped(&printed[..kept]) + if kept < printed.len() { "…" } else { "" };
    let (code, output) = (lang.pick("The code", "完整代码"), lang.pick("What it prints", "输出"));
    format!(
        r#"<section data-show="{show}">{remarks}
<details><summary>{code}</summary>{files}</details>
<details><summary>{output}</summary><pre>{printed}</pre></details>
</section>
"#
    )
}

fn controls(lang: Lang) -> String {
    let moves = [
        ("first", "⇤", lang.pick("First step (g)", "第一步（g）")),
        ("previousCallback", "«", lang.pick("Previous callback (N)", "上一个回调（N）")),
        ("back", "‹", lang.pick("Step back (←)", "后退一步（←）")),
        (
            "play",
            lang.pick("Play", "播放"),
            lang.pick("Play or pause (Space)", "播放或暂停（空格）"),
        ),
        ("forward", "›", lang.pick("Step (→)", "前进一步（→）")),
        ("nextCallback", "»", lang.pick("Next callback (n)", "下一个回调（n）")),
        ("last", "⇥", lang.pick("Last step (G)", "最后一步（G）")),
    ];
    let button = |(action, face, name)| {
        format!(
            r#"<button data-action="{action}" title="{name}" aria-label="{name}">{face}</button>"#
        )
    };
    let tab = |(view, key): (View, u8)| {
        format!(r#"<button data-view="{}" title="{key}">{}</button>"#, view.key(), view.name(lang))
    };
    let (moves, tabs): (String, String) =
        (moves.map(button).concat(), View::ALL.into_iter().zip(1..).map(tab).collect());
    let step = lang.pick("Step", "步骤");
    format!(
        r#"<nav><div id="moves">{moves}</div><input id="slider" type="range" min="0" aria-label="{step}"><div id="views">{tabs}</div></nav>"#
    )
}
