//! Values as text, the way Node's `util.inspect` and `util.format` write them.

mod brief;
mod collections;
mod errors;
mod layout;
mod objects;
mod options;
mod reflect;
mod specifiers;
mod text;
mod tree;

use rquickjs::function::{Opt, Rest, This};
use rquickjs::{Ctx, Function, Object, Result, Symbol, Value};

pub use brief::brief;
pub(super) use errors::{header, headline};
pub use options::{Compact, Dialect, Options};
pub(super) use reflect::{Slot, key, own, promise_result, prototype, proxy_parts};
pub use reflect::{class_name, copy_bytes, has_own, is_module_namespace, own_value, to_string};
pub use specifiers::format;
use text::Style;
pub use text::{strip_escapes, width};
pub use tree::{attempt, trees};

/// `util.inspect(value, options)`.
pub fn inspect<'js>(ctx: &Ctx<'js>, value: &Value<'js>, options: &Options) -> Result<String> {
    Inspector::new(ctx, *options).value(value, 0)
}

/// `util.inspect` as a function for programs to call, with `defaults` for the options left out.
pub fn inspect_function<'js>(
    ctx: &Ctx<'js>,
    defaults: impl Fn(&Ctx<'js>) -> Result<Options> + 'js,
) -> Result<Function<'js>> {
    let call = move |ctx: Ctx<'js>, value: Opt<Value<'js>>, rest: Rest<Value<'js>>| {
        let defaults = defaults(&ctx)?;
        let mut inspector = Inspector::new(&ctx, defaults);
        inspector.given = rest.first().and_then(Value::as_object).cloned();
        if let Some(given) = &inspector.given {
            inspector.options = defaults.overridden_by(given)?;
        }
        inspector.value(&value.0.unwrap_or_else(|| Value::new_undefined(ctx.clone())), 0)
    };
    Function::new(ctx.clone(), call)?.with_name("inspect")
}

const CUSTOM: &str = "nodejs.util.inspect.custom";

/// Deeper than this, nothing is shown whatever `depth` says, so that our own stack is safe.
const MAX_LEVELS: u32 = 500;

/// Once the objects of one call have this much text, the rest are shown by name alone.
const TEXT_BUDGET: usize = 1 << 27;

struct Inspector<'js> {
    ctx: Ctx<'js>,
    options: Options,
    /// The options as the program wrote them: custom inspectors get to see its own additions.
    given: Option<Object<'js>>,
    /// The objects that are being formatted, outermost first.
    open: Vec<Object<'js>>,
    /// The objects that something refers back to. An index, plus one, is the `*1` in the text.
    circular: Vec<Object<'js>>,
    indentation: usize,
    /// The level of the object that was opened last, which tells how deep its ancestors go.
    latest_level: u32,
    written: usize,
}

impl<'js> Inspector<'js> {
    fn new(ctx: &Ctx<'js>, options: Options) -> Self {
        Self {
            ctx: ctx.clone(),
            options,
            given: None,
            open: Vec::new(),
            circular: Vec::new(),
            indentation: 0,
            latest_level: 0,
            written: 0,
        }
    }

    fn value(&mut self, value: &Value<'js>, level: u32) -> Result<String> {
        let Some(object) = value.as_object() else {
            return self.primitive(value);
        };
        if object.is_proxy() {
            return self.proxy(object, level);
        }
        self.object_or_custom(object, object, level)
    }

    /// Formats a value that is shown `by` columns further in than the current one.
    fn nested(&mut self, value: &Value<'js>, level: u32, by: usize) -> Result<String> {
        self.indentation += by;
        let text = self.value(value, level);
        self.indentation -= by;
        text
    }

    fn proxy(&mut self, proxy: &Object<'js>, level: u32) -> Result<String> {
        if self.options.show_proxy
            && let Some((target, handler)) = reflect::proxy_parts(proxy)
        {
            if self.is_too_deep(level) {
                return Ok(self.paint("Proxy [Array]", Style::Special));
            }
            let parts =
                vec![self.nested(&target, level + 1, 2)?, self.nested(&handler, level + 1, 2)?];
            return Ok(self.lay_out(parts, &layout::Frame::list("Proxy ["), level + 1));
        }
        let Some(target) = reflect::past_proxies(proxy) else {
            return Ok(self.paint("<Revoked Proxy>", Style::Special));
        };
        let text = self.object_or_custom(&target, proxy, level)?;
        if self.options.dialect != Dialect::Node26 {
            return Ok(text);
        }
        Ok(self.paint("Proxy(", Style::Special) + &text + &self.paint(")", Style::Special))
    }

    fn object_or_custom(
        &mut self,
        object: &Object<'js>,
        receiver: &Object<'js>,
        level: u32,
    ) -> Result<String> {
        if let Some(text) = self.custom(object, receiver, level)? {
            return Ok(text);
        }
        if !self.open.contains(object) {
            return self.object(object, level);
        }
        if self.is_node10() {
            return Ok(self.paint("[Circular]", Style::Special));
        }
        if !self.circular.contains(object) {
            self.circular.push(object.clone());
        }
        let number = self.reference_number(object).unwrap_or_default();
        Ok(self.paint(format!("[Circular *{number}]"), Style::Special))
    }

    /// The text that the object's own `[util.inspect.custom]` gives, if it has one.
    fn custom(
        &mut self,
        object: &Object<'js>,
        receiver: &Object<'js>,
        level: u32,
    ) -> Result<Option<String>> {
        if !self.options.custom_inspect || level > MAX_LEVELS {
            return Ok(None);
        }
        let symbol = Symbol::new_global(self.ctx.clone(), CUSTOM)?;
        let Some(method) = object.get::<_, Value>(symbol.clone())?.into_function() else {
            return Ok(None);
        };
        if reflect::is_class_prototype(object)? {
            return Ok(None);
        }
        let defaults = Options::of(self.options.dialect);
        let inspect = inspect_function(&self.ctx, move |_| Ok(defaults))?;
        inspect.set("custom", symbol)?;
        let depth = self.options.depth - f64::from(level);
        let options = self.options.to_object(&self.ctx, self.given.as_ref())?;
        let result: Value = method.call((This(receiver.clone()), depth, options, inspect))?;
        if result == **receiver {
            return Ok(None);
        }
        if result.is_object() {
            return self.replacement(&result, level).map(Some);
        }
        Ok(Some(self.indent_lines(&to_string(&result)?)))
    }

    /// Formats what a custom inspector returned. That may have one too, so the count is bounded.
    fn replacement(&mut self, value: &Value<'js>, level: u32) -> Result<String> {
        if self.open.len() > MAX_LEVELS as usize {
            return Err(rquickjs::Exception::throw_range(
                &self.ctx,
                "Maximum call stack size exceeded",
            ));
        }
        self.open.push(Object::new(self.ctx.clone())?);
        let text = self.value(value, level);
        self.open.pop();
        text
    }

    fn reference_number(&self, object: &Object<'js>) -> Option<usize> {
        self.circular.iter().position(|seen| seen == object).map(|index| index + 1)
    }

    fn is_too_deep(&self, level: u32) -> bool {
        f64::from(level) > self.options.depth || level > MAX_LEVELS || self.written > TEXT_BUDGET
    }

    fn is_node10(&self) -> bool {
        self.options.dialect == Dialect::Node10
    }

    fn indent_lines(&self, text: &str) -> String {
        text.replace('\n', &self.new_line(0))
    }

    fn new_line(&self, extra: usize) -> String {
        format!("\n{}", " ".repeat(self.indentation + extra))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show(source: &str) -> String {
        let runtime = rquickjs::Runtime::new().unwrap();
        let context = rquickjs::Context::full(&runtime).unwrap();
        context.with(|ctx| inspect(&ctx, &ctx.eval(source).unwrap(), &Options::default()).unwrap())
    }

    #[test]
    fn an_iterator_shows_what_is_left_and_is_not_consumed() {
        let source = "const keys = new Map([[1, 2], [3, 4]]).keys(); keys.next(); [keys, keys]";
        assert_eq!(show(source), "[ [Map Iterator] { 3 }, [Map Iterator] { 3 } ]");
        assert_eq!(show("new Set([1]).entries()"), "[Set Entries] { [ 1, 1 ] }");
    }

    #[test]
    fn a_huge_sparse_array_costs_only_its_elements() {
        assert_eq!(show("const a = []; a[4e9] = 1; a"), "[ <4000000000 empty items>, 1 ]");
    }

    #[test]
    fn a_proxy_of_a_function_is_not_taken_for_a_revoked_one() {
        let source = "const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); [proxy, new Proxy(Array.of, {})]";
        assert_eq!(show(source), "[ <Revoked Proxy>, [Function: of] ]");
    }

    #[test]
    fn proxy_traps_do_not_run() {
        assert_eq!(
            show("new Proxy({ a: 1 }, { get() { throw 1 }, ownKeys() { throw 1 } })"),
            "{ a: 1 }"
        );
    }
}
