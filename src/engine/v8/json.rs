//! V8's messages for text that is not JSON, and for an object that contains itself.

use rquickjs::{Object, Result, Value};

use super::values::named;
use super::{Replaced, State};
use crate::engine::inspect::{own_value, to_string};
use crate::trace::Runtime;

/// How much text V8 quotes on either side of a bad token.
const CONTEXT: usize = 10;
/// How deep a circle is looked for.
const MAX_DEPTH: usize = 200;

/// `JSON.parse` and `JSON.stringify`, which keep their input at hand in case they fail.
pub(super) fn remember_input(call: Replaced) -> Result<Value> {
    let input = call.arguments.first().cloned().unwrap_or(Value::new_undefined(call.ctx.clone()));
    let outer = call.state.json_input.replace(Some(input));
    let outcome = call.forward();
    call.state.json_input.replace(outer);
    outcome
}

pub(super) fn reword(state: &State, message: &str) -> Result<Option<String>> {
    let input = state.json_input.borrow().clone();
    if message == "circular reference" {
        let mut path = Vec::new();
        let circle =
            input.map(|input| circle(&input, String::new(), &mut path)).transpose()?.flatten();
        return Ok(Some(format!(
            "Converting circular structure to JSON{}",
            circle.unwrap_or_default()
        )));
    }
    if !(message.contains("JSON") || message.to_lowercase().starts_with("unexpected"))
        || message.starts_with("BigInt")
    {
        return Ok(None);
    }
    let text = input.as_ref().map_or(Ok("undefined".to_owned()), to_string)?;
    let units: Vec<u16> = text.encode_utf16().collect();
    let mut scanner = Scanner { units: &units, at: 0 };
    Ok(scanner.document().err().map(|fault| scanner.describe(fault, &text, state.runtime)))
}

/// Finds the first fault in a text, as V8's parser meets it.
struct Scanner<'a> {
    units: &'a [u16],
    at: usize,
}

/// What was wanted, if V8 says; otherwise it names the token.
type Fault = Option<&'static str>;
type Scan = std::result::Result<(), Fault>;

impl Scanner<'_> {
    fn document(&mut self) -> Scan {
        let mut open = Vec::new();
        loop {
            match self.next_token() {
                Some('[') => {
                    self.at += 1;
                    if !self.take(']') {
                        open.push(']');
                        continue;
                    }
                }
                Some('{') => {
                    self.at += 1;
                    if !self.take('}') {
                        self.key("Expected property name or '}' in JSON")?;
                        open.push('}');
                        continue;
                    }
                }
                Some('"') => self.string()?,
                Some('-' | '0'..='9') => self.number()?,
                Some('t') => self.word("true")?,
                Some('f') => self.word("false")?,
                _ => self.word("null")?,
            }
            while open.pop_if(|closer| self.take(*closer)).is_some() {}
            match open.last() {
                None if self.next_token().is_none() => return Ok(()),
                None => return Err(Some("Unexpected non-whitespace character after JSON")),
                Some(']') => self.expect(',', "Expected ',' or ']' after array element in JSON")?,
                Some(_) => {
                    self.expect(',', "Expected ',' or '}' after property value in JSON")?;
                    self.key("Expected double-quoted property name in JSON")?;
                }
            }
        }
    }

    fn key(&mut self, fault: &'static str) -> Scan {
        if self.next_token() != Some('"') {
            return Err(Some(fault));
        }
        self.string()?;
        self.expect(':', "Expected ':' after property name in JSON")
    }

    fn string(&mut self) -> Scan {
        self.at += 1;
        while !self.skip(|c| c == '"') {
            match self.peek() {
                None => return Err(Some("Unterminated string in JSON")),
                Some(..' ') => return Err(Some("Bad control character in string literal in JSON")),
                Some('\\') => self.escape()?,
                Some(_) => self.at += 1,
            }
        }
        Ok(())
    }

    fn escape(&mut self) -> Scan {
        self.at += 1;
        if self.skip(|c| c == 'u') {
            let is_whole = (0..4).all(|_| self.skip(|c| c.is_ascii_hexdigit()));
            return is_whole.then_some(()).ok_or(Some("Bad Unicode escape in JSON"));
        }
        self.skip(|c| "\"\\/bfnrt".contains(c))
            .then_some(())
            .ok_or(self.peek().and(Some("Bad escaped character in JSON")))
    }

    fn number(&mut self) -> Scan {
        self.skip(|c| c == '-');
        if !self.skip(|c| c == '0') {
            self.digits("No number after minus sign in JSON")?;
        } else if self.peek().is_some_and(|c| c.is_ascii_digit()) {
            return Err(None);
        }
        if self.skip(|c| c == '.') {
            self.digits("Unterminated fractional number in JSON")?;
        }
        if self.skip(|c| matches!(c, 'e' | 'E')) {
            self.skip(|c| matches!(c, '+' | '-'));
            self.digits("Exponent part is missing a number in JSON")?;
        }
        Ok(())
    }

    fn digits(&mut self, fault: &'static str) -> Scan {
        let start = self.at;
        while self.skip(|c| c.is_ascii_digit()) {}
        if self.at == start { Err(Some(fault)) } else { Ok(()) }
    }

    fn word(&mut self, word: &str) -> Scan {
        word.chars().all(|wanted| self.skip(|c| c == wanted)).then_some(()).ok_or(None)
    }

    fn expect(&mut self, token: char, fault: &'static str) -> Scan {
        self.take(token).then_some(()).ok_or(Some(fault))
    }

    fn take(&mut self, token: char) -> bool {
        self.next_token();
        self.skip(|c| c == token)
    }

    fn next_token(&mut self) -> Option<char> {
        while self.skip(|c| matches!(c, ' ' | '\t' | '\n' | '\r')) {}
        self.peek()
    }

    fn skip(&mut self, is_wanted: impl Fn(char) -> bool) -> bool {
        let found = self.peek().is_some_and(is_wanted);
        self.at += usize::from(found);
        found
    }

    fn peek(&self) -> Option<char> {
        self.units
            .get(self.at)
            .map(|&unit| char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn describe(&self, fault: Fault, text: &str, runtime: Runtime) -> String {
        let (at, is_old) = (self.at, runtime == Runtime::Node10);
        let what = match (fault.filter(|_| !is_old), self.peek()) {
            (Some(fault), _) => fault,
            (None, None) => return "Unexpected end of JSON input".to_owned(),
            (None, Some('-' | '0'..='9')) => "Unexpected number in JSON",
            (None, Some('"')) => "Unexpected string in JSON",
            (None, Some(token)) if is_old => &format!("Unexpected token {token} in JSON"),
            _ if matches!(text, "undefined" | "NaN" | "Infinity" | "[object Object]") => {
                return format!("\"{text}\" is not valid JSON");
            }
            (None, Some(token)) => {
                return format!("Unexpected token '{token}', {} is not valid JSON", self.excerpt());
            }
        };
        if is_old {
            return format!("{what} at position {at}");
        }
        let lines = || self.units[..at].rsplit(|&unit| unit == u16::from(b'\n'));
        let (line, column) = (lines().count(), lines().next().map_or(0, <[_]>::len) + 1);
        format!("{what} at position {at} (line {line} column {column})")
    }

    fn excerpt(&self) -> String {
        let (at, len) = (self.at, self.units.len());
        let is_short = len <= 2 * CONTEXT;
        let (cuts_start, cuts_end) = (!is_short && at >= CONTEXT, !is_short && at + CONTEXT < len);
        let (start, head) = if cuts_start { (at - CONTEXT, "...") } else { (0, "") };
        let (end, tail) = if cuts_end { (at + CONTEXT, "...") } else { (len, "") };
        format!("{head}\"{}\"{tail}", String::from_utf16_lossy(&self.units[start..end]))
    }
}

/// Describes the first circle under `value`, which its parent holds as `key`. No getter is run.
fn circle<'js>(
    value: &Value<'js>,
    key: String,
    path: &mut Vec<(String, Object<'js>)>,
) -> Result<Option<String>> {
    let Some(object) = value.as_object().filter(|it| !it.is_proxy() && !it.is_function()) else {
        return Ok(None);
    };
    // What is written is then not this object, and is not known.
    if named(value, "toJSON").is_some_and(|it| it.is_function()) {
        return Ok(None);
    }
    if let Some(start) = path.iter().position(|(_, outer)| outer == object) {
        let mut links = Vec::new();
        for (key, link) in &path[start + 1..] {
            links.push(format!("\n    |     {key} -> {}", with_constructor(link)?));
        }
        if links.len() > 2 {
            links.splice(1..links.len() - 1, ["\n    |     ...".to_owned()]);
        }
        let (first, links) = (with_constructor(object)?, links.concat());
        return Ok(Some(format!(
            "\n    --> starting at {first}{links}\n    --- {key} closes the circle"
        )));
    }
    if path.len() == MAX_DEPTH {
        return Ok(Some(String::new()));
    }
    path.push((key, object.clone()));
    for name in object.keys::<String>() {
        let name = name?;
        let key =
            if object.is_array() { format!("index {name}") } else { format!("property '{name}'") };
        if let Some(found) =
            own_value(object, &name)?.map(|child| circle(&child, key, path)).transpose()?.flatten()
        {
            return Ok(Some(found));
        }
    }
    path.pop();
    Ok(None)
}

fn with_constructor(object: &Object) -> Result<String> {
    let class =
        object.get_prototype().map(|it| own_value(&it, "constructor")).transpose()?.flatten();
    let name = class.map_or("Object".to_owned(), |class| crate::engine::function_name(&class));
    Ok(format!("object with constructor '{name}'"))
}
