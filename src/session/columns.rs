//! The three columns of a handout's rows: a place, a verb and a text.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::text::WIDTH;
use crate::explain::{Narrator, excerpt, padded, wrapped};
use crate::trace::PlaceId;

const MARGIN: &str = "   ";
const VERB_WIDTH: usize = 13;

/// A longer place would leave the text too little room, and gets a row of its own.
const WIDEST_PLACE: usize = 18;

#[derive(Clone, Copy)]
pub struct Columns {
    place_width: usize,
}

impl Columns {
    pub const NARROW: Self = Self { place_width: 4 };

    /// With room for the places of this run, such as `lib/store.js:12`.
    pub fn for_places(narrator: Narrator) -> Self {
        let mut last_in_file = FxHashMap::default();
        for (index, place) in narrator.trace.places.iter().enumerate() {
            let last = last_in_file.entry(place.file).or_insert((0, index));
            *last = (place.span.line, index).max(*last);
        }
        let labels = last_in_file.values().map(|last| narrator.line_label(PlaceId::new(last.1)));
        let fitting = labels.map(|label| label.width()).filter(|&width| width <= WIDEST_PLACE);
        Self { place_width: fitting.fold(Self::NARROW.place_width, usize::max) }
    }

    pub fn push_row(self, rows: &mut Vec<String>, mut place: &str, verb: &str, text: &str) {
        if place.width() > self.place_width {
            rows.push(format!("{MARGIN}{}", excerpt(place, WIDTH - MARGIN.len())));
            place = "";
        }
        let mut lead =
            format!("{MARGIN}{} {} ", padded(place, self.place_width), padded(verb, VERB_WIDTH));
        let indent = lead.width();
        for line in wrapped(text, WIDTH - indent) {
            lead.push_str(&line);
            lead.truncate(lead.trim_end().len());
            rows.push(std::mem::replace(&mut lead, " ".repeat(indent)));
        }
    }
}
