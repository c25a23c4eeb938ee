//! The options of `util.inspect`, and their form as a JavaScript object.

use rquickjs::convert::Coerced;
use rquickjs::function::Opt;
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::text::Style;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub dialect: Dialect,
    pub depth: f64,
    pub colors: bool,
    pub show_hidden: bool,
    pub show_proxy: bool,
    pub custom_inspect: bool,
    pub getters: bool,
    pub sorted: bool,
    pub numeric_separator: bool,
    pub max_array_length: usize,
    pub max_string_length: usize,
    pub break_length: usize,
    pub compact: Compact,
}

/// Whose way of writing values to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Node10,
    Node24,
    Node26,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compact {
    /// An object may take one line if it holds fewer than this many levels. `false` is 0.
    Levels(u32),
    /// `compact: true`, the only layout of Node 10: braces share their line with an entry.
    Always,
}

impl Default for Options {
    fn default() -> Self {
        Self::of(Dialect::Node24)
    }
}

impl Options {
    pub fn of(dialect: Dialect) -> Self {
        let old = dialect == Dialect::Node10;
        Self {
            dialect,
            depth: 2.0,
            colors: false,
            show_hidden: false,
            show_proxy: false,
            custom_inspect: true,
            getters: false,
            sorted: false,
            numeric_separator: false,
            max_array_length: 100,
            max_string_length: if old { usize::MAX } else { 10_000 },
            break_length: if old { 60 } else { 80 },
            compact: if old { Compact::Always } else { Compact::Levels(3) },
        }
    }

    /// These options, but for those that the program's object sets.
    pub fn overridden_by(mut self, given: &Object) -> Result<Self> {
        for entry in given.props::<String, Value>() {
            let (name, value) = entry?;
            if value.is_undefined() {
                continue;
            }
            let flag = value.get::<Coerced<bool>>()?.0;
            let limit = value.as_number().unwrap_or(f64::INFINITY);
            match name.as_str() {
                "depth" => self.depth = limit,
                "colors" => self.colors = flag,
                "showHidden" => self.show_hidden = flag,
                "showProxy" => self.show_proxy = flag,
                "customInspect" => self.custom_inspect = flag,
                "getters" => self.getters = flag,
                "sorted" => self.sorted = flag,
                "numericSeparator" => self.numeric_separator = flag,
                "maxArrayLength" => self.max_array_length = limit as usize,
                "maxStringLength" => self.max_string_length = limit as usize,
                "breakLength" => self.break_length = limit as usize,
                "compact" if value.as_bool() == Some(true) => self.compact = Compact::Always,
                "compact" => self.compact = Compact::Levels(if flag { limit as u32 } else { 0 }),
                _ => {}
            }
        }
        Ok(self)
    }

    /// The object that a custom inspector receives: these options on top of the `given` ones.
    pub fn to_object<'js>(
        self,
        ctx: &Ctx<'js>,
        given: Option<&Object<'js>>,
    ) -> Result<Object<'js>> {
        let limit = |n: usize| if n == usize::MAX { f64::INFINITY } else { n as f64 };
        let object = Object::new(ctx.clone())?;
        object.set("showHidden", self.show_hidden)?;
        object.set("depth", self.depth)?;
        object.set("colors", self.colors)?;
        object.set("customInspect", self.custom_inspect)?;
        object.set("showProxy", self.show_proxy)?;
        object.set("maxArrayLength", limit(self.max_array_length))?;
        object.set("maxStringLength", limit(self.max_string_length))?;
        object.set("breakLength", limit(self.break_length))?;
        match self.compact {
            Compact::Levels(levels) => object.set("compact", levels)?,
            Compact::Always => object.set("compact", true)?,
        }
        object.set("sorted", self.sorted)?;
        object.set("getters", self.getters)?;
        object.set("numericSeparator", self.numeric_separator)?;
        let stylize = move |text: Coerced<String>, style: Opt<Coerced<String>>| match style
            .0
            .and_then(|name| Style::named(&name))
        {
            Some(style) if self.colors => style.paint(&text),
            _ => text.0,
        };
        object.set("stylize", Function::new(ctx.clone(), stylize)?)?;
        for entry in given.iter().flat_map(|given| given.props::<String, Value>()) {
            let (name, value) = entry?;
            object.set(name, value)?;
        }
        Ok(object)
    }
}
