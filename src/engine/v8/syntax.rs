//! V8's messages for syntax errors, which people search the web for.

use super::origin::line_starts;
use super::wording::{between, translate};

const INVALID_TOKEN: &str = "Invalid or unexpected token";

/// The engine's message and V8's. `{}` stands for the same text in both.
const PHRASES: &[(&str, &str)] = &[
    ("unexpected character", INVALID_TOKEN),
    ("unexpected end of comment", INVALID_TOKEN),
    ("invalid number literal", INVALID_TOKEN),
    ("unexpected end of regexp", "Invalid regular expression: missing /"),
    ("unexpected line terminator in regexp", "Invalid regular expression: missing /"),
    ("invalid regular expression flags", "Invalid regular expression flags"),
    ("missing initializer for variable", "Missing initializer in const declaration"),
    ("invalid assignment left-hand side", "Invalid left-hand side in assignment"),
    ("invalid destructuring target", "Invalid destructuring assignment target"),
    ("return not in a function", "Illegal return statement"),
    ("break must be inside loop or switch", "Illegal break statement"),
    (
        "continue must be inside loop",
        "Illegal continue statement: no surrounding iteration statement",
    ),
    ("expecting catch or finally", "Missing catch or finally after try"),
    ("line terminator not allowed after throw", "Illegal newline after throw"),
    ("duplicate default", "More than one default clause in switch statement"),
    ("function name expected", "Function statements require a function name"),
    ("property constructor appears more than once", "A class may only have one constructor"),
    ("super() is only valid in a derived class constructor", "'super' keyword unexpected here"),
    ("'super' is only valid in a method", "'super' keyword unexpected here"),
    ("new.target only allowed within functions", "new.target expression is not allowed here"),
    ("import.meta only valid in module code", "Cannot use 'import.meta' outside a module"),
    ("unsupported keyword: {}", "Unexpected token '{}'"),
    ("duplicate exported name '{}'", "Duplicate export of '{}'"),
    ("exported variable '{}' does not exist", "Export '{}' is not defined in module"),
    ("expected '}' after template expression", "Missing } in template expression"),
    ("rest element must be the last one", "Rest element must be last element"),
    ("invalid keyword: with", "Strict mode code may not include a with statement"),
    (
        "Octal literals are not allowed in strict mode",
        "Octal literals are not allowed in strict mode.",
    ),
    (
        "cannot delete a direct reference in strict mode",
        "Delete of an unqualified identifier in strict mode.",
    ),
    (
        "lexical declarations can't appear in single-statement context",
        "Lexical declaration cannot appear in a single-statement context",
    ),
    (
        "unparenthesized unary expression {}",
        "Unary operator used immediately before exponentiation expression. Parenthesis must be used to disambiguate operator precedence",
    ),
    ("unexpected 'await' keyword", "Unexpected reserved word"),
    ("Unexpected identifier 'await'", "Unexpected reserved word"),
    ("for await is only valid in asynchronous functions", "Unexpected reserved word"),
    ("'{}' is a reserved identifier", "Unexpected strict mode reserved word"),
];

const REGEX_FAULTS: &[(&str, &str)] = &[
    ("expecting ')'", "Unterminated group"),
    ("extraneous characters at the end", "Unmatched ')'"),
    ("nothing to repeat", "Nothing to repeat"),
    ("unexpected end", "Unterminated character class"),
    ("invalid class range", "Range out of order in character class"),
    ("invalid group", "Invalid group"),
];

/// The messages that mean only that the token at the error does not belong there.
const MISPLACED: [&str; 10] = [
    "Unexpected ",
    "unexpected token",
    "expecting ",
    "expected ",
    "variable name expected",
    "identifier expected",
    "missing formal parameter",
    "invalid property name",
    "invalid switch statement",
    "class statement requires a name",
];

const KEYWORDS: &str = "break case catch class const continue debugger default delete do else \
    export extends false finally for function if import in instanceof new null return super \
    switch this throw true try typeof var void while with";

const OPERATORS: &str = "=== !== ... => == != <= >= && || ?? ?. ++ -- += -= *= /= **";

/// Rewords the error that the engine found at a line and byte column of `source`, both from 1.
pub fn reword(message: &str, source: &str, line: usize, column: usize) -> String {
    let start = line_starts(source).nth(line.saturating_sub(1)).unwrap_or(source.len());
    let offset = start + column.saturating_sub(1);
    let (before, rest) = source.split_at(source.floor_char_boundary(offset));
    let mut words_before = before.rsplit(|c| !is_word_part(c)).filter(|word| !word.is_empty());
    let last_word = words_before.next().unwrap_or_default();
    let follows = |word| before.trim_end().ends_with(word) && last_word == word;
    let is_misplaced = MISPLACED.iter().any(|start| message.starts_with(start));
    if message.starts_with("invalid redefinition") || message == "duplicate import binding" {
        return format!("Identifier '{last_word}' has already been declared");
    }
    match message {
        "break/continue label not found" => format!("Undefined label '{}'", word(rest)),
        "invalid increment/decrement operand" => {
            let side =
                if rest.starts_with("++") || rest.starts_with("--") { "post" } else { "pre" };
            format!("Invalid left-hand side expression in {side}fix operation")
        }
        "unexpected end of string" if rest.starts_with('`') => "Unexpected end of input".into(),
        "unexpected end of string" => INVALID_TOKEN.into(),
        "variable name expected" if rest.starts_with(['{', '[']) => {
            "Missing initializer in destructuring declaration".into()
        }
        // That is what is wrong even within arguments, where V8 says that a bracket is missing.
        _ if is_misplaced && follows("await") => {
            "await is only valid in async functions and the top level bodies of modules".into()
        }
        _ if is_misplaced && follows("import") => {
            "Cannot use import statement outside a module".into()
        }
        _ => translate(PHRASES, message)
            .or_else(|| Some(format!("Invalid regular expression: {}", regex_fault(message)?)))
            .or_else(|| is_misplaced.then(|| unexpected(message, before, rest)))
            .unwrap_or_else(|| message.to_owned()),
    }
}

/// As much as can be reworded without the source.
pub(super) fn translate_blind(message: &str) -> Option<String> {
    match between(message, "unexpected token in expression: '{}'") {
        Some(token) => Some(unexpected(message, "", token)),
        None if message == "unexpected end of string" => Some(INVALID_TOKEN.into()),
        None => translate(PHRASES, message),
    }
}

pub(super) fn regex_fault(message: &str) -> Option<String> {
    translate(REGEX_FAULTS, message)
}

fn unexpected(message: &str, before: &str, rest: &str) -> String {
    // The engine starts a message this way when it wanted one token and found another.
    if between(message, "Unexpected {}").is_some() && is_in_arguments(before) {
        return "missing ) after argument list".into();
    }
    let Some(first) = rest.trim_start().chars().next() else {
        return "Unexpected end of input".into();
    };
    let name = word(rest);
    match first {
        '0'..='9' => "Unexpected number".into(),
        '"' | '\'' => "Unexpected string".into(),
        '`' => "Unexpected template string".into(),
        _ if KEYWORDS.split(' ').any(|keyword| keyword == name) => {
            format!("Unexpected token '{name}'")
        }
        _ if !name.is_empty() => format!("Unexpected identifier '{name}'"),
        '@' | '#' | '\\' => INVALID_TOKEN.into(),
        _ => match OPERATORS.split(' ').find(|operator| rest.starts_with(operator)) {
            Some(operator) => format!("Unexpected token '{operator}'"),
            None => format!("Unexpected token '{first}'"),
        },
    }
}

/// Whether the last bracket left open is that of a call. Brackets in strings may mislead it.
fn is_in_arguments(before: &str) -> bool {
    let mut closed = 0;
    let open = before.rfind(|c| {
        closed += i32::from(matches!(c, ')' | ']' | '}')) - i32::from(matches!(c, '(' | '[' | '{'));
        closed < 0
    });
    let Some(callee) =
        open.filter(|&at| before[at..].starts_with('(')).map(|at| before[..at].trim_end())
    else {
        return false;
    };
    let mut words = callee.rsplit(|c| !is_word_part(c));
    let name = words.next().unwrap_or_default();
    let is_keyword =
        KEYWORDS.split(' ').any(|it| it == name) && !callee.ends_with(&format!(".{name}"));
    !name.is_empty() && !is_keyword && words.next() != Some("function")
}

fn word(text: &str) -> &str {
    text.split(|c| !is_word_part(c)).next().unwrap_or_default()
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}
