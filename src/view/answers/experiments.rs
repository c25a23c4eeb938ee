//! The answers that take another run of the program. Each fails with the words to show.

use super::{Answer, Choice, Entry};
use crate::control::Control;
use crate::explain::{excerpt, ms, padded};
use crate::lang::Lang;
use crate::tr;
use crate::trace::StepId;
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

/// The elements that listen for a click at a step.
pub fn click_targets(
    run: &IndexedRun,
    step: StepId,
    lang: Lang,
    control: &Control,
) -> Result<Answer, String> {
    let what = lang.pick("Clicks", "点击");
    let experiments = run.experiments(control).map_err(|reason| reason.explain(what, lang))?;
    let targets = experiments.inspect(step).page.unwrap_or_default().targets;
    if targets.is_empty() {
        return Err(tr!(
            lang,
            "Nothing listens for a click at this step.",
            "这一步还没有任何元素在监听点击。"
        ));
    }
    let entries = targets.into_iter().map(|target| {
        let entry = Entry::text(excerpt(&target.text, 40));
        let selector = padded(&excerpt(&target.selector, 40), 14) + "  ";
        entry.led_by(selector).choosing(Choice::Click(target.selector))
    });
    let now = ms(run.trace[step].time);
    Ok(Answer::new(tr!(lang, "Click, at {now}", "在 {now} 点击"), entries.collect()))
}
