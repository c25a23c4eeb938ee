//! The names of runtimes, phases and queues, and what each phase and queue is for.

use crate::lang::Lang;
use crate::trace::{ModuleKind, Phase, Queue, Runtime};

/// A short explanation of a phase or a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: &'static str,
    /// What articles and standards also call it, separated by commas.
    pub other_names: &'static str,
    pub text: &'static str,
}

pub fn runtime_name(runtime: Runtime, lang: Lang) -> &'static str {
    match runtime {
        Runtime::Node => "Node 24",
        Runtime::Node26 => "Node 26",
        Runtime::Node10 => "Node 10",
        Runtime::Browser => lang.pick("Browser", "浏览器"),
    }
}

pub fn module_name(module: ModuleKind, runtime: Runtime, lang: Lang) -> &'static str {
    match module {
        ModuleKind::Esm => lang.pick("ES module", "ES 模块"),
        ModuleKind::Cjs if runtime.is_browser() => lang.pick("classic script", "普通脚本"),
        ModuleKind::Cjs => "CommonJS",
    }
}

pub fn phase_name(phase: Phase, lang: Lang) -> &'static str {
    match phase {
        Phase::Script => lang.pick("script", "脚本"),
        Phase::Timers => lang.pick("timers", "timers 定时器"),
        Phase::Pending => lang.pick("pending", "pending 挂起"),
        Phase::IdlePrepare => lang.pick("idle/prepare", "prepare 准备"),
        Phase::Poll => lang.pick("poll", "poll 轮询"),
        Phase::Check => lang.pick("check", "check 检查"),
        Phase::Close => lang.pick("close", "close 关闭"),
        Phase::Exit => lang.pick("exit", "退出"),
        Phase::Task => lang.pick("task", "宏任务"),
        Phase::Microtasks => lang.pick("microtasks", "微任务"),
        Phase::Render => lang.pick("render", "渲染"),
        Phase::Idle => lang.pick("idle", "空闲"),
    }
}

/// Where room is short, Node's phases keep only the English half of their Chinese names.
pub fn short_phase_name(phase: Phase, lang: Lang) -> &'static str {
    phase_name(phase, if Phase::NODE_RING.contains(&phase) { Lang::En } else { lang })
}

/// Node's queues go by their English names in Chinese too, as they do in articles.
pub fn queue_name(queue: Queue, lang: Lang) -> &'static str {
    match queue {
        Queue::Direct => lang.pick("direct", "直接调用"),
        Queue::Microtask => lang.pick("microtask", "微任务"),
        Queue::NextTick => "nextTick",
        Queue::Timers => phase_name(Phase::Timers, Lang::En),
        Queue::Pending => phase_name(Phase::Pending, Lang::En),
        Queue::Poll => phase_name(Phase::Poll, Lang::En),
        Queue::Check => phase_name(Phase::Check, Lang::En),
        Queue::Close => phase_name(Phase::Close, Lang::En),
        Queue::Input => lang.pick("input", "用户输入"),
        Queue::UserBlocking => lang.pick("user-blocking", "高优先级"),
        Queue::Continuation => lang.pick("continuation", "让出后继续"),
        Queue::Task => phase_name(Phase::Task, lang),
        Queue::Background => lang.pick("background", "后台任务"),
        Queue::AnimationFrame => lang.pick("animation", "动画帧"),
        Queue::Idle => phase_name(Phase::Idle, lang),
        Queue::FakeTimers => lang.pick("fake timers", "mock 定时器"),
    }
}

pub fn phase_entry(phase: Phase, lang: Lang) -> Entry {
    let (other_names, text) = match phase {
        Phase::Script => lang.pick(
            (
                "main script, mainline, synchronous code",
                "The file runs from top to bottom before the loop starts. It can schedule \
                 callbacks, but none of them can interrupt it.",
            ),
            (
                "主脚本、同步代码、script",
                "事件循环开始之前，文件先从头到尾执行一遍。它可以注册回调，但任何回调都不能打断它。",
            ),
        ),
        Phase::Timers => lang.pick(
            (
                "timer phase, expired timers",
                "Runs the setTimeout and setInterval callbacks whose time has come. A delay is a \
                 minimum: a timer waits until the loop gets here. Node turns 0 ms into 1 ms.",
            ),
            (
                "timers 阶段、计时器阶段",
                "执行已到期的 setTimeout 和 setInterval 回调。延迟只是下限：定时器要等事件循环转到\
                 这里才能执行。Node 会把 0 ms 改成 1 ms。",
            ),
        ),
        Phase::Pending => lang.pick(
            (
                "pending callbacks, \"I/O callbacks\" in older articles",
                "Runs the few I/O callbacks that were put off, such as that of socket.end(). File \
                 callbacks never run here, nor on Linux a refused connection: they come in poll.",
            ),
            (
                "pending callbacks、待定回调、旧文章里的“I/O callbacks”",
                "执行少数被推迟的 I/O 回调，例如 socket.end() 的回调。文件回调不在这里执行，\
                 而是在 poll 阶段；在 Linux 上，连接被拒绝也是如此。",
            ),
        ),
        Phase::IdlePrepare => lang.pick(
            (
                "idle, prepare",
                "Node's own housekeeping just before poll. None of your code ever runs here.",
            ),
            ("idle, prepare 阶段", "poll 之前 Node 内部的准备工作。你的代码不会在这里执行。"),
        ),
        Phase::Poll => lang.pick(
            (
                "I/O polling, the I/O queue",
                "Runs the callbacks of finished I/O: files, sockets, messages. With nothing to \
                 do, the loop sleeps here until I/O or the next timer, unless an immediate waits.",
            ),
            (
                "轮询阶段、I/O 队列",
                "执行已完成的 I/O（文件、套接字、消息）的回调。无事可做时，事件循环在这里阻塞，直到\
                 有 I/O 完成或定时器到期；如果有 setImmediate 在等待，则不阻塞。",
            ),
        ),
        Phase::Check => lang.pick(
            (
                "immediates, the setImmediate queue",
                "Runs the setImmediate callbacks, straight after poll. One that is added during \
                 this phase waits for the next lap.",
            ),
            (
                "检查阶段、setImmediate 队列",
                "紧接在 poll 之后，执行 setImmediate 回调。在本阶段新加入的回调要等到下一轮。",
            ),
        ),
        Phase::Close => lang.pick(
            (
                "close callbacks, closing handles",
                "Emits 'close' for the sockets and ports that were closed, the newest first. The \
                 'close' of a server is a tick, and that of a file stream comes in poll.",
            ),
            (
                "close callbacks 阶段",
                "为已关闭的套接字和端口触发 'close' 事件，后关闭的先触发。服务器的 'close' 走 \
                 nextTick，文件流的 'close' 则在 poll 阶段。",
            ),
        ),
        Phase::Exit => lang.pick(
            (
                "beforeExit, exit",
                "Nothing keeps the loop alive. 'beforeExit' listeners may give it more work; \
                 timers set in 'exit' listeners never run.",
            ),
            (
                "beforeExit、exit 事件",
                "事件循环已经没有要等的任务。'beforeExit' 监听器还可以安排新的工作；在 'exit' \
                 监听器里设置的定时器不会再执行。",
            ),
        ),
        Phase::Task => lang.pick(
            (
                "macrotask, callback queue, message queue",
                "The browser runs one task to its end: a script, a timer, a message, a click or a \
                 response. It takes the oldest task of the most urgent queue.",
            ),
            (
                "task、macrotask、任务队列、消息队列",
                "浏览器每次完整地执行一个宏任务：脚本、定时器、消息、点击或网络响应。它从优先级最高\
                 的队列里取出最早的那个。",
            ),
        ),
        Phase::Microtasks => lang.pick(
            (
                "microtask checkpoint, job queue, promise queue",
                "Promise callbacks, code after an await, and queueMicrotask. Once the stack is \
                 empty they all run in order, new ones too, before the next task.",
            ),
            (
                "microtask、微任务检查点、job 队列",
                "包括 Promise 回调、await 之后的代码和 queueMicrotask。调用栈一清空，它们就按顺序\
                 全部执行（包括新加入的），然后才轮到下一个宏任务。",
            ),
        ),
        Phase::Render => lang.pick(
            (
                "update the rendering, frame, paint",
                "About every 16.7 ms, and only between tasks, the browser runs the \
                 requestAnimationFrame callbacks and paints. Until then, no change is on screen.",
            ),
            (
                "UI 渲染、帧、重绘",
                "大约每 16.7 ms 一次，且只在两个宏任务之间：浏览器先执行 requestAnimationFrame \
                 回调，再绘制页面。在此之前，任何改动都不会出现在屏幕上。",
            ),
        ),
        Phase::Idle => lang.pick(
            (
                "idle period",
                "No task is ready. The browser runs the requestIdleCallback callbacks, then \
                 sleeps until the next timer, frame or event.",
            ),
            (
                "idle、空闲时段",
                "没有就绪的宏任务。浏览器执行 requestIdleCallback 回调，然后休眠，直到下一个定时器、\
                 帧或事件到来。",
            ),
        ),
    };
    Entry { name: phase_name(phase, lang), other_names, text }
}

pub fn queue_entry(queue: Queue, lang: Lang) -> Entry {
    let like = |phase| {
        let Entry { other_names, text, .. } = phase_entry(phase, lang);
        (other_names, text)
    };
    let (other_names, text) = match queue {
        Queue::Direct => like(Phase::Script),
        Queue::Microtask => like(Phase::Microtasks),
        Queue::Timers => like(Phase::Timers),
        Queue::Pending => like(Phase::Pending),
        Queue::Poll => like(Phase::Poll),
        Queue::Check => like(Phase::Check),
        Queue::Close => like(Phase::Close),
        Queue::Task => like(Phase::Task),
        Queue::Idle => like(Phase::Idle),
        Queue::FakeTimers => lang.pick(
            (
                "mock timers, useFakeTimers",
                "Timers that a test has faked. The loop never runs them. They have a clock of \
                 their own, and run inside the call that advances it, with no promise callback \
                 between them unless that call is an async one.",
            ),
            (
                "fake timers、假计时器、useFakeTimers",
                "测试里被替换掉的定时器，事件循环不会执行它们。它们有自己的时钟，在拨动时钟的那次调用里\
                 同步执行；除非用的是异步版本，否则它们之间不会执行 Promise 回调。",
            ),
        ),
        Queue::NextTick => lang.pick(
            (
                "tick queue, process.nextTick",
                "Node empties this queue after each callback, before the microtasks. A tick that \
                 a microtask adds waits until the microtask queue is empty.",
            ),
            (
                "tick 队列、process.nextTick",
                "每个回调结束后，Node 先清空这个队列，再执行微任务。在微任务里加入的 nextTick，要等微任务\
                 队列清空后才执行。",
            ),
        ),
        Queue::Input => lang.pick(
            (
                "user interaction task source",
                "Real clicks, which Chromium puts ahead of other tasks. Microtasks run between \
                 their listeners, which they do not under el.click().",
            ),
            (
                "交互队列、用户交互任务源",
                "真实的点击，Chromium 会让它们排在其他宏任务之前。各监听器之间会执行微任务，\
                 而 el.click() 则不会。",
            ),
        ),
        Queue::UserBlocking => lang.pick(
            (
                "high priority",
                "Tasks from scheduler.postTask with priority 'user-blocking'. They go ahead of \
                 timers and messages.",
            ),
            (
                "user-blocking",
                "用 scheduler.postTask 以 'user-blocking' 优先级提交的任务，排在定时器和消息之前。",
            ),
        ),
        Queue::Continuation => lang.pick(
            (
                "scheduler.yield",
                "The code after scheduler.yield(). It lets input and frames through, but goes \
                 ahead of other tasks of its priority.",
            ),
            (
                "continuation、scheduler.yield",
                "scheduler.yield() 之后的代码。它给输入和渲染让路，但排在同优先级的其他任务之前。",
            ),
        ),
        Queue::Background => lang.pick(
            (
                "low priority",
                "Tasks from scheduler.postTask with priority 'background'. They run only when no \
                 other task is ready.",
            ),
            (
                "background、低优先级",
                "用 scheduler.postTask 以 'background' 优先级提交的任务，没有其他就绪任务时才执行。",
            ),
        ),
        Queue::AnimationFrame => lang.pick(
            (
                "requestAnimationFrame, rAF callbacks",
                "These run together just before the next paint. One that is requested meanwhile \
                 waits for the frame after.",
            ),
            (
                "requestAnimationFrame、rAF 回调",
                "它们在下一次绘制之前一起执行。其间新请求的回调要等到再下一帧。",
            ),
        ),
    };
    Entry { name: queue_name(queue, lang), other_names, text }
}
