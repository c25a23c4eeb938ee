//! What a search for races varied, which is all that "no race" speaks for.

use crate::explain::ms;
use crate::lang::Lang;
use crate::tr;
use crate::trace::Time;

/// Delays within the jitter are always tried. These are tried where the program gives cause.
#[derive(Clone, Copy, Debug, Default)]
pub struct Varied {
    pub responses: bool,
    /// How many other seeds `Math.random` was given.
    pub seeds: usize,
    pub pace: bool,
    /// Of many calls that were alike, only a few were reordered.
    pub has_crowds: bool,
}

impl Varied {
    pub fn sentence(self, jitter: Time, is_node: bool, lang: Lang) -> String {
        let (jitter, seeds) = (ms(jitter), self.seeds);
        let parts = [
            Some(tr!(lang, "delays of up to {jitter} in all", "总共不超过 {jitter} 的延迟")),
            is_node.then(|| tr!(lang, "the time of the first write", "首次输出的耗时")),
            self.responses.then(|| tr!(lang, "the order of responses", "响应到达的顺序")),
            (seeds > 0).then(|| {
                tr!(
                    lang,
                    "{seeds} other seeds of Math.random and random bytes",
                    "另外 {seeds} 个随机数种子"
                )
            }),
            self.pace.then(|| {
                tr!(lang, "a machine up to 3 times as fast or slow", "机器速度在 3 倍以内浮动")
            }),
        ];
        let list = parts.into_iter().flatten().collect::<Vec<_>>().join(lang.pick("; ", "；"));
        tr!(lang, "Varied: {list}.", "尝试过的变化：{list}。")
    }

    pub fn caution(lang: Lang) -> &'static str {
        lang.pick(
            "The same output every time can still be a bug: `loopscope check` looks for those.",
            "每次输出都一样，也仍然可能有 bug：可以用 `loopscope check` 查找。",
        )
    }
}
