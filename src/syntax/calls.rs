//! Recognises, by name, the calls that schedule or print.
//!
//! A miss costs only precision: the step then points at the whole statement.

use rustc_hash::{FxHashMap, FxHashSet};

use super::site::SiteKind;
use super::tree::{Node, Syntax};

pub struct Call<'s> {
    /// `None` if it prints, cancels or fires something, and schedules nothing itself.
    pub kind: Option<SiteKind>,
    pub api: String,
    /// Where the method's name starts.
    pub start: usize,
    pub callback: Option<Node<'s>>,
    pub delay_ms: Option<f64>,
}

#[derive(Default)]
pub struct Imports<'s> {
    /// The variables that hold a module, or one of its exports.
    callees: FxHashMap<&'s str, Callee<'s>>,
    /// Those of them that come from a module's `promises`.
    promised: FxHashSet<&'s str>,
}

#[derive(Clone, Copy)]
struct Callee<'s> {
    /// The object or module that it is taken from, or nothing.
    object: &'s str,
    name: &'s str,
}

impl<'s> Imports<'s> {
    pub fn of(syntax: &'s Syntax) -> Self {
        let mut imports = Self::default();
        for node in syntax.nodes() {
            let (module, names) = match node.kind() {
                "import_statement" => (module_named(node), node.parts().next()),
                "variable_declarator" => {
                    (node.field("value").and_then(required), node.field("name"))
                }
                _ => continue,
            };
            let (Some(module), Some(names)) = (module, names) else { continue };
            let source = node.field("source").or_else(|| node.field("value"));
            let is_promised = source.is_some_and(|it| it.text().contains("promises"));
            for local in names.descendants().filter(|&name| super::names::is_binding(name)) {
                let holder = local.parent();
                let export = match holder.kind() {
                    "import_specifier" => holder.field("name"),
                    "pair_pattern" => holder.field("key"),
                    "object_pattern" => Some(local),
                    _ => None,
                };
                let name = export.map_or("", Node::text);
                imports.callees.insert(local.text(), Callee { object: module, name });
                imports.promised.extend((is_promised || name == "promises").then(|| local.text()));
            }
        }
        imports
    }

    pub fn recognise(&self, call: Node<'s>) -> Option<Call<'s>> {
        let arguments = call.field("arguments").filter(|list| list.kind() == "arguments")?;
        let function = call.callee()?;
        let callee = self.resolve(function)?;
        let is_new = call.kind() == "new_expression";
        let kind = if is_new { observer_kind(callee.name) } else { site_kind(callee) };
        if kind.is_none() && !(has_effect(callee) || is_new && callee.name == "Promise") {
            return None;
        }
        let arguments: Vec<_> = arguments.parts().collect();
        let is_timer = matches!(kind, Some(SiteKind::Timeout | SiteKind::Interval));
        let has_callback = kind.is_some_and(|kind| self.takes_callback(kind, callee, function));
        let delays = arguments.iter().take(1 + usize::from(has_callback)).filter(|_| is_timer);
        let delay_ms = delays.copied().find_map(number);
        let method = function.field("property").filter(|_| !is_new);
        Some(Call {
            kind,
            api: api_name(callee, kind),
            start: method.unwrap_or(call).start(),
            callback: kind.filter(|_| has_callback).and_then(|kind| callback(kind, &arguments)),
            delay_ms,
        })
    }

    fn takes_callback(&self, kind: SiteKind, callee: Callee, function: Node) -> bool {
        use SiteKind::*;
        let is_promised = |node: Node| match node.kind() {
            "identifier" => self.promised.contains(node.text()),
            _ => node.is_leaf() && node.text().ends_with("promises"),
        };
        match kind {
            Combinator | Import | Message | Yield | Await => false,
            Network => callee.name != "fetch",
            Timeout if callee.name != "setTimeout" => false,
            Timeout | Interval | Immediate | Pool => !function.descendants().any(is_promised),
            _ => true,
        }
    }

    fn resolve(&self, function: Node<'s>) -> Option<Callee<'s>> {
        match function.kind() {
            "import" => Some(Callee { object: "", name: "import" }),
            "identifier" => {
                let imported =
                    self.callees.get(function.text()).filter(|callee| !callee.name.is_empty());
                Some(imported.copied().unwrap_or(Callee { object: "", name: function.text() }))
            }
            "member_expression" => Some(Callee {
                object: self.object_name(function.field("object")?),
                name: function.field("property")?.text(),
            }),
            _ => None,
        }
    }

    fn object_name(&self, object: Node<'s>) -> &'s str {
        let object = without_promises(object);
        match object.kind() {
            "identifier" => match self.callees.get(object.text()) {
                Some(Callee { object, name: "" | "promises" }) => object,
                _ if matches!(object.text(), "window" | "globalThis" | "global" | "self") => "",
                _ => object.text(),
            },
            "member_expression" => object.field("property").map_or("?", Node::text),
            _ => required(object).unwrap_or("?"),
        }
    }
}

/// The package or built-in module that an `import`, an `export` or a `require` names.
pub fn module_named<'s>(loader: Node<'s>) -> Option<&'s str> {
    loader.field("source").map(module_name).or_else(|| required(loader))
}

/// The value of a decimal number literal.
fn number(node: Node) -> Option<f64> {
    (node.kind() == "number").then(|| node.text().replace('_', "").parse().ok())?
}

fn module_name<'s>(specifier: Node<'s>) -> &'s str {
    specifier.unquoted().trim_start_matches("node:").trim_end_matches("/promises")
}

/// The module in `require('x')` or `require('x').promises`.
fn required<'s>(value: Node<'s>) -> Option<&'s str> {
    let call = without_promises(value);
    if call.kind() != "call_expression" || call.field("function")?.text() != "require" {
        return None;
    }
    call.field("arguments")?.parts().next().map(module_name)
}

fn without_promises(node: Node) -> Node {
    let is_promises = node.field("property").is_some_and(|name| name.text() == "promises");
    node.field("object").filter(|_| is_promises).unwrap_or(node)
}

fn site_kind(Callee { object, name }: Callee) -> Option<SiteKind> {
    use SiteKind::*;
    let is_synchronous = name.ends_with("Sync") || name.starts_with("create");
    Some(match (object, name) {
        ("" | "timers", "setTimeout") | ("scheduler", "wait") | ("AbortSignal", "timeout") => {
            Timeout
        }
        ("" | "timers", "setInterval") => Interval,
        ("" | "timers", "setImmediate") => Immediate,
        ("" | "process", "nextTick") => NextTick,
        ("", "queueMicrotask") => QueueMicrotask,
        (_, "then" | "catch" | "finally") => Reaction,
        ("Promise", "all" | "allSettled" | "any" | "race") => Combinator,
        ("", "import") => Import,
        ("fs" | "zlib", _) if !is_synchronous => Pool,
        ("crypto", "pbkdf2" | "scrypt" | "randomBytes" | "randomFill") => Pool,
        ("", "fetch") | ("net" | "http" | "https", _) | (_, "listen") => Network,
        (_, "addEventListener" | "addListener" | "on" | "once" | "prependListener") => Listener,
        (_, "postMessage") => Message,
        ("", "requestAnimationFrame") => AnimationFrame,
        ("", "requestIdleCallback") => IdleCallback,
        ("scheduler", "postTask") => PostTask,
        ("scheduler", "yield") => Yield,
        _ => return None,
    })
}

fn observer_kind(class: &str) -> Option<SiteKind> {
    match class {
        "MutationObserver" => Some(SiteKind::MutationObserver),
        "ResizeObserver" | "IntersectionObserver" => Some(SiteKind::FrameObserver),
        _ => None,
    }
}

/// Whether a call prints, settles, cancels or fires something.
fn has_effect(Callee { object, name }: Callee) -> bool {
    matches!(
        (object, name),
        ("console" | "process" | "stdout" | "stderr" | "Promise" | "fs" | "zlib" | "crypto", _)
            | ("", "alert" | "confirm" | "prompt" | "resolve" | "reject")
            | ("", "clearTimeout" | "clearInterval" | "clearImmediate")
            | ("", "cancelAnimationFrame" | "cancelIdleCallback")
            | (_, "emit" | "dispatchEvent" | "click" | "abort" | "observe" | "refresh")
            | (_, "write" | "end" | "send" | "close" | "destroy" | "pipe" | "pipeline")
    )
}

fn api_name(Callee { object, name }: Callee, kind: Option<SiteKind>) -> String {
    let stands_alone = matches!(object, "" | "?" | "timers")
        || matches!(kind, Some(SiteKind::Reaction | SiteKind::Listener | SiteKind::Message));
    if stands_alone { name.to_owned() } else { format!("{object}.{name}") }
}

fn callback<'s>(kind: SiteKind, arguments: &[Node<'s>]) -> Option<Node<'s>> {
    use SiteKind::*;
    let could_be_function = |node: &Node| {
        node.unwrapped().is_function() || super::names::callback_name(*node).is_some()
    };
    let candidate = match kind {
        Reaction => return arguments.iter().copied().find(could_be_function),
        Listener => arguments.get(1),
        Pool | Network => arguments.last().filter(|&&last| last.is_function() || !holds_data(last)),
        _ => arguments.first(),
    };
    candidate.copied().filter(could_be_function)
}

/// Whether a last argument is named like a path, an address or options, and so is no callback.
fn holds_data(argument: Node) -> bool {
    let name = argument.text().to_lowercase();
    let endings = "name path file dir url port host options data content text buffer encoding fd";
    endings.split(' ').any(|ending| name.ends_with(ending)) && !name.starts_with("on")
        || argument.parent().parts().count() == 1
}
