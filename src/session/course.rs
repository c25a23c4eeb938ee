//! Many runs in one recording: a handout, a worksheet or its key, or a web page.

use std::cell::LazyCell;
use std::io::{self, Write};

use super::handout::{self, Handout, Part};
use super::pictures::page::Page;
use super::{Camera, Format, Recording, Selection, Settings};
use crate::experiments::Run;
use crate::lang::Lang;

/// `runs` come with their titles. The answers of a whole worksheet follow all of its questions.
pub fn write_course<C: Camera>(
    runs: &[(String, Run)],
    (format, settings, part): (Format, &Settings, Part),
    lang: Lang,
    camera: impl Fn(&Run) -> C,
    out: &mut dyn Write,
) -> io::Result<()> {
    let recordings =
        || runs.iter().map(|(title, run)| (title, Recording { run, visits: None, lang }));
    if format == Format::Html {
        let mut page = Page::default();
        for (title, recording) in recordings() {
            let selection = Selection::new(&recording, format, settings);
            page.add(title, &recording, &selection, &mut camera(recording.run));
        }
        return page.write(lang, out);
    }
    let is_split = part == Part::Whole && settings.worksheet;
    let parts = if is_split { vec![Part::Questions, Part::Answers] } else { vec![part] };
    for (index, (part, (title, recording))) in
        parts.into_iter().flat_map(|part| recordings().map(move |it| (part, it))).enumerate()
    {
        if index > 0 {
            out.write_all(b"\n\n")?;
        }
        let mut camera = LazyCell::new(|| camera(recording.run));
        Handout::new(&recording, title, settings, format).write(
            part,
            &mut camera,
            &mut *handout::page(format, out),
        )?;
    }
    Ok(())
}
