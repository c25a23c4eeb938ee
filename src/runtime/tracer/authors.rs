//! Whose code is registering a job or making a promise.

use rustc_hash::FxHashMap;

use super::Tracer;
use crate::engine::Script;
use crate::runtime::library::PREFIX;
use crate::trace::TextId;

#[derive(Default)]
pub(super) struct Authors(FxHashMap<Script, Author>);

#[derive(Clone, Copy)]
enum Author {
    User,
    /// A package by its name, or the runtime, which has none.
    Library(TextId),
    /// Our stand-ins for parts of the language act for whoever called them.
    Caller,
}

impl Tracer {
    /// As [`Job::library`](crate::trace::Job::library) has it. The engine's own work is on behalf
    /// of the job that is running.
    pub(super) fn calling_library(&mut self) -> Option<TextId> {
        for script in Script::on_stack() {
            match self.author_of(script) {
                Author::User => return None,
                Author::Library(name) => return Some(name),
                Author::Caller => {}
            }
        }
        match self.trace.running {
            Some(job) => self.trace[job].library,
            None => Some(self.trace.name("")),
        }
    }

    fn author_of(&mut self, script: Script) -> Author {
        if let Some(&known) = self.authors.0.get(&script) {
            return known;
        }
        let name = script.name();
        let author = match name.strip_prefix(PREFIX) {
            Some(id) if id.starts_with("engine/") || id.starts_with("instrument/") => {
                Author::Caller
            }
            Some(_) => Author::Library(self.trace.name("")),
            None => {
                package_of(&name).map_or(Author::User, |it| Author::Library(self.trace.name(it)))
            }
        };
        self.authors.0.insert(script, author);
        author
    }
}

fn package_of(path: &str) -> Option<&str> {
    let Some((_, inside)) = path.rsplit_once("node_modules/") else {
        return path.rsplit('/').next()?.split_once(".min.js").map(|(name, _)| name);
    };
    let parts = if inside.starts_with('@') { 2 } else { 1 };
    Some(inside.match_indices('/').nth(parts - 1).map_or(inside, |(end, _)| &inside[..end]))
}
