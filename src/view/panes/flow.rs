//! Cards laid out in the room that a queue has: named while they fit, then bare, then counted.

use super::{Row, Scene, Subject};
use crate::explain::grouped;
use crate::view::cards::Card;
use crate::view::lanes::Lane;
use crate::view::role::Role;
use crate::view::text::{Actor, Line, Span, muted};

/// The rows of a card with a border.
pub const BORDERED: usize = 3;
/// A card beside others is cut to this width.
const WIDEST: usize = 34;
const LEAST_CUT: usize = 18;
const HINTS_FROM: usize = 30;
const MOST_NAMED: usize = 12;

/// The room for some lanes' cards.
#[derive(Clone, Copy)]
pub struct Room {
    pub width: usize,
    pub height: usize,
    /// Cards get borders, and stand in one row of that height.
    pub is_bordered: bool,
}

#[derive(Clone)]
struct Piece<'a> {
    text: Line,
    card: Option<&'a Card>,
}

/// The lanes one after another, in exactly the rows of the room. One with a label is led by it.
pub fn rows(scene: Scene, lanes: &[(Option<Span>, Lane)], room: Room) -> Vec<Row> {
    let lanes: Vec<_> = lanes.iter().filter(|(_, lane)| !lane.is_empty()).collect();
    let count: usize = lanes.iter().map(|(_, lane)| lane.cards.len() + lane.more).sum();
    let mut rows = match room.is_bordered {
        true => bordered(scene, &fitted(scene, &lanes, room).concat()),
        false if count <= room.height => one_by_one(scene, &lanes, room.width),
        false => fitted(scene, &lanes, room).iter().map(|pieces| joined(pieces)).collect(),
    };
    rows.resize(room.height, Row::default());
    rows
}

/// The same, but empty lanes with room to spare say what would stand in them.
pub fn rows_or_hint(
    scene: Scene,
    lanes: &[(Option<Span>, Lane)],
    room: Room,
    hint: &str,
) -> Vec<Row> {
    let (mut rows, hint) =
        (rows(scene, lanes, room), Line::from(Span::new(Role::Comment, format!("({hint})"))));
    if room.width >= HINTS_FROM.max(hint.width()) && lanes.iter().all(|(_, lane)| lane.is_empty()) {
        rows[usize::from(room.is_bordered)].left = hint;
    }
    rows
}

/// One row for each, and of the rest one at a time to whichever has the fewest and wants more.
pub fn share(wanted: &[usize], height: usize) -> Vec<usize> {
    let mut rows = vec![1; wanted.len()];
    for _ in wanted.len()..height {
        let wanting = (0..wanted.len()).filter(|&at| rows[at] < wanted[at]);
        let Some(gainer) = wanting.min_by_key(|&at| rows[at]) else { break };
        rows[gainer] += 1;
    }
    rows
}

fn one_by_one(scene: Scene, lanes: &[&(Option<Span>, Lane)], width: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for (label, lane) in lanes {
        let mut lead: Line = label.iter().flat_map(|label| [label.clone(), " ".into()]).collect();
        for card in &lane.cards {
            let mut row = scene.card_row(card, width.saturating_sub(lead.width()));
            let blank = Line::default().padded(lead.width());
            row.left.spans.splice(0..0, std::mem::replace(&mut lead, blank));
            rows.push(row);
        }
    }
    rows
}

/// The pieces of each row, with as many names as leave room for every card, and at least one.
fn fitted<'a>(scene: Scene, lanes: &[&'a (Option<Span>, Lane)], room: Room) -> Vec<Vec<Piece<'a>>> {
    let (height, around) = if room.is_bordered { (1, 2) } else { (room.height, 0) };
    let cards = || lanes.iter().flat_map(|(_, lane)| &lane.cards);
    let most = (room.width / 3 + 1) * height;
    let stubs: Vec<_> = cards().take(most).map(|card| scene.stub(card)).collect();
    let names: Vec<_> = cards().take(MOST_NAMED).map(|card| scene.card(card)).collect();
    let attempt = |named: usize, widest: usize, shown: usize| {
        let mut texts = names[..named].iter().map(|name| name.clipped(widest));
        let mut stubs = stubs.iter().take(shown).cloned();
        let mut pieces = Vec::new();
        for (label, lane) in lanes {
            pieces.extend(label.clone().map(|label| Piece { text: label.into(), card: None }));
            let own = lane.cards.iter().map_while(|card| {
                let stub = stubs.next()?;
                Some(Piece { text: texts.next().unwrap_or(stub), card: Some(card) })
            });
            let before = pieces.len();
            pieces.extend(own);
            if let more @ 1.. = lane.beyond(pieces.len() - before) {
                let more =
                    muted(format!("+{}", grouped(more))).playing(Actor::Overflow(lane.queue));
                pieces.push(Piece { text: more.into(), card: None });
            }
        }
        wrapped(pieces, room.width, around)
    };
    let widest = room.width.saturating_sub(around).min(WIDEST);
    // A name that is cut says more than a bare tag.
    let shared = |named: usize| {
        ((room.width + 1) / named.div_ceil(height.max(1))).saturating_sub(around + 1)
    };
    let widths = |named| [widest, shared(named).clamp(LEAST_CUT.min(widest), widest)];
    let all = (1..=names.len()).rev().flat_map(|named| widths(named).map(|it| (named, it, most)));
    let squeezed = widest.min(room.width * height * 3 / 5);
    let fewer = (1..=stubs.len()).rev().map(|shown| (1, squeezed, shown));
    let mut attempts = all.chain(fewer).map(|(named, widest, shown)| attempt(named, widest, shown));
    attempts.find(|rows| rows.len() <= height).unwrap_or_else(|| vec![attempt(0, 0, 1).concat()])
}

/// `around` is what a card's border takes.
fn wrapped(pieces: Vec<Piece<'_>>, width: usize, around: usize) -> Vec<Vec<Piece<'_>>> {
    let mut rows: Vec<Vec<Piece>> = Vec::new();
    let mut taken = 0;
    for piece in pieces {
        let own = piece.text.width() + piece.card.map_or(0, |_| around);
        match rows.last_mut() {
            Some(row) if taken + 1 + own <= width => {
                row.push(piece);
                taken += 1 + own;
            }
            _ => {
                rows.push(vec![piece]);
                taken = own;
            }
        }
    }
    rows
}

fn joined(pieces: &[Piece]) -> Row {
    let spans = pieces.iter().flat_map(|piece| [" ".into()].into_iter().chain(piece.text.clone()));
    Row { subject: subject(pieces), ..Row::new(spans.skip(1)) }
}

fn bordered(scene: Scene, pieces: &[Piece]) -> Vec<Row> {
    let mut lines: [Line; BORDERED] = Default::default();
    for Piece { text, card } in pieces {
        let edge = |sign: String| match card {
            Some(Card::Job(job)) => {
                Span::new(Role::from(&scene.trace()[*job]), sign).playing(Actor::Card(*job))
            }
            _ => muted(sign),
        };
        let rule = "─".repeat(text.width());
        lines[1].extend(card.map(|_| edge("│".into())));
        lines[1].extend(text.clone());
        if card.is_some() {
            lines[0].push(edge(format!("╭{rule}╮")));
            lines[1].push(edge("│".into()));
            lines[2].push(edge(format!("╰{rule}╯")));
        }
        let next = lines[1].width() + 1;
        lines = lines.map(|line| line.padded(next));
    }
    let row = |mut line: Line| {
        line.spans.pop();
        Row { subject: subject(pieces), ..Row::new(line) }
    };
    lines.into_iter().map(row).collect()
}

fn subject(pieces: &[Piece]) -> Option<Subject> {
    pieces.iter().find_map(|piece| piece.card).map(|card| Subject::Job(card.first()))
}
