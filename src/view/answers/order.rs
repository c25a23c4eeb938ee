//! Why two lines of output come in the order that they do.

use super::{Answer, Choice, Entry};
use crate::control::Control;
use crate::experiments::Bounds;
use crate::explain::{self, Narrator, Races, Why};
use crate::lang::Lang;
use crate::runtime::SimulateError;
use crate::tr;
use crate::view::index::IndexedRun;

/// `known` is what a search for races has found so far.
pub fn why_order(
    run: &IndexedRun,
    (one, other): (usize, usize),
    known: Option<&Races>,
    lang: Lang,
    control: &Control,
) -> Result<Answer, String> {
    let narrator = Narrator::new(&run.trace, lang);
    let mut why = explain::why(&narrator, &run.line(one), &run.line(other));
    if !why.is_settled {
        challenge(&mut why, &narrator, run, known, control).map_err(|error| error.render(lang))?;
    }
    let mut entries: Vec<_> =
        why.sentences.iter().flat_map(|sentence| [Entry::text(sentence), Entry::gap()]).collect();
    let number = why.deciding.number();
    let words =
        tr!(lang, "Go to the deciding step ({number})", "跳到起决定作用的那一步（第 {number} 步）");
    entries.push(Entry::text(words).choosing(Choice::Step(why.deciding)));
    let rule = why.rule.name(lang);
    Ok(Answer::new(tr!(lang, "Why: {rule}", "为什么：{rule}"), entries))
}

/// Searches only if what is known leaves the order open, and keeps that search for the next question.
fn challenge(
    why: &mut Why,
    narrator: &Narrator,
    run: &IndexedRun,
    known: Option<&Races>,
    control: &Control,
) -> Result<(), SimulateError> {
    let Ok(experiments) = run.experiments(control) else { return Ok(()) };
    let (untested, earlier) = (why.certainty.clone(), run.races.get());
    known.into_iter().chain(earlier.map(|it| &**it)).for_each(|races| why.consult(narrator, races));
    if why.certainty == untested && earlier.is_none() && experiments.can_vary() {
        let races = experiments.races(&Bounds::in_passing(), |_| ())?;
        why.consult(narrator, &races);
        if !control.is_cancelled() {
            _ = run.races.set(races.into());
        }
    }
    experiments.challenge_guarantee(why, narrator)
}
