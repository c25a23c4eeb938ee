//! The one table of keys. Dispatch, the footer, the help and the manual's key list all read it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::lang::Lang;
use crate::tr;
use crate::view::View;
use crate::view::moves::Direction::{self, Back, Forward};
use crate::view::moves::Stride;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go(Stride, Direction),
    GoToStep,
    Search,
    Match(Direction),
    Play,
    Speed(Direction),
    Breakpoint,
    ClearBreakpoints,

    Switch(View),
    AllJobs,
    Focus(Direction),
    Select(Direction),
    Page(Direction),
    Pan(Direction),
    Zoom(Direction),
    Open,
    Origin,

    Why,
    About,
    Findings,
    FlipRace,
    Races,
    Compare,

    Edit,
    Runtime(Direction),
    Click,
    StandIns,
    Blocks,
    Processes,
    Samples,

    Record,
    Note,
    Theme(Direction),
    Language,
    Mouse,
    Help,
    Cancel,
    Quit,
}

/// One line of the help.
pub struct Binding {
    /// Each action with the names of its keys, the main one first.
    pub keys: &'static [(&'static [&'static str], Action)],
    /// A word for the footer, in English and Chinese.
    word: (&'static str, &'static str),
    meaning: (&'static str, &'static str),
}

pub struct Group {
    title: (&'static str, &'static str),
    pub bindings: &'static [Binding],
}

macro_rules! groups {
    ($($title:tt { $([$($($key:literal)+ => $action:expr),+] $word:tt $meaning:tt)+ })+) => {
        &[$(Group {
            title: $title,
            bindings: &[$(Binding {
                keys: &[$((&[$($key),+], $action)),+],
                word: $word,
                meaning: $meaning,
            }),+],
        }),+]
    };
}

use Action::*;

pub const GROUPS: &[Group] = groups! {
    ("Move (the capital goes back)", "移动（大写为反方向）") {
        ["Right" "s" "l" "F11" => Go(Stride::Step, Forward), "Left" "S" "h" => Go(Stride::Step, Back)]
            ("step", "单步") ("one step", "单步")
        ["v" "F10" => Go(Stride::Over, Forward), "V" => Go(Stride::Over, Back)]
            ("over", "跳过") ("one step, over calls", "单步，跳过函数调用")
        ["y" => Go(Stride::OverAwait, Forward), "Y" => Go(Stride::OverAwait, Back)]
            ("over await", "跳过 await") ("one step, over calls and await", "单步，跳过调用和 await")
        ["n" => Go(Stride::Callback, Forward), "N" => Go(Stride::Callback, Back)]
            ("callback", "回调") ("next task, tick or microtask", "下一个宏任务、nextTick 或微任务")
        ["f" => Go(Stride::Finish, Forward), "F" => Go(Stride::Finish, Back)]
            ("finish", "跳出") ("finish this function", "执行完当前函数")
        ["p" => Go(Stride::Phase, Forward), "P" => Go(Stride::Phase, Back)]
            ("phase", "阶段") ("next phase", "下一个阶段")
        ["o" => Go(Stride::Output, Forward), "O" => Go(Stride::Output, Back)]
            ("output", "输出") ("next line of output", "下一行输出")
        ["c" "F8" => Go(Stride::Continue, Forward), "C" => Go(Stride::Continue, Back)]
            ("continue", "继续") ("continue to a breakpoint or debugger", "继续，直到断点或 debugger")
        ["g" "Home" => Go(Stride::End, Back), "G" "End" => Go(Stride::End, Forward)]
            ("start", "开头") ("the start, the end", "开头、结尾")
        [":" => GoToStep] ("go to", "跳转") ("go to a step by number", "按编号跳到某一步")
        ["/" => Search] ("search", "搜索") ("search source, output and sentences", "搜索源码、输出和讲解")
        ["]" => Match(Forward), "[" => Match(Back)]
            ("match", "匹配") ("next match, previous match", "下一个、上一个匹配")
        ["Space" => Play] ("play", "播放") ("play or pause", "播放或暂停")
        ["+" "=" => Speed(Forward), "-" => Speed(Back)]
            ("speed", "速度") ("play faster, slower", "加快、放慢播放")
        ["b" => Breakpoint]
            ("break", "断点") ("break on a line, variable, phase, queue", "在行、变量、阶段或队列上设断点")
        ["B" => ClearBreakpoints] ("clear", "清除") ("clear all breakpoints", "清除所有断点")
    }
    ("Ask", "提问") {
        ["w" => Why]
            ("why", "为什么") ("why this order, wait or value?", "解释顺序、等待的原因或值的来历")
        ["i" => About] ("explain", "解释") ("what is this phase or queue?", "这个阶段或队列是什么？")
        ["!" => Findings] ("findings", "问题") ("findings and notes", "发现的问题与说明")
        ["x" => FlipRace] ("flip race", "切换竞态") ("flip the nearest race", "切换到竞态的另一种结果")
        ["X" => Races] ("races", "竞态") ("every output that can happen", "列出所有可能的输出")
        ["d" => Compare] ("compare", "对比") ("how the runtimes differ", "对比各运行时")
    }
    ("Views and panes", "视图与面板") {
        ["1" => Switch(View::Loop), "2" => Switch(View::Detail), "3" => Switch(View::Waterfall)]
            ("view", "视图") ("Loop, Detail, Waterfall", "循环、详情、瀑布图")
        ["J" => AllJobs]
            ("all jobs", "全部任务") ("unfold or fold other people's jobs", "展开或折叠无关的任务")
        ["Tab" => Focus(Forward), "BackTab" => Focus(Back)]
            ("pane", "面板") ("next pane, previous pane", "下一个、上一个面板")
        ["Down" "j" => Select(Forward), "Up" "k" => Select(Back)]
            ("select", "选择") ("select a row", "选择一行")
        ["PgDn" "C-d" => Page(Forward), "PgUp" "C-u" => Page(Back)]
            ("page", "翻页") ("scroll a page", "翻页")
        [">" => Pan(Forward), "<" => Pan(Back)] ("pan", "平移") ("scroll sideways", "左右滚动")
        ["z" => Zoom(Forward), "Z" => Zoom(Back)]
            ("zoom", "缩放") ("zoom the pane or the waterfall, and out", "放大、缩小面板或瀑布图")
        ["Enter" => Open]
            ("go there", "前往") ("go to where the row runs; expand", "跳到该行执行处；展开对象")
        ["Backspace" => Origin]
            ("origin", "来源") ("to where it was queued, or last written", "跳到任务入队或变量上次写入处")
    }
    ("Change the run", "调整运行") {
        ["e" => Edit] ("edit", "编辑") ("edit in $VISUAL or $EDITOR", "用 $VISUAL 或 $EDITOR 编辑")
        ["u" => Runtime(Forward), "U" => Runtime(Back)]
            ("runtime", "运行时") ("switch the runtime", "切换运行时")
        ["m" => Click] ("event", "事件") ("click, type, or send a request or signal, now", "此刻点击、输入，或发送请求、信号")
        ["I" => StandIns] ("stand-ins", "替身") ("invent what the snippet lacks", "为缺少的依赖生成替身")
        ["#" => Blocks] ("blocks", "代码块") ("another code block of the article", "文章中的其他代码块")
        ["@" => Processes] ("process", "进程") ("another process of a traced command", "被跟踪命令的其他进程")
        ["C-o" => Samples] ("samples", "示例") ("open a sample", "打开示例")
    }
    ("Session", "会话") {
        ["r" => Record] ("record", "录制") ("start or stop recording", "开始或停止录制")
        ["a" => Note] ("note", "笔记") ("add a note to the recording", "给录制添加笔记")
        ["t" => Theme(Forward), "T" => Theme(Back)] ("theme", "主题") ("switch the theme", "切换主题")
        ["L" => Language] ("中文", "English") ("English or Chinese", "切换中英文")
        ["M" => Mouse] ("mouse", "鼠标") ("mouse on or off", "启用或停用鼠标")
        ["?" "F1" => Help] ("help", "帮助") ("this help", "本帮助")
        ["Esc" => Cancel] ("back", "返回") ("close; stop a long simulation", "关闭；停止耗时的模拟")
        ["q" => Quit] ("quit", "退出") ("quit", "退出")
    }
};

const NAMED: [(&str, KeyCode); 14] = [
    ("Right", KeyCode::Right),
    ("Left", KeyCode::Left),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
    ("Tab", KeyCode::Tab),
    ("BackTab", KeyCode::BackTab),
    ("Enter", KeyCode::Enter),
    ("Backspace", KeyCode::Backspace),
    ("Esc", KeyCode::Esc),
    ("Space", KeyCode::Char(' ')),
];

#[derive(Debug, thiserror::Error)]
#[error("{}", self.render(Lang::En))]
pub struct KeysError {
    /// The key that does nothing, as it was written.
    pub key: String,
}

impl KeysError {
    pub fn render(&self, lang: Lang) -> String {
        let key = crate::explain::excerpt(&self.key, 20);
        tr!(
            lang,
            "`{key}` is not a key that moves through this run. Try letters such as nnsG, and names such as <Right> or <Enter>.",
            "`{key}` 不是能在本次运行中移动的按键。可以用 nnsG 这样的字母，或 <Right>、<Enter> 这样的键名。"
        )
    }
}

impl Action {
    pub fn of(key: KeyEvent) -> Option<Self> {
        let held = key.modifiers - KeyModifiers::SHIFT;
        // Windows reports a character typed with AltGr as Ctrl and Alt together.
        let held = if held == KeyModifiers::CONTROL | KeyModifiers::ALT {
            KeyModifiers::NONE
        } else {
            held
        };
        let is_it =
            |name: &&str| named(name).is_some_and(|it| (it.code, it.modifiers) == (key.code, held));
        let mut keys = bindings().flat_map(|binding| binding.keys);
        keys.find(|(names, _)| names.iter().any(is_it)).map(|&(_, action)| action)
    }

    /// Whether it leaves the run as it is, and needs neither time nor a terminal.
    pub fn keeps_to_the_run(self) -> bool {
        !matches!(
            self,
            Play | FlipRace
                | Races
                | Edit
                | Runtime(_)
                | Click
                | StandIns
                | Blocks
                | Samples
                | Record
        )
    }

    /// Its main key and its word, for the footer.
    pub fn hint(self, lang: Lang) -> (String, &'static str) {
        let own = |binding: &'static Binding| {
            Some((binding, binding.keys.iter().find(|keys| keys.1 == self)?.0[0]))
        };
        let (binding, key) = bindings().find_map(own).expect("every action has a key");
        let key = match self {
            Go(Stride::Step, _) => "←→".to_owned(),
            Select(_) => "↑↓".to_owned(),
            Switch(_) => "1 2 3".to_owned(),
            Zoom(Back) => "z Z".to_owned(),
            Speed(_) | Match(_) => binding.keys.iter().rev().map(|keys| keys.0[0]).collect(),
            _ => label(key),
        };
        (key, lang.pick(binding.word.0, binding.word.1))
    }
}

impl Binding {
    /// As many of its keys as fit a width.
    pub fn short_keys(&self, width: usize) -> String {
        let written = |each| {
            let keys = |names: &[&str]| {
                let letters = names.iter().filter(|name| {
                    !matches!(named(name), Some(KeyEvent { code: KeyCode::F(_), .. }))
                });
                letters.take(each).map(|name| label(name)).collect::<Vec<_>>().join(" ")
            };
            self.keys.iter().map(|(names, _)| keys(names)).collect::<Vec<_>>().join(" / ")
        };
        let fits = |&each: &usize| written(each).chars().count() <= width;
        written([3, 2].into_iter().find(fits).unwrap_or(1))
    }

    pub fn meaning(&self, lang: Lang) -> &'static str {
        lang.pick(self.meaning.0, self.meaning.1)
    }
}

impl Group {
    pub fn title(&self, lang: Lang) -> &'static str {
        lang.pick(self.title.0, self.title.1)
    }
}

/// Reads keys as a script writes them: each character is a key, but for names such as `<Enter>`.
pub fn parse(mut script: &str) -> Vec<(&str, KeyEvent)> {
    let mut keys = Vec::new();
    while let Some(first) = script.chars().next() {
        let name = script.strip_prefix('<').and_then(|rest| Some(rest.split_once('>')?.0));
        let (length, key) = match (name.and_then(|name| Some((name, named(name)?))), first) {
            (Some((name, key)), _) => (name.len() + 2, key),
            (None, '\n' | '\r') => (1, KeyCode::Enter.into()),
            (None, '\t') => (1, KeyCode::Tab.into()),
            (None, _) => (first.len_utf8(), KeyCode::Char(first).into()),
        };
        let (written, rest) = script.split_at(length);
        keys.push((written, key));
        script = rest;
    }
    keys
}

fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|group| group.bindings)
}

fn named(name: &str) -> Option<KeyEvent> {
    if let Some(letter) = name.strip_prefix("C-") {
        return Some(KeyEvent::new(KeyCode::Char(letter.parse().ok()?), KeyModifiers::CONTROL));
    }
    let by_name = || NAMED.iter().find(|key| key.0.eq_ignore_ascii_case(name)).map(|key| key.1);
    let function = || name.strip_prefix('F')?.parse().ok().map(KeyCode::F);
    name.parse().ok().map(KeyCode::Char).or_else(by_name).or_else(function).map(KeyEvent::from)
}

fn label(name: &str) -> String {
    match name {
        "Right" => "→".into(),
        "Left" => "←".into(),
        "Up" => "↑".into(),
        "Down" => "↓".into(),
        "BackTab" => "Shift-Tab".into(),
        _ => name.replace("C-", "Ctrl-"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_leads_to_its_own_action() {
        for (names, action) in bindings().flat_map(|binding| binding.keys) {
            for name in *names {
                assert_eq!(named(name).and_then(Action::of), Some(*action), "{name}");
            }
        }
    }

    #[test]
    fn a_script_mixes_letters_and_names() {
        let codes: Vec<_> = parse("n<right><中>><").into_iter().map(|key| key.1.code).collect();
        use KeyCode::{Char, Right};
        assert_eq!(codes, [Char('n'), Right, Char('中'), Char('>'), Char('<')]);
    }

    #[test]
    fn the_manual_lists_the_keys_of_the_table() {
        let mut table = String::new();
        for group in GROUPS {
            table += &format!("| **{}** | |\n", group.title(Lang::En));
            for binding in group.bindings {
                let quoted = |names: &[&str]| {
                    names
                        .iter()
                        .map(|name| format!("`{}`", label(name)))
                        .collect::<Vec<_>>()
                        .join(" ")
                };
                let keys: Vec<_> = binding.keys.iter().map(|(names, _)| quoted(names)).collect();
                table += &format!("| {} | {} |\n", keys.join(" / "), binding.meaning(Lang::En));
            }
        }
        let manual = std::fs::read_to_string("docs/dashboard.md").unwrap().replace("\r\n", "\n");
        assert!(manual.contains(&table), "docs/dashboard.md should hold:\n{table}");
    }
}
