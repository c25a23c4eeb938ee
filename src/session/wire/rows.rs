//! Every type of the trace, as it is stored.
//!
//! Old recordings must stay readable, so a tag never changes, and a new field goes at the end of
//! its row with `#[serde(default)]`. In a variant, a new field is an `Option`.

use std::num::NonZeroU32;

use super::form::{Coder, Wire, row, variants};
use crate::trace::*;

variants!(Source as SourceTag { "model" => Model, "outline" => Outline(outline: Outline), "process" => Process(process: Process) });

row!(Process as ProcessRow {
    version: String, pid: u32, thread: u32, entry: String, starts_in_own_code: bool,
    has_statements: bool, inferred: Vec<JobId>, outcomes_seen: Vec<PromiseId>,
});

row!(Outline as OutlineRow {
    sentences: Vec<TextId>, labels: Vec<TextId>, findings: Vec<RecordedFinding>,
});

row!(RecordedFinding as RecordedFindingRow {
    kind: TextId, step: StepId, at: Option<PlaceId>, message: TextId,
});

row!(Platform as PlatformRow {
    runtime: Runtime, module: ModuleKind, reason: PlatformReason, tests: Option<TestStyle>,
});

variants!(Runtime as RuntimeTag {
    "node" => Node, "node26" => Node26, "node10" => Node10, "browser" => Browser,
});

variants!(ModuleKind as ModuleKindTag { "cjs" => Cjs, "esm" => Esm });

variants!(PlatformReason as PlatformReasonTag {
    "default" => Default, "asked" => Asked, "file-type" => FileType,
    "api" => Api { name: String, line: u32 },
});

row!(Place as PlaceRow { file: FileId, span: Span, kind: PlaceKind, name: Option<TextId> });

row!(Span as SpanRow { start: u32, end: u32, line: u32 });

variants!(PlaceKind as PlaceKindTag {
    "top-level" => TopLevel, "function" => Function, "async-function" => AsyncFunction,
    "generator" => Generator, "async-generator" => AsyncGenerator, "statement" => Statement,
    "return" => Return, "debugger" => Debugger, "call" => Call, "await" => Await,
    "for-await" => ForAwait, "yield" => Yield,
});

row!(Step as StepRow {
    time: Time, event: Event, frame: Option<FrameId>, at: Option<PlaceId>, job: Option<JobId>,
    phase: Phase,
});

variants!(Event as EventTag {
    "statement" => Statement, "debugger" => Debugger, "call" => Call,
    "return" => Return(frame: FrameId),
    "suspend" => Suspend(frame: FrameId),
    "resume" => Resume,
    "folded" => Folded(statements: u32),
    "blocked" => Blocked(micros: u32),
    "wait" => Wait(job: JobId),
    "enqueue" => Enqueue(job: JobId),
    "dequeue" => Dequeue(job: JobId),
    "cancel" => Cancel(job: JobId),
    "output" => Output(write: u32),
    "phase" => Phase { idle: bool },
    "fact" => Fact(fact: FactId),
    "end" => End,
});

variants!(Phase as PhaseTag {
    "script" => Script, "timers" => Timers, "pending" => Pending, "idle-prepare" => IdlePrepare,
    "poll" => Poll, "check" => Check, "close" => Close, "exit" => Exit, "task" => Task,
    "microtasks" => Microtasks, "render" => Render, "idle" => Idle,
});

row!(Frame as FrameRow {
    function: PlaceId, parent: Option<FrameId>, called_from: Option<PlaceId>, depth: u32,
});

row!(Hold as HoldRow { step: StepId, call: Option<TextId>, is_estimate: bool });

row!(Output as OutputRow { step: StepId, stream: Stream, text: TextId });

variants!(Stream as StreamTag { "stdout" => Stdout, "stderr" => Stderr });

row!(Job as JobRow {
    kind: JobKind, queue: Queue, cancelled: bool, unref: bool, name: Option<TextId>,
    api: Option<TextId>, at: Option<PlaceId>, promise: Option<PromiseId>, timing: Option<TimingId>,
    created: StepId, queued: Option<StepId>, left: Option<StepId>, ended: Option<StepId>, lane: Option<NonZeroU32>,
    library: Option<TextId>,
});

variants!(JobKind as JobKindTag {
    "script" => Script, "then" => Then, "catch" => Catch, "finally" => Finally, "await" => Await,
    "queue-microtask" => QueueMicrotask, "mutation-observer" => MutationObserver, "adopt" => Adopt,
    "forward" => Forward, "pass-through" => PassThrough, "combinator" => Combinator,
    "restore" => Restore, "iteration" => Iteration, "internal" => Internal, "timeout" => Timeout,
    "interval" => Interval, "message" => Message, "network" => Network, "event" => Event,
    "next-tick" => NextTick, "immediate" => Immediate, "pool" => Pool, "close" => Close,
    "input" => Input, "animation-frame" => AnimationFrame, "observer" => Observer,
    "idle-callback" => IdleCallback, "post-task" => PostTask, "yield" => Yield,
    "reaction" => Reaction,
    "test-runner" => TestRunner, "fake-timer" => FakeTimer,
});

variants!(Queue as QueueTag {
    "direct" => Direct, "microtask" => Microtask, "next-tick" => NextTick, "timers" => Timers,
    "pending" => Pending, "poll" => Poll, "check" => Check, "close" => Close, "input" => Input,
    "user-blocking" => UserBlocking, "continuation" => Continuation, "task" => Task,
    "background" => Background, "animation-frame" => AnimationFrame, "idle" => Idle,
    "fake-timers" => FakeTimers,
});

variants!(Timing as TimingTag {
    "timer" => Timer { due: Time, asked_ms: f32, delay_ms: u32, nesting: u16 },
    "pool" => Pool { due: Time, begins: Time, thread: u8, trip: u16, trips: u16 },
    "arrival" => Arrival { due: Time },
});

row!(Promise as PromiseRow {
    at: Option<PlaceId>, created: StepId, settled: Option<StepId>, rejected: bool,
    value: Option<TextId>, library: Option<TextId>,
});

row!(Handle as HandleRow {
    what: TextId, at: Option<PlaceId>, opened: StepId, closed: Option<StepId>,
});

variants!(Fact as FactTag {
    "sleep" => Sleep { until: Time, job: Option<JobId> },
    "output-set-up" => OutputSetUp { took: Time },
    "recorder-at-work" => RecorderAtWork { took: Time },
    "paint" => Paint { frames_lost: u32 },
    "render-skipped" => RenderSkipped(reason: RenderSkip),
    "click-refused" => ClickRefused { selector: String },
    "unhandled" => Unhandled { promise: PromiseId, reason: String },
    "answered" => Answered { request: String, status: Option<u16>, body: String },
    "test" => Test { name: String, event: TestEvent },
    "fake-clock" => FakeClock { now: Time, change: FakeClockChange },
    "handled-late" => HandledLate { promise: PromiseId },
    "uncaught" => Uncaught { message: String, fatal: bool },
    "recorded" => Recorded { event: String },
});

variants!(RenderSkip as RenderSkipTag {
    "nothing-to-draw" => NothingToDraw, "no-frame-due" => NoFrameDue,
});

row!(Note as NoteRow { step: StepId, at: Option<PlaceId>, kind: NoteKind });

variants!(NoteKind as NoteKindTag {
    "simulated-response" => SimulatedResponse { url: String },
    "stand-in" => StandIn { what: String },
    "missing" => Missing { what: String },
    "mixed-apis" => MixedApis { node: (String, u32), browser: (String, u32) },
    "clicks-ignored" => ClicksIgnored,
    "event-unused" => EventUnused { event: String, why: Unused },
    "read-refused" => ReadRefused { path: String },
    "shell-variable" => ShellVariable { name: String },
    "environment-listed" => EnvironmentListed,
    "node-option-ignored" => NodeOptionIgnored { flag: String },
    "made-up" => MadeUp { what: String },
    "no-input" => NoInput,
    "unprobed" => Unprobed { file: String },
    "beyond-node" => BeyondNode { file: String, line: u32, code: String },
    "not-nodes-name" => NotNodesName { specifier: String, file: String },
    "asset-left-out" => AssetLeftOut { file: String },
    "lacked-by-package" => LackedByPackage { api: String },
    "no-listener" => NoListener { event: String },
    "capture-in-turn" => CaptureInTurn { event: String },
    "not-acallback" => NotACallback { api: String },
    "simulated-again" => SimulatedAgain { listed: u32, steps: u32 },
    "outlined" => Outlined { listed: u32, steps: u32 },
    "browsers-differ" => BrowsersDiffer { api: String },
    "simplified" => Simplified { what: String },
    "nodes-frames-left-out" => NodesFramesLeftOut,
    "random" => Random,
    "earlier-events-dropped" => EarlierEventsDropped,
    "lines-not-captured" => LinesNotCaptured { events: u32 },
    "unmapped" => Unmapped { file: String },
});

variants!(Unused as UnusedTag {
    "other-runtime" => OtherRuntime, "too-late" => TooLate, "no-match" => NoMatch,
    "no-server" => NoServer, "no-answer" => NoAnswer,
});

variants!(TestStyle as TestStyleTag { "jest" => Jest, "vitest" => Vitest });

variants!(TestEvent as TestEventTag {
    "started" => Started, "passed" => Passed, "failed" => Failed, "skipped" => Skipped,
    "error" => Error { message: String },
    "stray-error" => StrayError { message: String },
    "timed-out" => TimedOut { after: Time },
});

variants!(FakeClockChange as FakeClockChangeTag {
    "installed" => Installed, "removed" => Removed,
    "advanced" => Advanced { api: String, from: Time, ran: u32 },
});

row!(FakeTimer as FakeTimerRow { job: JobId, due: Time, ran_at: Option<Time> });

row!(Ending as EndingRow { reason: EndReason, exit_code: i32, at: Option<PlaceId> });

variants!(EndReason as EndReasonTag {
    "killed" => Killed { signal: Option<String> },
    "signal" => Signal { name: String },
    "drained" => Drained, "exit" => Exit,
    "uncaught" => Uncaught { message: String },
    "unhandled-rejection" => UnhandledRejection { promise: Option<PromiseId>, message: String },
    "unsettled-top-level-await" => UnsettledTopLevelAwait, "waiting-for-click" => WaitingForClick,
    "waiting-forever" => WaitingForever, "tests-over" => TestsOver,
    "unsupported" => Unsupported { api: String },
    "limit" => Limit(limit: Limit),
});

variants!(Limit as LimitTag {
    "steps" => Steps, "seconds" => Seconds, "endless" => Endless, "memory" => Memory,
    "cancelled" => Cancelled, "recording" => Recording,
});
