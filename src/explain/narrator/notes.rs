//! What loopscope did on its own account: the runtime that it chose, and what it made up or refused.

use super::Narrator;
use crate::explain::{excerpt, module_name, runtime_name};
use crate::tr;
use crate::trace::{ModuleKind, Note, NoteKind, PlaceId, PlatformReason};

const SUBJECT_WIDTH: usize = 80;

impl Narrator<'_> {
    /// The runtime, with the module system where it is not the usual one: `Node 24, ES module`.
    pub fn platform_name(&self) -> String {
        let (platform, lang) = (&self.trace.platform, self.lang);
        let runtime =
            self.real_platform().unwrap_or_else(|| runtime_name(platform.runtime, lang).to_owned());
        let module = module_name(platform.module, platform.runtime, lang);
        match platform.module {
            ModuleKind::Cjs => runtime,
            ModuleKind::Esm => tr!(lang, "{runtime}, {module}", "{runtime}，{module}"),
        }
    }

    /// The runtime, and why it was chosen.
    pub fn platform(&self) -> String {
        let (name, lang) = (self.platform_name(), self.lang);
        let reason = match &self.trace.platform.reason {
            _ if self.trace.process().is_some() => self.loop_id().unwrap_or_default(),
            PlatformReason::Default => {
                tr!(lang, "the default; --runtime chooses another", "默认值，可用 --runtime 更换")
            }
            // By a flag, a comment, a key or a recording.
            PlatformReason::Asked => tr!(lang, "as set for this run", "本次运行指定"),
            PlatformReason::FileType => tr!(lang, "going by the file's type", "根据文件类型判断"),
            PlatformReason::Api { name, line } => {
                let name = excerpt(name, SUBJECT_WIDTH);
                tr!(lang, "since line {line} uses {name}", "因为第 {line} 行用到了 {name}")
            }
        };
        tr!(lang, "{name} ({reason})", "{name}（{reason}）")
    }

    /// A note, with its line.
    pub fn note(&self, note: &Note) -> String {
        self.on_line(note.at, &self.note_text(&note.kind))
    }

    /// A message with the line that it is about, unless it names that line itself.
    pub fn on_line(&self, at: Option<PlaceId>, message: &str) -> String {
        let is_named = |line: &String| {
            message.split(line).skip(1).any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        match at.map(|at| self.line_phrase(at)).filter(|line| !is_named(line)) {
            Some(line) => tr!(self.lang, "{line}: {message}", "{line}：{message}"),
            None => message.to_owned(),
        }
    }

    pub(crate) fn note_text(&self, kind: &NoteKind) -> String {
        let lang = self.lang;
        let shown = |text| excerpt(text, SUBJECT_WIDTH);
        match kind {
            NoteKind::SimulatedResponse { url } => {
                let url = shown(url);
                tr!(
                    lang,
                    "The request for {url} was simulated: it answers {{}} after --net-ms, and nothing reaches a network.",
                    "对 {url} 的请求是模拟的：经过 --net-ms 后返回 {{}}，不会真正访问网络。"
                )
            }
            NoteKind::StandIn { what } => {
                let what = shown(what);
                tr!(
                    lang,
                    "--stand-ins invented {what}. With the real one, the order may differ.",
                    "--stand-ins 为 {what} 生成了替身。换成真实的实现后，顺序可能不同。"
                )
            }
            NoteKind::Missing { what } => {
                let what = shown(what);
                tr!(
                    lang,
                    "{what} is missing. --stand-ins would invent it.",
                    "缺少 {what}。加上 --stand-ins 可以生成一个替身。"
                )
            }
            NoteKind::MixedApis { node: (node, node_line), browser: (browser, browser_line) } => {
                let (node, browser) = (shown(node), shown(browser));
                tr!(
                    lang,
                    "Line {node_line} uses {node}, which only Node has, and line {browser_line} uses {browser}, which only the browser has. No runtime has both: remove one, or choose with --runtime which of them fails.",
                    "第 {node_line} 行用到的 {node} 只有 Node 才有，而第 {browser_line} 行用到的 {browser} 只有浏览器才有。没有哪个运行时两者兼备：请删去其中一个，或用 --runtime 指定运行时。"
                )
            }
            NoteKind::EventUnused { event, why } => self.event_unused(event, *why),
            NoteKind::ClicksIgnored => tr!(
                lang,
                "--click is ignored, as Node has no page. It needs an HTML file or --runtime browser.",
                "Node 没有页面，--click 已被忽略。它需要 HTML 文件或 --runtime browser。"
            ),
            NoteKind::ReadRefused { path } => {
                let path = shown(path);
                tr!(
                    lang,
                    "Reading {path} was refused, as it is outside the snippet's folder. --allow-read PATH permits it.",
                    "{path} 在代码所在的文件夹之外，已拒绝读取。可以用 --allow-read PATH 放行。"
                )
            }
            NoteKind::ShellVariable { name } => {
                let name = shown(name);
                tr!(
                    lang,
                    "{name} is set in your shell, but the program does not see it. --env {name} passes it on.",
                    "你的 shell 设置了 {name}，但程序读不到它。可以用 --env {name} 传入。"
                )
            }
            NoteKind::EnvironmentListed => tr!(
                lang,
                "process.env holds only what --env gives, and none of your shell's variables.",
                "process.env 里只有 --env 传入的内容，不含 shell 的环境变量。"
            ),
            NoteKind::NodeOptionIgnored { flag } => {
                let flag = shown(flag);
                tr!(
                    lang,
                    "{flag} in NODE_OPTIONS is not modelled, and has no effect here.",
                    "NODE_OPTIONS 中的 {flag} 没有被模拟，在这里不起作用。"
                )
            }
            NoteKind::MadeUp { what } => tr!(
                lang,
                "{what} is an estimate or a made-up value here. A real run will give another.",
                "这里的 {what} 是估算或模拟的值，真实运行时会不同。"
            ),
            NoteKind::NoInput => tr!(
                lang,
                "The program reads stdin, which is empty here, since a run cannot wait for keys. Pipe its input in.",
                "程序读取了标准输入，但运行时无法等待键盘输入，所以读到的是空内容。请通过管道传入。"
            ),
            NoteKind::Unprobed { file } => {
                let file = shown(file);
                tr!(
                    lang,
                    "{file} runs, but loopscope cannot step through its statements.",
                    "{file} 可以运行，但 loopscope 无法在其中逐句单步执行。"
                )
            }
            NoteKind::BeyondNode { file, line, code } => {
                let (file, code) = (shown(file), excerpt(code, SUBJECT_WIDTH / 2));
                tr!(
                    lang,
                    "Plain Node would refuse `{code}` ({file}:{line}). The program runs as tsx would run it.",
                    "Node 本身不接受 `{code}`（{file}:{line}）。这里按 tsx 的方式运行。"
                )
            }
            NoteKind::NotNodesName { specifier, file } => {
                let (specifier, file) = (shown(specifier), shown(file));
                tr!(
                    lang,
                    "Node does not take '{specifier}' to mean {file}, as a compiler or a bundler would. Write the file's path in full.",
                    "编译器或打包工具会把 '{specifier}' 解析为 {file}，但 Node 不会。请写出文件的完整路径。"
                )
            }
            NoteKind::AssetLeftOut { file } => {
                let file = shown(file);
                tr!(
                    lang,
                    "{file} is imported but not loaded, so the page goes without it.",
                    "代码导入了 {file}，但 loopscope 不加载它，页面中不会有它的效果。"
                )
            }
            NoteKind::LackedByPackage { api } => {
                let api = shown(api);
                tr!(
                    lang,
                    "A package uses {api}, which loopscope does not support. It was given an error, so it may behave otherwise than it really does.",
                    "有个包用到了 {api}，loopscope 不支持它，于是向这个包抛出了错误。它的行为可能与真实情况不同。"
                )
            }
            NoteKind::NoListener { event } => {
                let event = shown(event);
                tr!(
                    lang,
                    "'{event}' was emitted before its listener was added, so nobody heard it. emit() is synchronous, and keeps nothing for later.",
                    "'{event}' 事件触发时监听器还没有注册，所以没有被收到。emit() 是同步的，不会把事件留到以后。"
                )
            }
            NoteKind::NotACallback { api } => {
                let api = shown(api);
                tr!(
                    lang,
                    "{api} was given a value where a function belongs. A call in that place runs at once: put () => before it to run it later.",
                    "{api} 需要一个函数，得到的却是一个值。写在那里的调用会立即执行：想稍后执行，请在它前面加上 () =>。"
                )
            }
            NoteKind::SimulatedAgain { listed, steps } => tr!(
                lang,
                "This recording is in format 1, and lists {listed} of its {steps} steps. The program was simulated again: its output and its order agree with those, but the times and sentences are today's.",
                "这份录制是第 1 版格式，列出了 {steps} 步中的 {listed} 步。程序已重新模拟：输出和执行顺序与这些步骤一致，但时间和讲解来自当前版本。"
            ),
            NoteKind::Outlined { listed, steps } => tr!(
                lang,
                "This recording is in format 1, and today's model runs the program otherwise. Shown are the {listed} of its {steps} steps that it lists, in its own words. Any other steps and their output are missing, as are variables, promises, due times and `why`.",
                "这份录制是第 1 版格式，而当前版本运行这段程序的结果与它不同。这里按原文显示 {steps} 步中它列出的 {listed} 步；其余步骤及其输出，以及变量、Promise、到期时间和 `why` 均不可用。"
            ),
            NoteKind::EarlierEventsDropped
            | NoteKind::LinesNotCaptured { .. }
            | NoteKind::Unmapped { .. } => self.unseen_note(kind),
            NoteKind::CaptureInTurn { event } => {
                let event = shown(event);
                tr!(
                    lang,
                    "On a target that is in no tree, Chromium calls the listeners for '{event}' in the order added. The standard, and Firefox, call the capturing ones first.",
                    "对不在 DOM 树中的目标，Chromium 按注册顺序调用 '{event}' 的监听器；而按照标准（Firefox 也是如此），捕获监听器先执行。"
                )
            }
            NoteKind::BrowsersDiffer { api } => tr!(
                lang,
                "For this use of {api}, Firefox does not make the calls that Chromium makes, so from here on it may print something else.",
                "对 {api} 的这种用法，Firefox 调用回调的情况与 Chromium 不同，此后的输出可能不一样。"
            ),
            NoteKind::Simplified { what } => {
                let what = shown(what);
                tr!(
                    lang,
                    "{what} is simplified here, so a real run may print something else.",
                    "这里简化了 {what}，真实运行的输出可能不同。"
                )
            }
            NoteKind::NodesFramesLeftOut => tr!(
                lang,
                "This stack trace has only the program's frames. Node also lists its own, such as listOnTimeout, and may name a callback's frame differently.",
                "这段堆栈只包含程序自己的栈帧。真实的 Node 还会列出内部栈帧（如 listOnTimeout），回调所在栈帧的名字也可能不同。"
            ),
            NoteKind::Random => tr!(
                lang,
                "The program uses Math.random or random bytes, so real runs may differ. --seed N gives other numbers.",
                "程序用到了 Math.random 或随机字节，真实运行的结果可能不同。可以用 --seed N 换一组随机数。"
            ),
        }
    }
}
