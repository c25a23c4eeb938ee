//! Objects that are known field by field, since a literal made them.
//!
//! State is often replaced, and not changed: `state = { ...state, name }`. The new object then
//! counts as the old one, to whose `name` something is written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Flow;
use crate::trace::EntryId;
use crate::trace::audit::{Datum, Operation};

/// Spreads are followed through at most so many objects.
const DEEPEST_SPREAD: usize = 3;

#[derive(Default)]
pub(super) struct Objects {
    pub literals: FxHashMap<Datum, EntryId>,
    /// For an object that has taken the place of the one that it copies, the first of their line.
    pub first_of_line: FxHashMap<Datum, Datum>,
}

impl Flow<'_> {
    /// The fields that an object was made with, but for those that it copied from `base`.
    pub fn fields(&self, object: &Datum, base: Option<&Datum>) -> Vec<(Arc<str>, EntryId)> {
        let mut parts = self.parts(object);
        for _ in 0..DEEPEST_SPREAD {
            let spread = |(key, value): (Option<_>, EntryId)| match key {
                None if Some(self.value(value)) == base => Vec::new(),
                None => self.parts(self.value(value)),
                key => vec![(key, value)],
            };
            parts = parts.into_iter().flat_map(spread).collect();
        }
        parts.into_iter().filter_map(|(key, value)| Some((key?, value))).collect()
    }

    pub(super) fn copies(&self, object: &Datum, base: &Datum) -> bool {
        self.parts(object).iter().any(|(key, value)| key.is_none() && self.value(*value) == base)
    }

    pub(super) fn identity<'d>(&'d self, object: &'d Datum) -> &'d Datum {
        self.objects.first_of_line.get(object).unwrap_or(object)
    }

    fn parts(&self, object: &Datum) -> Vec<(Option<Arc<str>>, EntryId)> {
        let Some(&literal) = self.objects.literals.get(object) else { return Vec::new() };
        let Operation::Build(parts) = &self.site(literal).operation else { return Vec::new() };
        parts
            .iter()
            .filter_map(|(key, site)| Some((key.clone(), self.operand(literal, Some(*site))?)))
            .collect()
    }
}
