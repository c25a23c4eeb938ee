//! The variables that `--env` gave, and the flags in `NODE_OPTIONS`.

use rquickjs::function::Func;
use rquickjs::{Coerced, Ctx, Object, Result};

use crate::hosts::node::Node;
use crate::runtime::host::{self, Host};
use crate::trace::NoteKind;

const NODE_OPTIONS: &str = "NODE_OPTIONS";
const MODE_FLAG: &str = "--unhandled-rejections";

/// What `--unhandled-rejections` can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionMode {
    Throw,
    Strict,
    Warn,
    WarnWithErrorCode,
    None,
}

pub(super) fn add_to(binding: &Object) -> Result<()> {
    let host = host::get(binding.ctx());
    let env = host.options.access.env.iter().map(|(key, value)| vec![key.clone(), value.clone()]);
    binding.set("env", env.collect::<Vec<_>>())?;
    let note = |ctx: Ctx, name: String| note_if_in_shell(&host::get(&ctx), &name);
    binding.set("noteIfInShell", Func::from(note))?;
    let listed = |ctx: Ctx| host::get(&ctx).tracer().note(NoteKind::EnvironmentListed);
    binding.set("noteListing", Func::from(listed))
}

impl Node<'_> {
    /// An entry of `process.env`, which the program may have changed.
    pub(in crate::hosts::node) fn environment(&self, key: &str) -> Result<Option<String>> {
        let Some(process) = self.process() else { return Ok(self.environment_at_start(key)) };
        let value = process.get::<_, Object>("env")?.get::<_, Option<Coerced<String>>>(key)?;
        Ok(value.map(|value| value.0))
    }

    /// The mode that was asked for, if any.
    pub(in crate::hosts::node) fn rejection_mode(&self) -> Option<RejectionMode> {
        flags(&self.environment_at_start(NODE_OPTIONS)?).iter().rev().find_map(|flag| mode_of(flag))
    }

    pub(super) fn name_ignored_options(&self) {
        let given = given(&self.host, NODE_OPTIONS).map(flags).unwrap_or_default();
        for flag in given.iter().filter(|flag| mode_of(flag).is_none()) {
            // Its value may be private. That of a mode is the fault.
            let name = flag.split('=').next().filter(|&name| name != MODE_FLAG).unwrap_or(flag);
            self.host.tracer().note_at(NoteKind::NodeOptionIgnored { flag: name.to_owned() }, None);
        }
    }

    fn environment_at_start(&self, key: &str) -> Option<String> {
        let value = given(&self.host, key).map(str::to_owned);
        if value.is_none() {
            note_if_in_shell(&self.host, key);
        }
        value
    }
}

fn given<'a>(host: &'a Host, key: &str) -> Option<&'a str> {
    host.options.access.env.iter().rfind(|entry| entry.0 == key).map(|entry| entry.1.as_str())
}

fn note_if_in_shell(host: &Host, name: &str) {
    if host.outside.shell_has(name) {
        host.tracer().note(NoteKind::ShellVariable { name: name.to_owned() });
    }
}

/// Each flag as `--name` or `--name=value`, however its value was given.
fn flags(text: &str) -> Vec<String> {
    let mut flags = Vec::<String>::new();
    for word in text.split_whitespace().map(|word| word.replace('"', "")) {
        match flags.last_mut().filter(|_| !word.starts_with('-')) {
            Some(flag) => *flag += &format!("={word}"),
            None => flags.push(word),
        }
    }
    flags
}

fn mode_of(flag: &str) -> Option<RejectionMode> {
    Some(match flag.replace('_', "-").strip_prefix(MODE_FLAG)? {
        "=throw" => RejectionMode::Throw,
        "=strict" => RejectionMode::Strict,
        "=warn" => RejectionMode::Warn,
        "=warn-with-error-code" => RejectionMode::WarnWithErrorCode,
        "=none" => RejectionMode::None,
        _ => return None,
    })
}
