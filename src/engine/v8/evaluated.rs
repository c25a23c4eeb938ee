//! Keeps the text that `eval` or `Function` is given, since V8's syntax errors quote it.

use rquickjs::object::Property;
use rquickjs::{Ctx, Function, Result, Value};

use crate::instrument;

/// How many lines the engine writes above the body of a `new Function`.
const LINES_ABOVE_BODY: usize = 2;

pub(super) struct Code<'js> {
    text: rquickjs::String<'js>,
    is_body: bool,
}

pub(super) fn install<'js>(ctx: &Ctx<'js>) -> Result<()> {
    let note = |is_body: bool, value: Value<'js>| {
        let code = value.as_string().map(|text| Code { text: text.clone(), is_body });
        super::state(value.ctx()).evaluated.replace(code);
        value
    };
    ctx.globals().prop(instrument::CODE, Property::from(Function::new(ctx.clone(), note)?))
}

impl Code<'_> {
    /// Rewords the error that the engine found at a line and column, both from 1.
    pub fn reword(&self, message: &str, line: usize, column: usize) -> Result<String> {
        let mut source = self.text.to_string()?;
        if self.is_body {
            source = format!("{}{source}\n}})", "\n".repeat(LINES_ABOVE_BODY));
        }
        Ok(super::syntax::reword(message, &source, line, column))
    }
}
