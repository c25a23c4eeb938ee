//! A page's style sheets as one flat list of rules, in the order of the cascade.

use rquickjs::{Function, Result};

use super::conditions::holds;
use super::selectors::Selectors;
use super::syntax::{self, Declaration, Item};
use crate::runtime::host;
use crate::trace::NoteKind;

/// The place of a layer among its siblings, and so on inwards. A layer's own rules come after
/// those of the layers in it, so each path ends in [`OWN`].
type Layer = Vec<usize>;

const OWN: usize = usize::MAX;

pub struct Rule {
    pub selector: String,
    pub declarations: Vec<Declaration>,
    /// Counts up from the weakest.
    pub layer: usize,
}

/// Each `prelude { declarations }` of one `@keyframes`.
pub type Keyframes = Vec<(String, Vec<Declaration>)>;

pub struct Sheet<'js> {
    tests: Tests<'js>,
    rules: Vec<((Layer, u32), Rule)>,
    pub keyframes: Vec<(String, Keyframes)>,
    /// Each named layer's dotted name and place, in the order of their first mention.
    layers: Vec<(String, Layer)>,
}

/// What judges a term of `@media` and of `@supports`.
pub struct Tests<'js> {
    pub media: Function<'js>,
    pub supports: Function<'js>,
}

/// What stands around an item.
#[derive(Clone, Copy, Default)]
struct Around<'a> {
    selectors: Option<&'a Selectors>,
    /// An index into [`Sheet::layers`].
    layer: Option<usize>,
}

impl<'js> Sheet<'js> {
    pub fn new(tests: Tests<'js>) -> Self {
        Self { tests, rules: Vec::new(), keyframes: Vec::new(), layers: Vec::new() }
    }

    pub fn add(&mut self, text: &str) -> Result<()> {
        self.add_items(&syntax::sheet(text), Around::default())
    }

    /// The weakest first.
    pub fn take_rules(&mut self) -> Vec<Rule> {
        self.rules.sort_by(|one, other| one.0.cmp(&other.0));
        let layers = self.rules.chunk_by_mut(|one, other| one.0.0 == other.0.0);
        for (rank, rules) in layers.enumerate() {
            rules.iter_mut().for_each(|(_, rule)| rule.layer = rank);
        }
        self.rules.drain(..).map(|(_, rule)| rule).collect()
    }

    fn add_items(&mut self, items: &[Item], around: Around) -> Result<()> {
        let are_declarations = |a: &Item, b: &Item| a.declaration().and(b.declaration()).is_some();
        for run in items.chunk_by(are_declarations) {
            match &run[0] {
                Item::Declaration(_) => self.add_declarations(run, around),
                Item::Rule { prelude, items } => {
                    if let Some(selectors) = Selectors::parse(prelude, around.selectors) {
                        self.add_items(items, Around { selectors: Some(&selectors), ..around })?;
                    } else if prelude.contains("-child(") && prelude.contains(" of ") {
                        self.note_left_out(":nth-child(… of …)".to_owned());
                    }
                }
                Item::AtRule { name, prelude, items } => {
                    self.add_at_rule(name, prelude, items.as_deref(), around)?;
                }
            }
        }
        Ok(())
    }

    fn add_declarations(&mut self, items: &[Item], around: Around) {
        let mut layer = around.layer.map(|index| self.layers[index].1.clone()).unwrap_or_default();
        layer.push(OWN);
        for (selector, specificity) in around.selectors.into_iter().flat_map(Selectors::each) {
            let rule = Rule { selector, declarations: declarations_among(items), layer: 0 };
            self.rules.push(((layer.clone(), specificity), rule));
        }
    }

    fn add_at_rule(
        &mut self,
        name: &str,
        prelude: &str,
        items: Option<&[Item]>,
        around: Around,
    ) -> Result<()> {
        match (name, items) {
            ("media", Some(items)) if holds(prelude, &self.tests.media)? == Some(true) => {
                self.add_items(items, around)?;
            }
            ("supports", Some(items)) if holds(prelude, &self.tests.supports)? == Some(true) => {
                self.add_items(items, around)?;
            }
            ("layer", Some(items)) => {
                let layer = self.layer_named(prelude, around.layer);
                self.add_items(items, Around { layer, ..around })?;
            }
            ("layer", None) => {
                for name in prelude.split(',') {
                    self.layer_named(name.trim(), around.layer);
                }
            }
            ("keyframes" | "-webkit-keyframes", Some(items)) => {
                let frames = items.iter().filter_map(|item| match item {
                    Item::Rule { prelude, items } => {
                        Some((prelude.clone(), declarations_among(items)))
                    }
                    _ => None,
                });
                self.keyframes
                    .push((prelude.trim_matches(['"', '\'']).to_owned(), frames.collect()));
            }
            ("import" | "container" | "scope" | "starting-style", _) => {
                self.note_left_out(format!("@{name}"));
            }
            _ => {}
        }
        Ok(())
    }

    fn note_left_out(&self, what: String) {
        host::get(self.tests.media.ctx()).tracer().note(NoteKind::Simplified { what });
    }

    /// One without a name is always new.
    fn layer_named(&mut self, dotted: &str, outer: Option<usize>) -> Option<usize> {
        dotted.split('.').fold(outer, |outer, part| {
            let (mut name, mut place) =
                outer.map(|index| self.layers[index].clone()).unwrap_or_default();
            let next = self.layers.len();
            name += &if part.is_empty() { format!(".{next}") } else { format!(".{part}") };
            self.layers.iter().position(|known| known.0 == name).or_else(|| {
                place.push(next);
                self.layers.push((name, place));
                Some(next)
            })
        })
    }
}

pub fn declarations_among(items: &[Item]) -> Vec<Declaration> {
    items.iter().filter_map(Item::declaration).cloned().collect()
}
