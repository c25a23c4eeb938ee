//! `host:disk`: the system calls under `fs`. One that fails throws its code, as a string.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rquickjs::function::Func;
use rquickjs::{Ctx, Exception, IntoJs, Object, Result, TypedArray, Value};
use serde::Serialize;

use super::{Disk, Entry, File, Outcome};
use crate::engine::inspect::copy_bytes;
use crate::hosts::stand_ins;
use crate::runtime::host;
use crate::runtime::outside::{self, paths};

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let disk = Object::new(ctx.clone())?;
    describing(&disk, "kind", absolute, Disk::kind)?;
    describing(&disk, "stat", absolute, |disk, path| disk.stat(path, true))?;
    describing(&disk, "linkStat", entry, |disk, path| disk.stat(path, false))?;
    describing(&disk, "realPath", absolute, |disk, path| Ok(paths::text(&disk.real_path(path)?)))?;
    describing(&disk, "linkTarget", entry, Disk::link_target)?;
    describing(&disk, "list", absolute, |disk, path| Ok(Vec::from_iter(disk.list(path)?)))?;
    describing(&disk, "makeFolder", entry, Disk::make_folder)?;
    describing(&disk, "remove", entry, |disk, path| {
        disk.remove(path);
        Ok(())
    })?;
    disk.set("symlink", Func::from(symlink))?;
    disk.set("link", Func::from(link))?;
    disk.set("setMode", Func::from(set_mode))?;
    disk.set("rename", Func::from(rename))?;
    disk.set("open", Func::from(open))?;
    disk.set("create", Func::from(create))?;
    disk.set("invent", Func::from(invent))?;
    disk.set("cwd", Func::from(|ctx: Ctx| paths::text(&working_folder(&ctx))))?;
    disk.set("chdir", Func::from(change_folder))?;
    Ok(disk)
}

#[derive(Default, rquickjs::JsLifetime)]
struct WorkingFolder(Option<PathBuf>);

fn working_folder(ctx: &Ctx) -> PathBuf {
    let state = host::state::<WorkingFolder>(ctx);
    state.borrow_mut().0.get_or_insert_with(|| host::get(ctx).outside.working_folder()).clone()
}

fn change_folder(ctx: Ctx, path: String) -> Result<()> {
    let path = absolute(&ctx, &path)?;
    or_throw(&ctx, Disk::of(&ctx).expect_parent(&path.join("inside")))?;
    host::state::<WorkingFolder>(&ctx).borrow_mut().0 = Some(path);
    Ok(())
}

fn absolute(ctx: &Ctx, path: &str) -> Result<PathBuf> {
    or_throw(ctx, Disk::of(ctx).through_links(&entry(ctx, path)?))
}

/// Like [`absolute`], but a symlink at the end is not followed.
fn entry(ctx: &Ctx, path: &str) -> Result<PathBuf> {
    /// Linux's `PATH_MAX`.
    const LONGEST: usize = 4096;
    let whole = match Path::new(path) {
        _ if path.is_empty() => Err("ENOENT".into()),
        _ if path.len() >= LONGEST => Err("ENAMETOOLONG".into()),
        path if path.has_root() => Ok(path.to_owned()),
        path => Ok(working_folder(ctx).join(path)),
    };
    or_throw(
        ctx,
        whole.and_then(|whole| Disk::of(ctx).up_to_last_link(&outside::normalize(&whole))),
    )
}

fn or_throw<T>(ctx: &Ctx, outcome: Outcome<T>) -> Result<T> {
    host::get(ctx).check(ctx)?;
    outcome.or_else(|code| Err(ctx.throw(code.into_js(ctx)?)))
}

fn to_js<'js>(ctx: &Ctx<'js>, data: impl Serialize) -> Result<Value<'js>> {
    let json = serde_json::to_vec(&data);
    ctx.json_parse(json.map_err(|error| Exception::throw_type(ctx, &error.to_string()))?)
}

/// Adds a call that takes a path, and answers with plain data.
fn describing<'js, T: Serialize + 'js>(
    object: &Object<'js>,
    name: &str,
    locate: fn(&Ctx, &str) -> Result<PathBuf>,
    call: fn(&Disk, &Path) -> Outcome<T>,
) -> Result<()> {
    let native = move |ctx: Ctx<'js>, path: String| {
        to_js(&ctx, or_throw(&ctx, call(&Disk::of(&ctx), &locate(&ctx, &path)?))?)
    };
    object.set(name, Func::from(native))
}

fn rename(ctx: Ctx, from: String, to: String) -> Result<()> {
    or_throw(&ctx, Disk::of(&ctx).rename(&entry(&ctx, &from)?, &entry(&ctx, &to)?))
}

fn symlink(ctx: Ctx, target: String, path: String) -> Result<()> {
    or_throw(&ctx, Disk::of(&ctx).make_link(&entry(&ctx, &path)?, target.into()))
}

fn link(ctx: Ctx, existing: String, path: String) -> Result<()> {
    let (disk, path) = (Disk::of(&ctx), entry(&ctx, &path)?);
    let file = disk.file(&absolute(&ctx, &existing)?);
    or_throw(&ctx, file.and_then(|file| disk.add(&path, Entry::File(file))))
}

fn set_mode(ctx: Ctx, path: String, mode: u32) -> Result<()> {
    or_throw(&ctx, Disk::of(&ctx).set_mode(&absolute(&ctx, &path)?, mode))
}

fn open<'js>(ctx: Ctx<'js>, path: String) -> Result<Object<'js>> {
    opened(&ctx, or_throw(&ctx, Disk::of(&ctx).file(&absolute(&ctx, &path)?))?)
}

fn create<'js>(ctx: Ctx<'js>, path: String) -> Result<Object<'js>> {
    opened(&ctx, or_throw(&ctx, Disk::of(&ctx).create(&absolute(&ctx, &path)?))?)
}

/// Supplies a missing file, if `--stand-ins` asks for that.
fn invent(ctx: Ctx, path: String) -> Result<bool> {
    let Some(bytes) = stand_ins::file(&ctx, &path) else { return Ok(false) };
    let disk = Disk::of(&ctx);
    or_throw(&ctx, disk.add_file(&absolute(&ctx, &path)?, bytes, disk.now_ms())).map(|_| true)
}

fn opened<'js>(ctx: &Ctx<'js>, file: File) -> Result<Object<'js>> {
    let object = Object::new(ctx.clone())?;
    let [described, source, target, resized, guarded] = [(); 5].map(|()| Rc::clone(&file));
    let stat = move |ctx: Ctx<'js>| to_js(&ctx, RefCell::borrow(&described).stat());
    let read = move |ctx: Ctx<'js>, position: f64, length: f64| {
        let content = source.borrow();
        let rest = content.bytes.get(position as usize..).unwrap_or_default();
        TypedArray::<u8>::new_copy(ctx, &rest[..rest.len().min(length as usize)])
    };
    let write = move |ctx: Ctx<'js>, position: f64, bytes: TypedArray<'js, u8>| {
        let (bytes, start, mut content) =
            (copy_bytes(&bytes), position as usize, target.borrow_mut());
        let end = start.saturating_add(bytes.len());
        if end > content.bytes.len() {
            or_throw(&ctx, content.resize(end))?;
        }
        content.bytes[start..end].copy_from_slice(&bytes);
        content.modified_ms = Disk::of(&ctx).now_ms();
        Ok::<_, rquickjs::Error>(())
    };
    let resize = move |ctx: Ctx<'js>, size: f64| {
        or_throw(&ctx, Disk::of(&ctx).truncate(&resized, size as usize))
    };
    let touch = move |accessed_ms: f64, modified_ms: f64| {
        let mut content = file.borrow_mut();
        (content.accessed_ms, content.modified_ms) = (Some(accessed_ms), modified_ms);
    };
    object.set("setMode", Func::from(move |mode: u32| guarded.borrow_mut().mode = Some(mode)))?;
    object.set("stat", Func::from(stat))?;
    object.set("read", Func::from(read))?;
    object.set("write", Func::from(write))?;
    object.set("resize", Func::from(resize))?;
    object.set("touch", Func::from(touch))?;
    Ok(object)
}
