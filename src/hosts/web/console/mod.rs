//! `console`, and Node's `new Console(stream)`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use rquickjs::function::{Func, Rest, This};
use rquickjs::{Coerced, Ctx, Exception, Function, JsLifetime, Object, Result, Value};

use super::globals;
use super::inspect::current_options;
use crate::engine::Table;
use crate::engine::inspect::{self, Dialect, Options, to_string};
use crate::runtime::host;
use crate::runtime::library::Lazy;
use crate::trace::{Runtime, Stream, Time};

type Method = for<'js> fn(&Console, &Ctx<'js>, &[Value<'js>]) -> Result<()>;

const METHODS: [(&str, Method); 22] = [
    ("log", Console::log),
    ("info", Console::log),
    ("debug", Console::log),
    ("warn", Console::error),
    ("error", Console::error),
    ("dir", Console::dir),
    ("time", Console::time),
    ("timeEnd", Console::time_end),
    ("timeLog", Console::time_log),
    ("trace", Console::trace),
    ("assert", Console::assert),
    ("clear", Console::for_devtools),
    ("count", Console::count),
    ("countReset", Console::count_reset),
    ("group", Console::group),
    ("groupEnd", Console::group_end),
    ("table", Console::table),
    ("dirxml", Console::log),
    ("groupCollapsed", Console::group),
    ("profile", Console::for_devtools),
    ("profileEnd", Console::for_devtools),
    ("timeStamp", Console::for_devtools),
];

/// The number of the global console.
const GLOBAL: usize = 0;

pub fn install(ctx: &Ctx) -> Result<()> {
    let console = Object::new(ctx.clone())?;
    add_methods(&console, GLOBAL, 2)?;
    globals::define(&ctx.globals(), "console", console)
}

/// How this run's runtime formats values.
pub fn options(ctx: &Ctx) -> Options {
    Options::of(match host::runtime(ctx) {
        Runtime::Node10 => Dialect::Node10,
        Runtime::Node26 => Dialect::Node26,
        Runtime::Node | Runtime::Browser => Dialect::Node24,
    })
}

/// `host:console`.
pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let exports = Object::new(ctx.clone())?;
    exports.set("watch", Func::from(watch))?;
    exports.set("setUp", Func::from(set_up))?;
    Ok(exports)
}

/// The streams that consoles write to, by the number of the console and the name of the stream.
#[derive(Default, JsLifetime)]
struct Outlets<'js>(Table<(usize, String), Outlet<'js>>);

#[derive(Clone, JsLifetime)]
struct Outlet<'js> {
    stream: Object<'js>,
    /// A `write` that only prints, and so need not be called.
    plain_write: Option<Value<'js>>,
}

fn watch<'js>(ctx: Ctx<'js>, name: String, stream: Object<'js>) -> Result<()> {
    let outlet = Outlet { plain_write: Some(stream.get("write")?), stream };
    host::state::<Outlets>(&ctx).borrow_mut().0.insert((GLOBAL, name), outlet);
    Ok(())
}

fn set_up<'js>(
    ctx: Ctx<'js>,
    console: Object<'js>,
    out: Object<'js>,
    err: Object<'js>,
    group_width: u8,
) -> Result<()> {
    let outlets = host::state::<Outlets>(&ctx);
    let number = outlets.borrow().0.len() + 1;
    for (name, stream) in [(Stream::Stdout, out), (Stream::Stderr, err)] {
        outlets
            .borrow_mut()
            .0
            .insert((number, name.key().to_owned()), Outlet { stream, plain_write: None });
    }
    add_methods(&console, number, group_width.into())
}

fn add_methods<'js>(object: &Object<'js>, number: usize, group_width: usize) -> Result<()> {
    let console = Rc::new(Console { number, group_width, ..Console::default() });
    METHODS.into_iter().try_for_each(|(name, method)| {
        let console = Rc::clone(&console);
        let call = move |ctx: Ctx<'js>, values: Rest<Value<'js>>| method(&console, &ctx, &values);
        object.set(name, Function::new(object.ctx().clone(), call)?.with_name(name)?)
    })
}

#[derive(Default)]
struct Console {
    number: usize,
    group_width: usize,
    indentation: RefCell<String>,
    counts: RefCell<HashMap<String, u64>>,
    started: RefCell<HashMap<String, Time>>,
}

impl Console {
    fn log<'js>(&self, ctx: &Ctx<'js>, values: &[Value<'js>]) -> Result<()> {
        self.write(ctx, Stream::Stdout, format(ctx, values)?)
    }

    fn error<'js>(&self, ctx: &Ctx<'js>, values: &[Value<'js>]) -> Result<()> {
        self.write(ctx, Stream::Stderr, format(ctx, values)?)
    }

    fn dir<'js>(&self, ctx: &Ctx<'js>, values: &[Value<'js>]) -> Result<()> {
        let mut options = Options { custom_inspect: false, ..current_options(ctx)? };
        if let Some(given) = values.get(1).and_then(Value::as_object) {
            options = options.overridden_by(given)?;
        }
        let value = values.first().cloned().unwrap_or_else(|| Value::new_undefined(ctx.clone()));
        self.write(ctx, Stream::Stdout, inspect::inspect(ctx, &value, &options)?)
    }

    fn table<'js>(&self, ctx: &Ctx<'js>, values: &[Value<'js>]) -> Result<()> {
        if !values.first().is_some_and(Value::is_object) {
            return self.log(ctx, &values[..values.len().min(1)]);
        }
        let table: Function =
            Lazy::named("table", "hosts/web/console/table.js").load(ctx)?.get()?;
        self.write(ctx, Stream::Stdout, to_string(&table.call((Rest(values.to_vec()),))?)?)
    }

    fn trace<'js>(&self, ctx: &Ctx<'js>, values: &[Value<'js>]) -> Result<()> {
        let stack = to_string(&Exception::from_message(ctx.clone(), "")?.get("stack")?)?;
        let frames = stack.lines().filter(|line| line.starts_with("    at "));
        let heading = captioned("Trace", format(ctx, values)?);
        self.write(ctx, Stream::Stderr, frames.fold(heading, |text, frame| text + "\n" + frame))
    }

    fn assert<'js>(&self, ctx: &Ctx<'js>, values: &[Value<'js>]) -> Result<()> {
        let holds = values.first().map(Value::get::<Coerced<bool>>).transpose()?;
        if holds.is_some_and(|holds| holds.0) {
            return Ok(());
        }
        let message = format(ctx, values.get(1..).unwrap_or_default())?;
        self.write(ctx, Stream::Stderr, captioned("Assertion failed", message))
    }

    fn group<'js>(&self, ctx: &Ctx<'js>, values: &[Value<'js>]) -> Result<()> {
        if !values.is_empty() {
            self.log(ctx, values)?;
        }
        self.indentation.borrow_mut().push_str(&" ".repeat(self.group_width));
        Ok(())
    }

    fn group_end(&self, _: &Ctx, _: &[Value]) -> Result<()> {
        let mut indentation = self.indentation.borrow_mut();
        let outer = indentation.len().saturating_sub(self.group_width);
        indentation.truncate(outer);
        Ok(())
    }

    fn count(&self, ctx: &Ctx, values: &[Value]) -> Result<()> {
        let label = label(values)?;
        let count = *self
            .counts
            .borrow_mut()
            .entry(label.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        self.write(ctx, Stream::Stdout, format!("{label}: {count}"))
    }

    fn count_reset(&self, ctx: &Ctx, values: &[Value]) -> Result<()> {
        let label = label(values)?;
        let was_counted = self.counts.borrow_mut().remove(&label).is_some();
        if was_counted || host::runtime(ctx) == Runtime::Node10 {
            Ok(())
        } else {
            self.warn(ctx, format!("Count for '{label}' does not exist"))
        }
    }

    fn time(&self, ctx: &Ctx, values: &[Value]) -> Result<()> {
        let label = label(values)?;
        if self.started.borrow().contains_key(&label) {
            return self.warn(ctx, format!("Label '{label}' already exists for console.time()"));
        }
        self.started.borrow_mut().insert(label, host::get(ctx).tracer().now());
        Ok(())
    }

    fn time_log<'js>(&self, ctx: &Ctx<'js>, values: &[Value<'js>]) -> Result<()> {
        self.log_elapsed(ctx, "timeLog", &label(values)?, values.get(1..).unwrap_or_default())
    }

    fn time_end(&self, ctx: &Ctx, values: &[Value]) -> Result<()> {
        let label = label(values)?;
        self.log_elapsed(ctx, "timeEnd", &label, &[])?;
        self.started.borrow_mut().remove(&label);
        Ok(())
    }

    /// These act on a terminal or on an attached profiler, and a snippet has neither.
    fn for_devtools(&self, _: &Ctx, _: &[Value]) -> Result<()> {
        Ok(())
    }

    fn log_elapsed<'js>(
        &self,
        ctx: &Ctx<'js>,
        method: &str,
        label: &str,
        extra: &[Value<'js>],
    ) -> Result<()> {
        let Some(start) = self.started.borrow().get(label).copied() else {
            return self.warn(ctx, format!("No such label '{label}' for console.{method}()"));
        };
        let elapsed = (host::get(ctx).tracer().now() - start).as_ms_f64();
        let mut text = format!("{label}: {}", duration(host::runtime(ctx), elapsed));
        if !extra.is_empty() {
            text = format!("{text} {}", format(ctx, extra)?);
        }
        self.write(ctx, Stream::Stdout, text)
    }

    fn warn(&self, ctx: &Ctx, message: String) -> Result<()> {
        let print = || self.write(ctx, Stream::Stderr, message.clone());
        host::get(ctx).embedder.warn(ctx, &message, &print)
    }

    fn write(&self, ctx: &Ctx, stream: Stream, mut text: String) -> Result<()> {
        let indentation = self.indentation.borrow().clone();
        if !indentation.is_empty() {
            text = format!("{indentation}{}", text.replace('\n', &format!("\n{indentation}")));
        }
        text.push('\n');
        let key = (self.number, stream.key().to_owned());
        let outlet = host::state::<Outlets>(ctx).borrow().0.get(&key).cloned();
        if let Some(Outlet { stream, plain_write }) = outlet {
            let write: Value = stream.get("write")?;
            if plain_write.as_ref() != Some(&write) {
                return Function::from_value(write)?
                    .call::<_, Value>((This(stream), text))
                    .map(drop);
            }
        }
        host::print(ctx, stream, &text);
        host::get(ctx).check(ctx)
    }
}

/// A browser's console is no text stream. Here it shows primitives as `String` does, and objects as
/// Node does.
fn format<'js>(ctx: &Ctx<'js>, values: &[Value<'js>]) -> Result<String> {
    let options = current_options(ctx)?;
    let is_template =
        |first: &Value| first.is_string() && to_string(first).is_ok_and(|it| it.contains('%'));
    if !host::runtime(ctx).is_browser() || values.len() > 1 && is_template(&values[0]) {
        return inspect::format(ctx, values, &options);
    }
    let show = |value: &Value<'js>| {
        if value.is_object() { inspect::inspect(ctx, value, &options) } else { to_string(value) }
    };
    Ok(values.iter().map(show).collect::<Result<Vec<_>>>()?.join(" "))
}

fn label(values: &[Value]) -> Result<String> {
    values.first().filter(|label| !label.is_undefined()).map_or(Ok("default".to_owned()), to_string)
}

fn captioned(caption: &str, message: String) -> String {
    if message.is_empty() { caption.to_owned() } else { format!("{caption}: {message}") }
}

fn duration(runtime: Runtime, ms: f64) -> String {
    let (minutes, seconds) = ((ms / 60_000.0) as u64, ms / 1000.0 % 60.0);
    let rounded = (ms * 1000.0).round() / 1000.0;
    match runtime {
        Runtime::Browser => format!("{rounded} ms"),
        Runtime::Node10 => format!("{ms:.3}ms"),
        _ if minutes >= 60 => {
            format!("{}:{:02}:{seconds:06.3} (h:mm:ss.mmm)", minutes / 60, minutes % 60)
        }
        _ if minutes >= 1 => format!("{minutes}:{seconds:06.3} (m:ss.mmm)"),
        _ if seconds >= 1.0 => format!("{seconds:.3}s"),
        _ => format!("{rounded}ms"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_takes_the_unit_that_node_gives_it() {
        let shown = [0.25, 1500.0, 61_500.0, 3_601_000.0].map(|ms| duration(Runtime::Node, ms));
        assert_eq!(shown, ["0.25ms", "1.500s", "1:01.500 (m:ss.mmm)", "1:00:01.000 (h:mm:ss.mmm)"]);
    }
}
