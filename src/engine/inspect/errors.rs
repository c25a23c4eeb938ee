//! An error is shown as its stack, followed by whatever the stack does not say.

use rquickjs::{Object, Result, Value};

use super::objects::Name;
use super::{Inspector, reflect, to_string};

const FRAME: &str = "\n    at";

impl<'js> Inspector<'js> {
    pub(super) fn is_error(&self, object: &Object<'js>) -> Result<bool> {
        if object.is_error() {
            return Ok(true);
        }
        let class = self.ctx.globals().get::<_, Value>("Error")?.into_function();
        Ok(class.is_some_and(|class| object.is_instance_of(class)))
    }

    /// The error's stack. Of `keys`, it leaves those that are to be listed after it.
    pub(super) fn error(
        &self,
        error: &Object<'js>,
        name: &Name,
        keys: &mut Vec<Value<'js>>,
    ) -> Result<String> {
        let stack = stack(error)?;
        for repeated in ["name", "message", "stack"] {
            let key = reflect::key(error, repeated)?;
            let Some(at) = keys.iter().position(|listed| listed.strict_eq(&key)) else { continue };
            let value: Value = error.get(repeated)?;
            let is_said = !value.is_string() || stack.contains(&to_string(&value)?);
            if is_said && !self.options.show_hidden && (repeated == "stack" || !self.is_node10()) {
                keys.remove(at);
            }
        }
        if self.is_node10() {
            let is_bare = !stack.contains(FRAME) && self.open.is_empty();
            return Ok(self.indent_lines(&if is_bare { format!("[{stack}]") } else { stack }));
        }
        let has_errors = error.get::<_, Value>("errors")?.is_array();
        for (hidden, is_wanted) in [("cause", true), ("errors", has_errors)] {
            let key = reflect::key(error, hidden)?;
            let is_listed = keys.iter().any(|listed| listed.strict_eq(&key));
            if is_wanted && !is_listed && reflect::own(error, &key)?.is_some() {
                keys.push(key);
            }
        }
        let stack = with_class_name(stack, &text_or(error.get("name")?, "Error")?, name);
        let message = text_or(error.get("message")?, "")?;
        let after_message = stack.split_once(&message).map_or(stack.as_str(), |(_, rest)| rest);
        Ok(self.indent_lines(&if after_message.contains(FRAME) {
            stack
        } else {
            format!("[{stack}]")
        }))
    }
}

fn stack(error: &Object) -> Result<String> {
    let stack: Value = error.get("stack")?;
    let stack = if stack.is_string() { to_string(&stack)? } else { String::new() };
    if stack.is_empty() { header(error) } else { Ok(stack) }
}

/// `Error.prototype.toString`, which is how a stack starts.
pub fn header(error: &Object) -> Result<String> {
    let text = |key, absent: &str| {
        let value: Value = error.get(key)?;
        if value.is_undefined() { Ok(absent.to_owned()) } else { to_string(&value) }
    };
    Ok(headline(&text("name", "Error")?, &text("message", "")?))
}

pub fn headline(name: &str, message: &str) -> String {
    let separator = if name.is_empty() || message.is_empty() { "" } else { ": " };
    [name, separator, message].concat()
}

/// A subclass that sets no `name` has a stack that begins `Error:`. This puts its own name there.
fn with_class_name(stack: String, error_name: &str, name: &Name) -> String {
    let Some(rest) = stack.strip_prefix(error_name).filter(|_| error_name.ends_with("Error"))
    else {
        return stack;
    };
    if !rest.is_empty() && !rest.starts_with([':', '\n']) {
        return stack;
    }
    let prefix = name.prefix("");
    let class = prefix.trim_end();
    if class.contains(error_name) {
        format!("{class}{rest}")
    } else {
        format!("{class} [{error_name}]{rest}")
    }
}

fn text_or(value: Value, absent: &str) -> Result<String> {
    if value.is_undefined() || value.is_null() { Ok(absent.to_owned()) } else { to_string(&value) }
}
