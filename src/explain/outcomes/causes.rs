//! What went differently in a run that is not the likeliest.

use super::Outcome;
use crate::explain::{Narrator, capitalized, ms};
use crate::lang::Lang;
use crate::tr;
use crate::trace::{Choice, ChoiceKind, Time};

impl Outcome {
    /// The choices at which this run was delayed.
    pub fn delays(&self) -> impl Iterator<Item = &Choice> {
        self.trace.choices().iter().filter(|choice| choice.delay > Time::ZERO)
    }

    /// A sentence for the seed, the pace and each delay. The likeliest run has none.
    pub fn causes(&self, lang: Lang) -> Vec<String> {
        self.clauses(lang).iter().map(|clause| capitalized(clause)).collect()
    }

    /// The [causes](Self::causes), fit to end a sentence.
    pub(super) fn clauses(&self, lang: Lang) -> Vec<String> {
        let narrator = Narrator::new(&self.trace, lang);
        let seed = self
            .schedule
            .seed
            .map(|_| tr!(lang, "the random numbers were different.", "随机数取到了别的值。"));
        let pace = Some(self.schedule.pace()).filter(|&pace| pace != 1.0).map(|pace| {
            tr!(
                lang,
                "the code took {pace} times as long to run as was estimated.",
                "代码实际的执行时间是估计值的 {pace} 倍。"
            )
        });
        let delays = self.delays().map(|choice| cause(&narrator, choice));
        seed.into_iter().chain(pace).chain(delays).collect()
    }
}

fn cause(narrator: &Narrator, choice: &Choice) -> String {
    let &Narrator { trace, lang } = narrator;
    let delay = ms(choice.delay);
    let job = match choice.job {
        Some(job) => narrator.job_phrase(job),
        None => lang.pick("the next task", "下一个任务").to_owned(),
    };
    match choice.kind {
        ChoiceKind::TimerSetLate => tr!(
            lang,
            "the clock moved on by {delay} just before {job} was set, so it was due later.",
            "设置{job}之前，时钟刚好又走了 {delay}，所以它到期更晚。"
        ),
        ChoiceKind::TimerAlreadyDue
            if trace.lap(choice.step).is_none() && !trace.platform.runtime.is_browser() =>
        {
            tr!(
                lang,
                "{job} was already due when the loop started, {delay} later than usual.",
                "事件循环比平时晚 {delay} 启动，此时{job}已经到期。"
            )
        }
        ChoiceKind::TimerAlreadyDue => tr!(
            lang,
            "the loop was held up for {delay}, so more timers were due when it looked, starting with {job}.",
            "事件循环被耽搁了 {delay}，检查定时器时到期的更多了，最早的是{job}。"
        ),
        ChoiceKind::FirstWrite => tr!(
            lang,
            "the first write, for which Node must set up its output, took {delay} longer, and {job} was under way meanwhile.",
            "第一次输出需要 Node 先初始化输出流，多花了 {delay}，而此时{job}已经在等待。"
        ),
        ChoiceKind::QuickWrite => tr!(
            lang,
            "the first write, for which Node must set up its output, was quicker than usual.",
            "第一次输出需要 Node 先初始化输出流，这一次比平时快。"
        ),
        ChoiceKind::QuickStart => tr!(
            lang,
            "the loop started within the same millisecond, so {job} was not due yet.",
            "事件循环在同一毫秒内就启动了，此时{job}还没有到期。"
        ),
        ChoiceKind::StartUpOver => tr!(
            lang,
            "Node had no start-up work left for the check phase, so the ticks that the throw skipped waited behind the immediates.",
            "Node 的启动工作在 check 阶段之前就已结束，因抛出异常而被跳过的 nextTick 只能排在 setImmediate 之后。"
        ),
        ChoiceKind::PoolAlreadyDone => tr!(
            lang,
            "the loop reached poll {delay} later, and the thread pool was already done with {job}.",
            "事件循环晚了 {delay} 才到 poll 阶段，线程池已经完成了{job}的工作。"
        ),
        ChoiceKind::PoolSlow => tr!(
            lang,
            "the thread pool took {delay} longer over the work for {job}.",
            "线程池处理{job}的工作多花了 {delay}。"
        ),
        ChoiceKind::ResponseSlow => {
            tr!(
                lang,
                "the response for {job} took {delay} longer.",
                "{job}等待的响应晚到了 {delay}。"
            )
        }
        ChoiceKind::FrameFirst => {
            tr!(
                lang,
                "a frame happened to be due ahead of {job}.",
                "浏览器恰好在{job}之前渲染了一帧。"
            )
        }
        ChoiceKind::ParserPause => {
            tr!(lang, "the HTML parser took a break.", "HTML 解析器中途暂停了一下。")
        }
        ChoiceKind::FrameLate => {
            tr!(lang, "the frame came late, after {job}.", "这一帧来得晚，排在{job}之后。")
        }
    }
}
