//! A quick, forgiving split into tokens, for text that may be damaged or not code at all.
//!
//! It tells code from strings and comments. Whether the code is valid is for the engine to say.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name, a keyword or a number.
    Word,
    String,
    /// A string with a typographic quote at one end or both.
    CurlyString,
    /// A quote that nothing on its line closes.
    StrayQuote,
    /// The text of a template, up to its end or its next `${`.
    Template,
    Regex,
    Comment,
    Newline,
    /// Any other single character but white space.
    Mark(char),
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub start: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// A word that the language gives no meaning to. Two in a row are never code.
    pub fn is_plain_word(&self) -> bool {
        self.kind == Kind::Word && !is_keyword(self.text)
    }
}

pub fn tokens(text: &str) -> Tokens<'_> {
    Tokens {
        text,
        at: 0,
        after_value: false,
        previous: "",
        parentheses: Vec::new(),
        braces: Vec::new(),
        unclosed_until: 0,
    }
}

pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// A slash here divides, and does not begin a regular expression.
    after_value: bool,
    /// The last token that was no comment or line end.
    previous: &'a str,
    /// For each open parenthesis, whether it holds the condition of a statement.
    parentheses: Vec<bool>,
    /// For each open brace, whether it is a template's `${`.
    braces: Vec<bool>,
    /// The end of a line that has already been searched in vain for a closing quote or slash.
    unclosed_until: usize,
}

/// The straight quote that a typographic one stands for.
pub fn straight_quote(quote: char) -> Option<char> {
    match quote {
        '\'' | '‘' | '’' | '‚' | '＇' | '′' => Some('\''),
        '"' | '“' | '”' | '„' | '＂' | '″' => Some('"'),
        _ => None,
    }
}

/// Whether JavaScript or TypeScript lets this word stand next to another.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    precedes_value(word) || matches!(word,
        "abstract" | "as" | "async" | "break" | "catch" | "class" | "const" | "continue" | "declare"
        | "enum" | "export" | "extends" | "finally" | "for" | "from" | "function" | "get" | "if"
        | "implements" | "import" | "interface" | "keyof" | "let" | "private" | "protected"
        | "public" | "readonly" | "satisfies" | "set" | "static" | "switch" | "try" | "type"
        | "using" | "var" | "while")
}

#[rustfmt::skip]
fn precedes_value(word: &str) -> bool {
    matches!(word,
        "await" | "case" | "default" | "delete" | "do" | "else" | "in" | "instanceof" | "new" | "of"
        | "return" | "throw" | "typeof" | "void" | "yield")
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest =
            self.text[self.at..].trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
        let start = self.text.len() - rest.len();
        self.at = start;
        let (kind, length) = self.measure(rest.chars().next()?, rest);
        self.at += length;
        let text = &rest[..length];
        if !matches!(kind, Kind::Comment | Kind::Newline) {
            self.after_value = self.ends_value(kind, text);
            self.previous = text;
        }
        Some(Token { kind, start, text })
    }
}

impl Tokens<'_> {
    fn ends_value(&mut self, kind: Kind, text: &str) -> bool {
        match kind {
            Kind::Word => self.previous == "." || !precedes_value(text),
            Kind::Mark('(' | '（') => {
                self.parentheses.push(matches!(self.previous, "if" | "for" | "while"));
                false
            }
            Kind::Mark(')' | '）') => self.parentheses.pop() != Some(true),
            Kind::Mark('+' | '-') => self.previous == text,
            // The slash of an HTML end tag begins nothing either.
            Kind::Mark(mark) => matches!(mark, ']' | '<'),
            Kind::Template => !text.ends_with("${"),
            _ => true,
        }
    }

    fn measure(&mut self, first: char, rest: &str) -> (Kind, usize) {
        let mark = (Kind::Mark(first), first.len_utf8());
        match first {
            '\n' => (Kind::Newline, 1),
            '/' | '#' if rest.starts_with("//") || rest.starts_with("#!") => {
                (Kind::Comment, line_of(rest).len())
            }
            '/' if rest.starts_with("/*") => {
                (Kind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
            }
            '/' if !self.after_value => self.closed_on_its_line(rest, regex).unwrap_or(mark),
            '`' => self.template(rest),
            '{' => {
                self.braces.push(false);
                mark
            }
            '}' if self.braces.pop() == Some(true) => self.template(rest),
            _ if straight_quote(first).is_some() => {
                self.closed_on_its_line(rest, string).unwrap_or((Kind::StrayQuote, mark.1))
            }
            _ if is_word_char(first) => {
                (Kind::Word, rest.find(|c| !is_word_char(c)).unwrap_or(rest.len()))
            }
            _ => mark,
        }
    }

    /// Searches a line once at most, or a long line of stray quotes would take quadratic time.
    fn closed_on_its_line(
        &mut self,
        rest: &str,
        measure: fn(&str) -> Option<(Kind, usize)>,
    ) -> Option<(Kind, usize)> {
        if self.at < self.unclosed_until {
            return None;
        }
        measure(rest).or_else(|| {
            self.unclosed_until = self.at + line_of(rest).len();
            None
        })
    }

    fn template(&mut self, rest: &str) -> (Kind, usize) {
        let end = unescaped(rest).find(|&(at, c)| c == '`' || rest[at..].starts_with("${"));
        let length = match end {
            Some((at, '`')) => at + 1,
            Some((at, _)) => {
                self.braces.push(true);
                at + 2
            }
            None => rest.len(),
        };
        (Kind::Template, length)
    }
}

fn line_of(text: &str) -> &str {
    text.split(['\n', '\u{2028}', '\u{2029}']).next().unwrap_or(text)
}

/// The characters after the opening one, leaving out backslashes and what they escape.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut escaped = false;
    text.char_indices().skip(1).filter(move |&(_, c)| {
        let is_plain = !escaped && c != '\\';
        escaped = !escaped && c == '\\';
        is_plain
    })
}

fn string(text: &str) -> Option<(Kind, usize)> {
    let opener = text.chars().next()?;
    let quotes = || {
        let on_this_line = unescaped(text).take_while(|&(_, c)| c != '\n');
        on_this_line.filter(|&(_, c)| straight_quote(c) == straight_quote(opener))
    };
    if opener.is_ascii()
        && let Some((at, _)) = quotes().find(|&(_, c)| c == opener)
    {
        return Some((Kind::String, at + 1));
    }
    // An apostrophe or an inner quote is followed by more text, the closing quote by code.
    let (at, closer) = quotes().find(|&(at, c)| {
        let after = text[at + c.len_utf8()..].trim_start_matches([' ', '\u{a0}', '\u{200b}']);
        after.chars().next().is_none_or(|next| "\n)]},;:.+?=!&|/）】｝，；：＋".contains(next))
    })?;
    Some((Kind::CurlyString, at + closer.len_utf8()))
}

fn regex(text: &str) -> Option<(Kind, usize)> {
    let mut in_class = false;
    let (end, _) = unescaped(text).take_while(|&(_, c)| c != '\n').find(|&(_, c)| {
        in_class = (in_class || c == '[') && c != ']';
        c == '/' && !in_class
    })?;
    Some((Kind::Regex, end + 1))
}
