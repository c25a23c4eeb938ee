//! The answers that take another run of the program. Each fails with the words to show.

use super::{Answer, Entry};
use crate::control::Control;
use crate::lang::Lang;
use crate::view::index::{Extent, IndexedRun};
use crate::view::role::Role;

/// The likeliest run on each runtime, side by side in `width` columns.
pub fn comparison(
    run: &IndexedRun,
    width: usize,
    lang: Lang,
    control: &Control,
) -> Result<Answer, String> {
    let title = lang.pick("Runtimes compared", "各运行时对比");
    let what = lang.pick("Comparing runtimes", "运行时对比");
    let experiments = run.experiments(control).map_err(|reason| reason.explain(what, lang))?;
    let comparison = if run.extent == Extent::Whole && run.options.model.schedule.is_none() {
        experiments.compare(lang)
    } else {
        let likeliest = experiments.vary(|options| options.model.schedule = None);
        let likeliest = likeliest.map_err(|error| error.render(lang))?;
        likeliest.experiments(control).map_err(|reason| reason.explain(what, lang))?.compare(lang)
    };
    let mut entries = vec![Entry::text(comparison.render(width)).verbatim()];
    if let Some(prediction) = &run.remarks(lang).prediction {
        let verdict = comparison.judge(&prediction.text, &run.snippet, control);
        entries.push(Entry::gap());
        entries.push(Entry::new(Role::Title, lang.pick("Your prediction", "你的预测")));
        entries.extend(verdict.sentences.into_iter().map(Entry::text));
    }
    Ok(Answer::new(title, entries))
}
