//! The outline that the text and Markdown recordings share.

use std::io::{self, Write};

use super::markdown::Markdown;
use super::sections::{Section, Sections};
use super::text::Text;
use super::{Camera, Detail, Format, Recording, Selection, Settings};
use crate::explain::{
    Finding, FindingKind, excerpt, grouped, lines, lines_to_predict, ms, printable,
};
use crate::options::Model;
use crate::snippet::Snippet;
use crate::syntax::Language;
use crate::tr;
use crate::trace::{EndReason, NoteKind, Stream};

/// How much of an endless program's output is kept: its first lines, its last, and their width.
const ENDLESS_HEAD: usize = 100;
const ENDLESS_TAIL: usize = 10;
const ENDLESS_WIDTH: usize = 1000;

const BLANK: &str = "________________________________";

/// A kind of document. Whatever it is given is already [`printable`].
pub trait Page {
    fn title(&mut self, title: &str) -> io::Result<()>;
    /// `aside` goes at the right-hand end, where there is one.
    fn heading(&mut self, heading: &str, aside: &str) -> io::Result<()>;
    /// Sets what follows apart, without a heading.
    fn pause(&mut self) -> io::Result<()>;
    fn paragraph(&mut self, text: &str) -> io::Result<()>;
    /// A remark by the person who recorded.
    fn remark(&mut self, text: &str) -> io::Result<()>;
    /// Lines whose alignment matters.
    fn listing(&mut self, language: &str, lines: &[String]) -> io::Result<()>;
}

/// Which of a worksheet's halves to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Whole,
    Questions,
    Answers,
}

pub fn page<'a>(format: Format, out: &'a mut dyn Write) -> Box<dyn Page + 'a> {
    if format == Format::Markdown { Box::new(Markdown(out)) } else { Box::new(Text(out)) }
}

pub struct Handout<'a> {
    recording: &'a Recording<'a>,
    title: &'a str,
    settings: &'a Settings,
    selection: Selection<'a>,
}

impl<'a> Handout<'a> {
    pub fn new(
        recording: &'a Recording,
        title: &'a str,
        settings: &'a Settings,
        format: Format,
    ) -> Self {
        Self { recording, title, settings, selection: Selection::new(recording, format, settings) }
    }

    pub fn write(
        &self,
        part: Part,
        camera: &mut dyn Camera,
        page: &mut dyn Page,
    ) -> io::Result<()> {
        let Self { recording, settings, selection, .. } = self;
        let lang = recording.lang;
        let narrator = recording.narrator();
        let platform =
            if settings.worksheet { narrator.platform_name() } else { narrator.platform() };
        page.title(&format!("{} · {platform}", excerpt(self.title, 200)))?;
        sources(recording, settings, page)?;
        if let Some(flags) = flags(&recording.run.options.model) {
            page.pause()?;
            page.paragraph(&tr!(lang, "Run with {flags}", "运行参数：{flags}"))?;
        }
        let output = output(recording, selection, settings);
        if settings.worksheet && part != Part::Answers {
            page.heading(lang.pick("What does it print?", "它会输出什么？"), "")?;
            let blank = |number| format!("{number:>5}  {BLANK}");
            page.listing("text", &(1..=output.len().max(1)).map(blank).collect::<Vec<_>>())?;
        }
        if part == Part::Questions { Ok(()) } else { self.answers(&output, camera, page) }
    }

    fn answers(
        &self,
        output: &[String],
        camera: &mut dyn Camera,
        page: &mut dyn Page,
    ) -> io::Result<()> {
        let Self { recording, settings, selection, .. } = self;
        let lang = recording.lang;
        let reaches_end = selection.range.contains(&recording.run.trace.last_step());
        let findings =
            if reaches_end || settings.worksheet { recording.findings() } else { Vec::new() };
        if settings.worksheet {
            page.heading(lang.pick("Answers", "答案"), "")?;
            printed(recording, output, page)?;
            if recording.run.trace.ending.was_stopped() {
                page.paragraph(
                    lang.pick("The program is still running after that.", "此后程序仍在继续运行。"),
                )?;
            }
            if let Some(race) = findings.iter().find(|finding| finding.kind == FindingKind::Race) {
                page.pause()?;
                let caveat =
                    lang.pick("Other answers can be right too.", "正确答案可能不止这一个。");
                page.paragraph(&recording.narrator().join([caveat, &race.message]))?;
            }
        }
        walk_through(recording, selection, camera, page)?;
        if !settings.worksheet {
            page.heading(lang.pick("Output", "输出"), "")?;
            printed(recording, output, page)?;
        }
        if reaches_end {
            ending(recording, findings, page)?;
        }
        let Some(lesson) = recording.lesson() else { return Ok(()) };
        page.heading(lang.pick("The lesson", "要点"), "")?;
        page.paragraph(lesson)
    }
}

/// The options without which a reader could not get the same run.
fn flags(model: &Model) -> Option<String> {
    let valued = [
        model.io_ms.map(|ms| format!("--io-ms {ms}")),
        model.net_ms.map(|ms| format!("--net-ms {ms}")),
        model.seed.map(|seed| format!("--seed {seed}")),
        model.schedule.as_ref().map(|schedule| format!("--schedule {schedule}")),
        model.stand_ins.then(|| "--stand-ins".to_owned()),
    ];
    let events = model.events.0.iter().map(|event| excerpt(&event.as_flag(), 200));
    let flags: Vec<_> = valued.into_iter().flatten().chain(events).collect();
    (!flags.is_empty()).then(|| flags.join(" "))
}

fn sources(recording: &Recording, settings: &Settings, page: &mut dyn Page) -> io::Result<()> {
    let list = |snippet: &Snippet, page: &mut dyn Page| {
        let language = match snippet.language {
            Language::JavaScript => "js",
            Language::TypeScript => "ts",
            Language::Html => "html",
        };
        let unspoilt = settings.worksheet.then(|| snippet.text_without_spoilers());
        page.listing(language, &numbered(unspoilt.as_deref().unwrap_or(&snippet.text)))
    };
    list(&recording.run.snippet, page)?;
    for file in recording.run.trace.files.iter().skip(1) {
        page.heading(&excerpt(&file.name, 200), "")?;
        list(&Snippet::from_text(&file.name, &file.text), page)?;
    }
    Ok(())
}

fn numbered(source: &str) -> Vec<String> {
    let row = |(line, number): (&str, usize)| {
        let row = format!("{number:>5}  {}", printable(line).replace('\t', "    "));
        row.trim_end().to_owned()
    };
    // A block from an article keeps its line numbers, and has empty lines for the prose above it.
    let lines = source.trim_end().lines().zip(1..);
    lines.skip_while(|(line, _)| line.trim().is_empty()).map(row).collect()
}

fn walk_through(
    recording: &Recording,
    selection: &Selection,
    camera: &mut dyn Camera,
    page: &mut dyn Page,
) -> io::Result<()> {
    let mut sections = Sections::new(recording.narrator(), selection);
    let mut stops = selection.stops().peekable();
    while let Some((step, notes)) = stops.next() {
        if selection.cut.is_some_and(|cut| step > cut) {
            page.heading("…", "")?;
            return page.paragraph(&selection.omission(recording.lang).unwrap_or_default());
        }
        if sections.folds_away(step) {
            continue;
        }
        let mut notes: Vec<_> = notes.iter().collect();
        let section = match selection.detail {
            Detail::Frames => Some(sections.frame(step, &camera.plain(step))),
            Detail::Steps => Some(sections.step(step)),
            Detail::Callbacks => {
                let stretch = sections.stretch_around(step);
                while let Some((_, more)) = stops.next_if(|(next, _)| stretch.contains(next)) {
                    notes.extend(more);
                }
                sections.callback(stretch)
            }
        };
        if let Some(section) = section {
            sections.take_folded().iter().chain([&section]).try_for_each(|it| show(it, page))?;
        }
        notes.into_iter().try_for_each(|note| page.remark(&printable(note)))?;
    }
    sections.take_folded().iter().try_for_each(|section| show(section, page))
}

fn show(section: &Section, page: &mut dyn Page) -> io::Result<()> {
    match &section.heading {
        Some((heading, aside)) => page.heading(heading, aside)?,
        None => page.pause()?,
    }
    section.sentences.iter().try_for_each(|sentence| page.paragraph(sentence))?;
    if section.rows.is_empty() { Ok(()) } else { page.listing("text", &section.rows) }
}

/// The lines printed within the selection, numbered as `loopscope why` counts them, or on a
/// worksheet as its blanks are.
fn output(recording: &Recording, selection: &Selection, settings: &Settings) -> Vec<String> {
    let trace = &recording.run.trace;
    let lines = if settings.worksheet { lines_to_predict(trace) } else { lines(trace) };
    let first = lines.partition_point(|line| line.step < *selection.range.start());
    let end = lines.partition_point(|line| line.step <= *selection.range.end());
    let uncounted = if settings.worksheet { first } else { 0 };
    let is_endless = matches!(trace.ending.reason, EndReason::Limit(_));
    let row = |index: usize| {
        let line = &lines[index];
        let is_too_long = is_endless && line.text.len() > ENDLESS_WIDTH;
        let text = if is_too_long {
            excerpt(&line.text, ENDLESS_WIDTH).into()
        } else {
            printable(&line.text)
        };
        let stream = if line.stream == Stream::Stderr { "(stderr) " } else { "" };
        format!("{:>5}  {stream}{text}", index + 1 - uncounted).trim_end().to_owned()
    };
    let skipped = (end - first).saturating_sub(ENDLESS_HEAD + ENDLESS_TAIL);
    if !is_endless || skipped == 0 {
        return (first..end).map(row).collect();
    }
    let skipped = grouped(skipped);
    let gap =
        tr!(recording.lang, "       … {skipped} more lines …", "       … 省略 {skipped} 行 …");
    (first..first + ENDLESS_HEAD)
        .map(row)
        .chain([gap])
        .chain((end - ENDLESS_TAIL..end).map(row))
        .collect()
}

fn printed(recording: &Recording, output: &[String], page: &mut dyn Page) -> io::Result<()> {
    if output.is_empty() {
        return page.paragraph(
            recording.lang.pick("These steps print nothing.", "这些步骤没有任何输出。"),
        );
    }
    page.listing("text", output)
}

fn ending(
    recording: &Recording,
    mut findings: Vec<Finding>,
    page: &mut dyn Page,
) -> io::Result<()> {
    let (narrator, trace, lang) = (recording.narrator(), &recording.run.trace, recording.lang);
    page.heading(lang.pick("Ending", "结束"), &ms(trace[trace.last_step()].time))?;
    let ending = narrator.ending();
    page.paragraph(&ending)?;

    findings.retain(|finding| !ending.contains(&finding.message));
    if !findings.is_empty() {
        page.heading(lang.pick("Findings", "发现的问题"), "")?;
    }
    findings
        .iter()
        .try_for_each(|finding| page.paragraph(&narrator.on_line(finding.at, &finding.message)))?;

    let is_finding = |kind: &NoteKind| {
        matches!(kind, NoteKind::NoListener { .. } | NoteKind::NotACallback { .. })
    };
    let notes: Vec<_> = trace.notes.iter().filter(|note| !is_finding(&note.kind)).collect();
    if !notes.is_empty() {
        page.heading(lang.pick("Notes", "说明"), "")?;
    }
    notes.iter().take(ENDLESS_HEAD).try_for_each(|note| page.paragraph(&narrator.note(note)))
}
