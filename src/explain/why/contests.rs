//! Why one task ran before another, in words.

use super::reasons::Reasons;
use super::rule::{Contest, Rule, is_between_ports, is_ready};
use crate::explain::text::{capitalized, counted};
use crate::explain::{ms, phase_name};
use crate::lang::Lang;
use crate::tr;
use crate::trace::{Fact, JobId, JobKind, Phase, Queue, StepId, Timing};

impl Reasons<'_> {
    pub fn contest(&self, contest: Contest) -> String {
        let (lang, trace) = (self.narrator.lang, self.narrator.trace);
        let (winner, loser) = (self.phrase(contest.winner), self.phrase(contest.loser));
        let [ahead, behind] =
            [contest.winner, contest.loser].map(|job| self.narrator.queue_phrase(trace[job].queue));
        let (first, second) = (&trace[contest.winner], &trace[contest.loser]);
        let has_joined_first = second.queued.is_none() || first.queued < second.queued;
        let sentence = match (contest.rule, trace[contest.winner].queue) {
            (rule @ (Rule::DueTimes | Rule::Leeway), _) => return self.due_times(contest, rule),
            (Rule::PoolTrip, _) => return self.pool_trips(contest),
            (Rule::PhaseOrder, _) => return self.phases(contest),
            (Rule::Frame, Queue::AnimationFrame) if self.is_set_in_its_frame(contest) => tr!(
                lang,
                "{loser} was set during a frame, and a frame runs all its animation callbacks, {winner} among them, before any other task.",
                "{loser}是在这一帧里注册的，而这一帧要先执行完所有动画帧回调（包括{winner}），才轮到其他任务。"
            ),
            (Rule::Frame, Queue::AnimationFrame) => tr!(
                lang,
                "a frame was due, and {winner} runs as part of it. The browser put that frame ahead of {loser}.",
                "当时正好该渲染一帧，{winner}随这一帧执行。浏览器把这一帧排在了{loser}之前。"
            ),
            (Rule::Frame, _) => tr!(
                lang,
                "{loser} runs only with the next frame, and frames come every 16.7 ms. Meanwhile {winner} was ready.",
                "{loser}要等到下一帧才执行，而每 16.7 ms 才有一帧。在此之前{winner}已经就绪。"
            ),
            (Rule::Priority, _) if first.queue == second.queue => tr!(
                lang,
                "{winner} goes ahead of {loser}: what follows scheduler.yield() outranks other tasks of its priority.",
                "{winner}先于{loser}：scheduler.yield() 之后的代码优先于同一优先级的其他任务。"
            ),
            (Rule::Priority, _)
                if trace[contest.winner]
                    .left
                    .is_some_and(|step| is_ready(trace, contest.loser, step)) =>
            {
                tr!(
                    lang,
                    "both were waiting, and the browser takes from {ahead} before {behind}: {winner} goes ahead of {loser}.",
                    "两者都在等待，而浏览器先处理{ahead}，再处理{behind}：所以{winner}先于{loser}。"
                )
            }
            (Rule::Priority, _) => {
                tr!(lang, "{winner} was ready before {loser} was.", "{winner}比{loser}更早就绪。")
            }
            (Rule::HandleOrder, Queue::Close) => tr!(
                lang,
                "both wait for the close phase, which takes the handle that was closed last first: {winner}, then {loser}.",
                "两者都在等 close 阶段，而该阶段先处理最后关闭的句柄：先是{winner}，然后是{loser}。"
            ),
            (_, Queue::Direct) => tr!(
                lang,
                "the runtime itself runs {winner} and then {loser}, in a fixed order.",
                "运行时按固定的顺序，先执行{winner}，再执行{loser}。"
            ),
            (Rule::HandleOrder, _) if is_between_ports(trace, contest.winner, contest.loser) => {
                tr!(
                    lang,
                    "each port has a queue of its own, and poll empties them one by one, in the order in which the ports were made. It gets to {winner} before {loser}, whichever was posted first.",
                    "每个端口都有自己的队列，poll 阶段按端口创建的顺序逐个清空。所以不论哪条消息先发出，都是先轮到{winner}，再轮到{loser}。"
                )
            }
            (Rule::HandleOrder, Queue::Poll) => tr!(
                lang,
                "both run in poll, which is not first in, first out: it takes the thread pool's results, then ports, then sockets as the system lists them. It gets to {winner} before {loser}.",
                "两者都在 poll 阶段执行，而 poll 不是先进先出的：先取线程池的结果，再处理端口，最后按系统给出的顺序处理套接字。所以先轮到{winner}，再轮到{loser}。"
            ),
            _ if !has_joined_first => tr!(
                lang,
                "both wait in {ahead}, and {winner} is let ahead of {loser}, which joined it first.",
                "两者都在{ahead}里等待，虽然{loser}先入队，{winner}还是被排到了前面。"
            ),
            _ => tr!(
                lang,
                "{winner} joined {ahead} before {loser} did, and the oldest goes first.",
                "{winner}比{loser}先进入{ahead}，先入队的先执行。"
            ),
        };
        capitalized(&sentence)
    }

    /// Whether the loser was set by an earlier callback of the frame that runs the winner.
    fn is_set_in_its_frame(&self, Contest { winner, loser, .. }: Contest) -> bool {
        let trace = self.narrator.trace;
        let Some(start) = trace[winner].left else { return false };
        let mut since = (trace[loser].created.index()..start.index()).map(StepId::new);
        let setter = self.fork.tasks(trace, 1).take_while(|&job| job != loser).last();
        let is_paint = |step| matches!(trace.fact_at(step), Some(Fact::Paint { .. }));
        setter.is_some_and(|setter| trace[setter].queue == Queue::AnimationFrame)
            && trace[loser].created <= start
            && !since.any(is_paint)
    }

    fn due_times(&self, Contest { winner, loser, .. }: Contest, rule: Rule) -> String {
        let (lang, trace) = (self.narrator.lang, self.narrator.trace);
        let (first, second) = (capitalized(&self.phrase(winner)), self.phrase(loser));
        let due = |job| {
            trace.due(job).unwrap_or(trace[trace[job].left.unwrap_or(trace[job].created)].time)
        };
        let (early, late) = (ms(due(winner)), ms(due(loser)));
        let is_timer = |job| matches!(self.narrator.timing(job), Some(Timing::Timer { .. }));
        let order = match self.narrator.timing(winner) {
            None | Some(Timing::Pool { .. }) => tr!(
                lang,
                "{first} can run at {early}, while {second} is not due until {late}.",
                "{first}在 {early} 就能执行，而{second}要到 {late} 才到期。"
            ),
            _ if rule == Rule::Leeway => tr!(
                lang,
                "{first} is due at {early}, and {second} at {late}. But to save power, Chromium lets anything other than a timer under 32 ms be up to 8 ms late.",
                "{first}在 {early} 到期，{second}在 {late} 到期。但为了省电，除了短于 32 ms 的定时器，Chromium 允许其他延时任务最多推迟 8 ms。"
            ),
            _ if early == late && trace[winner].created > trace[loser].created => tr!(
                lang,
                "{first} and {second} are both due at about {early}, and the loop gets to the former first.",
                "{first}和{second}都在 {early} 左右到期，事件循环先处理到了前者。"
            ),
            _ if due(winner).whole_ms() == due(loser).whole_ms()
                && trace[winner].created < trace[loser].created =>
            {
                tr!(
                    lang,
                    "{first} and {second} are both due at {early}, so the one that was set first runs first.",
                    "{first}和{second}都在 {early} 到期，所以先设置的先执行。"
                )
            }
            _ if due(winner) < due(loser) && !is_timer(winner) && !is_timer(loser) => tr!(
                lang,
                "{first} comes at {early}, and {second} not until {late}.",
                "{first}在 {early} 到达，{second}要到 {late}。"
            ),
            _ if due(winner) < due(loser) => tr!(
                lang,
                "{first} is due at {early}, and {second} not until {late}. A delay counts from the moment when the timer is set.",
                "{first}在 {early} 到期，{second}要到 {late}。延迟是从设置的那一刻开始计算的。"
            ),
            _ if trace.platform.runtime.is_browser() => tr!(
                lang,
                "{first} joined the task queue at once, at {early}. Although {second} was due at {late}, it could join only between tasks.",
                "{first}在 {early} 直接进入了宏任务队列。{second}虽然在 {late} 就已到期，却只能在两个宏任务之间入队。"
            ),
            _ => tr!(
                lang,
                "{first} (due at {early}) overtakes {second} (due at {late}): both were overdue, and Node finishes the timers of one delay before it turns to the next.",
                "{first}（{early} 到期）排到了{second}（{late} 到期）前面：两者都已到期，而 Node 会先执行完同一延迟的所有定时器，再处理下一组。"
            ),
        };
        // A clamp matters if the delays as written would not have given this order.
        let unclamped = |job| match self.narrator.timing(job) {
            Some(Timing::Timer { asked_ms, delay_ms, .. }) => {
                due(job).as_ms_f64() - f64::from(delay_ms) + f64::from(asked_ms.max(0.0))
            }
            _ => due(job).as_ms_f64(),
        };
        let is_surprising = unclamped(loser).floor() < unclamped(winner).floor();
        let clamp = self.clamp(loser).or_else(|| self.clamp(winner)).filter(|_| is_surprising);
        self.narrator.join([order, clamp.unwrap_or_default()])
    }

    fn clamp(&self, timer: JobId) -> Option<String> {
        let (job, clamp) = (self.phrase(timer), self.narrator.clamp(timer)?);
        Some(capitalized(&tr!(self.narrator.lang, "{job} {clamp}.", "{job}{clamp}。")))
    }

    fn pool_trips(&self, Contest { winner, loser, .. }: Contest) -> String {
        let ([a, b], lang, trace) = (self.quoted, self.narrator.lang, self.narrator.trace);
        let trips = |side| {
            self.fork.tasks(trace, side).filter(|&job| trace[job].kind == JobKind::Pool).count()
        };
        let (n, m) = (trips(0), trips(1));
        let [first, second] = [n, m].map(|trips| counted(trips, "round trip"));
        let (ahead, behind) = (self.phrase(winner), self.phrase(loser));
        let [ready, later] = self.fork.printed.map(|step| ms(trace[step].time));
        match (n, m) {
            (0, _) => tr!(
                lang,
                "{b} needs {second} to the thread pool. A trip comes back in a later poll phase, so it takes a lap at the least. Meanwhile {ahead} has its turn.",
                "{b}需要在线程池往返 {m} 次，每次的结果都要等之后的 poll 阶段才能取回，至少花一轮循环。其间就轮到了{ahead}。"
            ),
            (_, 0) => tr!(
                lang,
                "{a} needs {first} to the thread pool, all done by {ready}, before {behind} was ready.",
                "{a}需要在线程池往返 {n} 次，到 {ready} 就全部完成了，那时{behind}还没就绪。"
            ),
            _ if n == m && ready == later => tr!(
                lang,
                "Both take {first} to the thread pool, on threads that work side by side. Results come in the order in which they finish, and {a} finished a moment sooner.",
                "两者都要在线程池往返 {n} 次，由不同的线程并行处理。结果按完成的先后返回，而{a}稍早完成。"
            ),
            _ => tr!(
                lang,
                "Both wait for the thread pool, whose results come in the order in which they finish: {a} after {first}, at {ready}, and {b} after {second}, at {later}.",
                "两者都在等线程池，而结果按完成的先后返回：{a}往返 {n} 次，在 {ready} 完成；{b}往返 {m} 次，在 {later} 完成。"
            ),
        }
    }

    fn phases(&self, Contest { winner, loser, .. }: Contest) -> String {
        let (lang, trace) = (self.narrator.lang, self.narrator.trace);
        let (first, second) = (self.phrase(winner), self.phrase(loser));
        let started = |job: JobId| trace[job].left.unwrap_or(trace[job].created);
        let [early, late] = [winner, loser].map(|job| trace[started(job)].phase);
        if trace.platform.runtime.is_browser() {
            return tr!(
                lang,
                "The browser runs {first} before it turns to {second}.",
                "浏览器先执行{first}，然后才轮到{second}。"
            );
        }
        if late == Phase::Exit {
            return capitalized(&tr!(
                lang,
                "{second} runs only once the loop has nothing left to do, and so after {first}.",
                "{second}要等事件循环无事可做之后才执行，所以在{first}之后。"
            ));
        }
        let (one, other) = (phase_name(early, Lang::En), phase_name(late, Lang::En));
        let each = tr!(
            lang,
            "{first} runs in the {one} phase, and {second} in the {other} phase.",
            "{first}在 {one} 阶段执行，{second}在 {other} 阶段执行。"
        );
        let both_set = trace[winner].created.max(trace[loser].created);
        let has_passed_timers = trace.lap(both_set) != trace.lap(started(winner));
        let from = phase_name(trace[both_set].phase, Lang::En);
        let order = match (trace[both_set].phase, late) {
            (Phase::Script | Phase::Check | Phase::Close, Phase::Timers) if has_passed_timers => {
                let not_due = tr!(
                    lang,
                    "The timers phase comes round first, but that timer was not yet due then.",
                    "timers 阶段虽然先到，但那时这个定时器还没到期。"
                );
                self.narrator.join([not_due, self.clamp(loser).unwrap_or_default()])
            }
            (Phase::Pending | Phase::Poll, Phase::Timers) if early == Phase::Check => tr!(
                lang,
                "After an I/O callback, check comes straight after poll, while timers wait for the next lap.",
                "在 I/O 回调之后，check 阶段紧跟在 poll 之后，定时器则要等到下一轮。"
            ),
            (Phase::Timers, Phase::Timers) => tr!(
                lang,
                "That timer is too late for this lap's timers phase, and {one} comes before the next one.",
                "这个定时器赶不上本轮的 timers 阶段，而 {one} 阶段在下一轮之前。"
            ),
            (now, _) if now == early => tr!(
                lang,
                "The loop was in the {one} phase already, and finishes it before it moves on.",
                "事件循环当时正处于 {one} 阶段，要先把这个阶段执行完才继续。"
            ),
            (Phase::Script, _) if early == Phase::Timers => tr!(
                lang,
                "That timer is due by the time the loop starts, and the loop begins with timers.",
                "事件循环开始时这个定时器已经到期，而循环正是从 timers 阶段开始的。"
            ),
            (Phase::Script, _) => tr!(
                lang,
                "The loop gets to {one} before {other}.",
                "事件循环先到 {one} 阶段，后到 {other} 阶段。"
            ),
            _ => tr!(
                lang,
                "The later of the two was set in the {from} phase, and from there the loop gets to {one} first.",
                "两者中较晚的那个是在 {from} 阶段注册的，从那里往下走，先到的是 {one} 阶段。"
            ),
        };
        self.narrator.join([capitalized(&each), order])
    }
}
