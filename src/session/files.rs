//! Putting a recording on disk without losing anything that was there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use crate::experiments::paths_read;
use crate::explain::excerpt;
use crate::lang::Lang;
use crate::snippet::Snippet;
use crate::snippet::course::Exercise;
use crate::tr;
use crate::trace::Trace;

/// Refuses to write to the snippet, or to any other file that its run read, under whatever name.
pub fn refuse_source(
    path: &Path,
    snippet: &Snippet,
    trace: &Trace,
    lang: Lang,
) -> anyhow::Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let read = paths_read(trace, path);
    // A snippet that is nowhere may have been redirected from a file.
    let own = snippet.path.as_deref().unwrap_or(Path::new("/dev/stdin"));
    refuse_any(path, read.iter().map(PathBuf::as_path).chain([own]), lang)
}

/// Refuses to write to any of the files that a course is made of.
pub fn refuse_exercises(path: &Path, exercises: &[Exercise], lang: Lang) -> anyhow::Result<()> {
    refuse_any(path, exercises.iter().filter_map(|it| it.raw.path.as_deref()), lang)
}

fn refuse_any<'a>(
    path: &Path,
    mut sources: impl Iterator<Item = &'a Path>,
    lang: Lang,
) -> anyhow::Result<()> {
    let name = shown(path);
    ensure!(
        !sources.any(|source| is_same_file(source, path)),
        tr!(
            lang,
            "will not overwrite {name}: it is the snippet, or a file that the snippet uses",
            "不能覆盖 {name}：它是代码文件本身，或代码用到的文件"
        )
    );
    Ok(())
}

/// Writes a file. One that is already there is replaced only once the new one is whole.
pub fn save(
    path: &Path,
    lang: Lang,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let saved = match fs::metadata(path) {
        Ok(old) if old.is_file() => replace(path, write),
        _ => File::create(path).and_then(|file| fill(&file, write)),
    };
    saved.map_err(|cause| failure(path, &cause, lang))
}

/// Writes a file, unless there is one of that name.
pub fn save_new(
    path: &Path,
    lang: Lang,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    File::create_new(path)
        .and_then(|file| fill(&file, write))
        .map_err(|cause| failure(path, &cause, lang))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = path.canonicalize()?;
    // Renaming would get round a file's own write protection.
    let permissions = File::options().write(true).open(&path)?.metadata()?.permissions();
    let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    fill(draft.as_file(), write)?;
    draft.as_file().set_permissions(permissions)?;
    draft.persist(&path)?;
    Ok(())
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    write(&mut out)?;
    out.flush()
}

fn failure(path: &Path, cause: &io::Error, lang: Lang) -> anyhow::Error {
    let name = shown(path);
    anyhow!(tr!(lang, "cannot write {name}: {cause}", "无法写入 {name}：{cause}"))
}

fn shown(path: &Path) -> String {
    excerpt(&path.to_string_lossy(), 200)
}

#[cfg(unix)]
fn is_same_file(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path| fs::metadata(path).map(|file| (file.dev(), file.ino())).ok();
    identity(a).is_some_and(|a| Some(a) == identity(b))
}

#[cfg(not(unix))]
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
