//! A source file, ready to show any of its lines at once.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::role::Role;
use super::text::{Excerpt, Ink, Span};
use crate::syntax::{self, Language, SiteKind, Token};

/// A longer file is not wrapped, since that takes a look at each of its lines for each frame.
const MOST_LINES_WRAPPED: usize = 300;
const SHORT_BYTES: usize = 30_000;
const MOST_ROWS_A_LINE: usize = 4;
/// A comment on a line up to this wide is shown whole, as code is. A longer one would crowd code out.
const SHORT_COMMENT: usize = 48;
/// The layout goes by this many lines, and this many bytes of each.
const LINES_MEASURED: usize = 200;

pub struct Listing {
    pub text: Arc<str>,
    /// The first line that is not empty, as those are where an article had prose; and that of the
    /// first code under an opening comment.
    first_lines: [u32; 2],
    /// The widths of the first lines. Long comments count as empty.
    widths: Vec<usize>,
    line_starts: Vec<usize>,
    language: Language,
    /// They take a parse, so a listing is shown without them until [`Self::colour`] is done.
    colours: OnceLock<Colours>,
}

struct Colours {
    tokens: Vec<(Range<usize>, Token)>,
    /// The lines that schedule something, in order.
    sites: Vec<(u32, SiteKind)>,
}

/// A listing as rows of a certain width.
pub struct Rows<'a> {
    listing: &'a Listing,
    first: u32,
    /// `None` if each line is one row.
    wrapped: Option<Vec<Piece>>,
}

/// The part of a line that one row shows.
#[derive(Clone)]
pub struct Piece {
    pub line: u32,
    pub bytes: Range<usize>,
    /// Zero for the first row of a line.
    pub indent: usize,
}

impl Rows<'_> {
    pub fn count(&self) -> usize {
        self.wrapped.as_ref().map_or(self.listing.line_count() + 1 - self.first as usize, Vec::len)
    }

    pub fn get(&self, row: usize) -> Piece {
        match &self.wrapped {
            Some(pieces) => pieces[row].clone(),
            None => self.listing.whole(row as u32 + self.first),
        }
    }

    /// The row that shows a byte.
    pub fn holding(&self, byte: usize) -> usize {
        match &self.wrapped {
            Some(pieces) => pieces.partition_point(|it| it.bytes.start <= byte).saturating_sub(1),
            None => self.listing.line_of(byte).saturating_sub(self.first) as usize,
        }
    }
}

impl Listing {
    pub fn plain(text: Arc<str>, language: Language) -> Self {
        let ends = text.match_indices('\n').map(|(at, _)| at + 1).filter(|&at| at < text.len());
        let line_starts = std::iter::once(0).chain(ends).collect();
        let line_of = |rest: &str| match rest {
            "" => 1,
            _ => text[..text.len() - rest.len()].matches('\n').count() as u32 + 1,
        };
        let first_lines = [line_of(text.trim_start()), line_of(after_comments(&text))];
        let width = |line: &str| match line[..line.floor_char_boundary(LINES_MEASURED)].width() {
            width if width > SHORT_COMMENT && line.trim_start().starts_with("//") => 0,
            width => width,
        };
        let lines = text.lines().skip(first_lines[0] as usize - 1);
        let widths = lines.take(LINES_MEASURED).map(width).collect();
        Self { text, first_lines, widths, line_starts, language, colours: OnceLock::new() }
    }

    pub fn coloured(text: Arc<str>, language: Language) -> Self {
        let listing = Self::plain(text, language);
        listing.colour();
        listing
    }

    /// Parses the text, or waits for the thread that is doing so.
    pub fn colour(&self) {
        self.colours.get_or_init(|| {
            let (tokens, sites) = syntax::highlight(&self.text, self.language);
            let mut sites: Vec<_> = sites.iter().map(|site| (site.span.line, site.kind)).collect();
            sites.sort_by_key(|&(line, _)| line);
            Colours { tokens, sites }
        });
    }

    /// Whether parsing it, or running it again, takes no noticeable time.
    pub fn is_short(&self) -> bool {
        self.text.len() <= SHORT_BYTES
    }

    /// The first line that is worth a row.
    pub fn first_line(&self, skips_comment: bool) -> u32 {
        self.first_lines[usize::from(skips_comment)]
    }

    /// The columns that its code and its short comments take, from a line on.
    pub fn width(&self, first: u32) -> usize {
        self.widths
            .iter()
            .skip(first.saturating_sub(self.first_lines[0]) as usize)
            .copied()
            .max()
            .unwrap_or(0)
    }

    /// Whether so much of the code overflows a width that it is hard to read when wrapped.
    pub fn is_cramped(&self, width: usize) -> bool {
        const BEARABLE_A_LINE: usize = 3;
        let overflow = self.widths.iter().map(|line| line.saturating_sub(width).min(width));
        overflow.sum::<usize>() > self.widths.len() * BEARABLE_A_LINE
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The bytes of a line (from 1), without its line end.
    pub fn line(&self, line: u32) -> Range<usize> {
        let start_of = |index: usize| *self.line_starts.get(index).unwrap_or(&self.text.len());
        let start = start_of((line as usize).saturating_sub(1));
        start
            ..start + self.text[start..start_of(line as usize)].trim_end_matches(['\n', '\r']).len()
    }

    /// The lines from `first` on.
    /// Code that is too wide goes on in further rows, if `may_wrap`. Long comments are cut off.
    pub fn rows(&self, first: u32, width: usize, may_wrap: bool) -> Rows<'_> {
        let pieces = |line| {
            let mut next = Some(self.whole(line));
            (1..=MOST_ROWS_A_LINE).map_while(move |row| {
                let mut piece = next.take()?;
                next = self.split(&mut piece, width, row < MOST_ROWS_A_LINE);
                Some(piece)
            })
        };
        let wraps = may_wrap && self.line_count() < first as usize + MOST_LINES_WRAPPED;
        let lines = first..=self.line_count() as u32;
        Rows { listing: self, first, wrapped: wraps.then(|| lines.flat_map(pieces).collect()) }
    }

    /// The line (from 1) that holds a byte.
    pub fn line_of(&self, byte: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= byte) as u32
    }

    /// What the first scheduling call on a line schedules.
    pub fn site(&self, line: u32) -> Option<SiteKind> {
        let sites = &self.colours.get()?.sites;
        let found = sites.get(sites.partition_point(|site| site.0 < line))?;
        (found.0 == line).then_some(found.1)
    }

    /// Fills an excerpt with some bytes in their colours, but for the `marked` ones.
    pub fn paint(
        &self,
        bytes: Range<usize>,
        marked: Option<(Range<usize>, Role)>,
        mut excerpt: Excerpt,
    ) -> Vec<Span> {
        let (marked, mark) = marked.unwrap_or((0..0, Role::Text));
        let mut at = bytes.start;
        while at < bytes.end && !excerpt.is_full() {
            let token = self.token_from(at);
            let (end, ink) = match token {
                _ if marked.contains(&at) => (marked.end, mark.into()),
                Some((range, token)) if range.start <= at => (range.end, Role::from(*token).into()),
                Some((range, _)) => (range.start, Ink::PLAIN),
                None => (bytes.end, Ink::PLAIN),
            };
            let end = if at < marked.start { end.min(marked.start) } else { end }.min(bytes.end);
            excerpt.push(self.text.get(at..end).unwrap_or_default(), ink);
            at = end;
        }
        excerpt.into_spans()
    }

    /// The token that holds a byte, or else the next one.
    fn token_from(&self, byte: usize) -> Option<&(Range<usize>, Token)> {
        let tokens = &self.colours.get()?.tokens;
        tokens.get(tokens.partition_point(|token| token.0.end <= byte))
    }

    fn whole(&self, line: u32) -> Piece {
        Piece { line, bytes: self.line(line), indent: 0 }
    }

    /// Shortens a piece to what fits, ending it where code is usually broken, and returns the rest.
    fn split(&self, piece: &mut Piece, width: usize, may_split: bool) -> Option<Piece> {
        let (text, room) = (&self.text[piece.bytes.clone()], width.checked_sub(piece.indent)?);
        let mut columns = 0;
        let (overflow, _) = text.char_indices().take(room * 4 + 1).find(|&(_, c)| {
            columns += if c == '\t' { 4 } else { c.width().unwrap_or(4) };
            columns > room
        })?;
        let is_within = |kind: Token, offset: usize| {
            let at = piece.bytes.start + offset;
            let token = self.token_from(at);
            token.is_some_and(|(range, token)| *token == kind && range.start < at)
        };
        let is_comment =
            is_within(Token::Comment, overflow + 2) || is_within(Token::Comment, overflow);
        let is_long_comment =
            is_comment && self.text[self.line(piece.line)].width() > SHORT_COMMENT;
        let margin = text.len() - text.trim_start().len();
        if !may_split || is_long_comment || overflow < margin + 8 {
            return None;
        }
        let earliest = margin + (overflow - margin) / 3;
        let is_good = |&end: &usize| {
            end > earliest
                && text.len() - end > 4
                && !text[end..].starts_with(')')
                && !is_within(Token::String, end)
        };
        let after = |gap: &str| {
            text[..overflow].rmatch_indices(gap).map(|(at, _)| at + gap.len()).find(is_good)
        };
        let gaps: &[_] = if is_comment { &[" "] } else { &["=> ", ", ", "= ", "(", " "] };
        let end = gaps.iter().copied().find_map(after);
        let end = end
            .or_else(|| text[..overflow].rfind(' ').filter(|&at| at > earliest).map(|at| at + 1))
            .unwrap_or(overflow);
        let indent =
            if piece.indent == 0 { (margin + 3).min(width / 3).max(1) } else { piece.indent };
        let rest = piece.bytes.start + end..piece.bytes.end;
        piece.bytes.end = rest.start;
        Some(Piece { line: piece.line, bytes: rest, indent })
    }
}

/// A text from its first code on.
fn after_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some(end) =
        [("//", "\n"), ("<!--", "-->")].iter().find(|it| rest.starts_with(it.0)).map(|it| it.1)
    {
        rest = rest.split_once(end).unwrap_or_default().1.trim_start();
    }
    rest
}
