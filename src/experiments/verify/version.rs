//! A version of Node, our nearest model of it, and how the two are known to differ.

use std::fmt;
use std::ops::RangeInclusive;

use crate::lang::Lang;
use crate::tr;
use crate::trace::Runtime;

/// Where older versions were measured to differ from Node 24.
const DIFFERENCES: [(RangeInclusive<u32>, &str, &str); 6] = [
    (11..=11, "await on a promise takes three microtasks", "await 一个 Promise 需要三个微任务"),
    (
        11..=12,
        "socket.end() finishes after an immediate",
        "socket.end() 在 setImmediate 之后才完成",
    ),
    (11..=14, "an unhandled rejection does not end the process", "未处理的拒绝不会结束进程"),
    (
        11..=18,
        "an unref'd timer that falls due in the last lap never runs",
        "在最后一轮循环中到期的 unref 定时器不会执行",
    ),
    (12..=20, "import() loses to setImmediate", "import() 比 setImmediate 晚完成"),
    (
        12..=20,
        "setting UV_THREADPOOL_SIZE inside an ES module has no effect",
        "在 ES 模块里设置 UV_THREADPOOL_SIZE 不起作用",
    ),
];

#[derive(Clone, Debug)]
pub struct Version {
    text: String,
    major: u32,
}

impl Version {
    /// From what `node --version` prints.
    pub fn parse(printed: &str) -> Option<Self> {
        let text = printed.trim().to_owned();
        let major = text.strip_prefix('v')?.split('.').next()?.parse().ok()?;
        Some(Self { text, major })
    }

    pub fn runtime(&self) -> Runtime {
        match self.major {
            ..=10 => Runtime::Node10,
            11..=25 => Runtime::Node,
            26.. => Runtime::Node26,
        }
    }

    /// Nothing, if this is the very version that is modelled.
    pub fn differences(&self, lang: Lang) -> Vec<String> {
        let major = self.major;
        if matches!(major, 10 | 24 | 26) {
            return Vec::new();
        }
        let known = DIFFERENCES.iter().filter(|row| row.0.contains(&major));
        let mut lines: Vec<_> =
            known.map(|row| format!("  - {}", lang.pick(row.1, row.2))).collect();
        let heading = if lines.is_empty() {
            tr!(
                lang,
                "Node {major} has no model of its own. No difference in the order of callbacks is known, but its APIs and messages may differ.",
                "Node {major} 没有专门的模型。目前没有发现回调顺序上的差别，但 API 和报错信息可能不同。"
            )
        } else {
            tr!(
                lang,
                "Node {major} has no model of its own. Apart from its APIs and messages, it is known to differ so:",
                "Node {major} 没有专门的模型。除了 API 和报错信息，已知的差别还有："
            )
        };
        lines.insert(0, heading);
        lines
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
