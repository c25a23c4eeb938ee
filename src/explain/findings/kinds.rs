//! The kinds of finding. `check`, the dashboard and `docs/findings.md` all go by this table.

use crate::lang::Lang;

macro_rules! kinds {
    ($($kind:ident $key:literal $meaning:tt $(cure $cure:tt)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FindingKind {
            $($kind),*
        }

        impl FindingKind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The kind's name in JSON, in listings and in `loopscope-ignore`.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$kind => $key),*
                }
            }

            /// What happened, in general.
            pub fn meaning(self, lang: Lang) -> &'static str {
                match self {
                    $(Self::$kind => lang.pick $meaning),*
                }
            }

            /// The usual cure, where the message does not give one.
            pub fn cure(self, lang: Lang) -> Option<&'static str> {
                match self {
                    $(Self::$kind => None$(.or(Some(lang.pick $cure)))?),*
                }
            }
        }
    };
}

kinds! {
    LostUpdate "lost-update" (
        "a value was read, the call waited, another wrote it, and the first wrote back from its stale read",
        "读取一个值后进入等待，期间别的调用改写了它，随后又按旧值写了回去"
    ) cure (
        "Read the value after the wait, just before writing it, or let these calls take turns.",
        "把读取放到等待之后、紧挨着写入，或者让这些调用排队执行。"
    );
    CheckThenAct "check-then-act" (
        "two calls passed one guard before either set it",
        "两次调用都在对方改写条件之前通过了同一个检查"
    ) cure (
        "Set the flag, or store the promise, before the first wait; or check again after it.",
        "在第一次等待之前就设置标志或存入 Promise；或者等待之后再检查一次。"
    );
    StaleResponse "stale-response" (
        "an earlier request's answer overwrote a later one's",
        "较早请求的结果覆盖了较晚请求的结果"
    ) cure (
        "After the wait, drop the answer unless its request is still the latest; or abort the earlier request.",
        "等待之后先确认这个请求仍是最新的，否则丢弃结果；也可以中止较早的请求。"
    );
    HungRequest "hung-request" (
        "a request to the program's own server was never answered",
        "发给程序自己的服务器的请求始终没有得到响应"
    ) cure (
        "End the response on every path through the handler, errors included.",
        "处理函数的每条路径都要结束响应，出错时也不例外。"
    );
    StalledStream "stalled-stream" (
        "a write never called back, nobody read, or a pipeline never settled",
        "写入后始终没有调用回调、流没有被读取，或者 pipeline 始终没有结束"
    ) cure (
        "Call the callback on every path, read what a stream puts out, and end what it takes in.",
        "每条路径都要调用回调；流的输出要有代码读取，输入要有代码结束。"
    );
    LingeringTimer "lingering-timer" (
        "a timer that no longer mattered alone kept Node alive",
        "只因为一个已经没用的定时器，Node 迟迟不能退出"
    ) cure (
        "Clear the timer once it is not needed, or unref() it.",
        "不再需要时清除这个定时器，或者对它调用 unref()。"
    );
    LostContext "lost-context" (
        "a callback registered inside `AsyncLocalStorage.run` saw no store, or another's",
        "在 `AsyncLocalStorage.run` 里注册的回调没有拿到 store，或者拿到了别人的"
    ) cure (
        "Wrap the callback in AsyncLocalStorage.bind() where it is registered.",
        "注册回调时用 AsyncLocalStorage.bind() 包一层。"
    );
    LateEventUse "late-event-use" (
        "`preventDefault`, `stopPropagation` or `currentTarget` was used after the dispatch had ended",
        "事件派发结束之后才使用 `preventDefault`、`stopPropagation` 或 `currentTarget`"
    ) cure (
        "Use the event before the first wait, and keep what is needed later in a variable.",
        "在第一次等待之前使用事件对象，之后要用的内容先存进变量。"
    );
    OverlappingWrites "overlapping-writes" (
        "two writes to one file were under way at once",
        "对同一个文件的两次写入同时进行"
    ) cure (
        "Start each write only when the one before it has finished.",
        "等上一次写入完成后再开始下一次。"
    );
    MissingAwait "missing-await" (
        "a promise was used as if it were its value, or escaped the `try` that was meant for it",
        "把 Promise 当成了它的结果来用，或者 `try` 没有等 Promise 完成就结束了"
    ) cure (
        "Await the promise first.",
        "先 await 这个 Promise。"
    );
    MissingReturn "missing-return" (
        "a `then` callback started a promise and did not return it, so the chain ran ahead",
        "`then` 回调创建了 Promise 却没有返回它，后面的链提前执行了"
    ) cure (
        "Return the promise. If the chain is not meant to wait, put void before it.",
        "返回这个 Promise。如果本来就不想等它，请在前面加上 void。"
    );
    NeverPainted "never-painted" (
        "the page was changed and changed again around blocking work, so the first change never reached the screen",
        "在阻塞操作前后两次修改页面，第一次修改始终没有显示到屏幕上"
    ) cure (
        "Let a frame be painted before the work: await new Promise(r => requestAnimationFrame(() => setTimeout(r))).",
        "先让浏览器渲染一帧，再执行耗时操作：await new Promise(r => requestAnimationFrame(() => setTimeout(r)))。"
    );
    StuckAwait "stuck-await" (
        "an `await` was still waiting when nothing more could happen",
        "已经没有任何任务可执行，`await` 却还在等待"
    );
    UnhandledRejection "unhandled-rejection" (
        "a rejected promise had no handler once the microtasks were done",
        "直到微任务清空，被拒绝的 Promise 都没有处理函数"
    );
    HandledLate "handled-late" (
        "a handler came after the rejection had counted as unhandled",
        "Promise 被判定为未处理之后，才注册处理函数"
    );
    Uncaught "uncaught-error" (
        "an exception ended Node, or reached the browser",
        "异常导致 Node 退出，或者一直抛到了浏览器"
    );
    NoListener "no-listener" (
        "an event was emitted before its listener was added, and never again",
        "事件在监听器注册之前就触发了，之后再没有触发"
    );
    DroppedPromise "dropped-promise" (
        "`forEach` called an async function that awaited, or returned a promise",
        "`forEach` 调用的 async 函数进入了等待，或者返回了 Promise"
    );
    CalledNotPassed "called-not-passed" (
        "`setTimeout(f())` or `.then(f())` got a result that is no function",
        "`setTimeout(f())` 或 `.then(f())` 拿到的结果不是函数"
    );
    LateTimer "late-timer" (
        "one callback made a timer more than 5 ms late",
        "某个回调让定时器晚了 5 ms 以上"
    );
    BlockedLoop "blocked-loop" (
        "in a traced process, one callback held the thread for 50 ms or more",
        "在被跟踪的进程里，某个回调占用线程达 50 ms 以上"
    ) cure (
        "Split the work across turns of the loop, use the asynchronous form of the call, or move it to a worker.",
        "把工作拆到多轮事件循环里，改用异步版本的调用，或者交给 worker。"
    );
    Starvation "starvation" (
        "ticks or microtasks made a timer more than 5 ms late, or 1,000 of them bred while a task was ready",
        "nextTick 或微任务让定时器晚了 5 ms 以上，或者在宏任务已就绪时连续执行了 1,000 个"
    );
    NeverReturns "never-returns" (
        "one piece of code was still running at a limit",
        "达到上限时，某段代码仍在执行"
    );
    Race "race" (
        "other timing gives other output",
        "时序稍有不同，输出就会不同"
    );
}
