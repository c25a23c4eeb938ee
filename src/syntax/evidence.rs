//! What the source says about the runtime and the module system that it was written for.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::defines::NODE_ENV;
use super::tree::{Node, Syntax};
use super::{HtmlScript, Program, calls, html_scripts, names};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    pub node: Option<ApiUse>,
    pub browser: Option<ApiUse>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApiUse {
    pub name: String,
    pub line: u32,
}

const NODE_GLOBALS: &str =
    "require process setImmediate clearImmediate __filename __dirname module exports Buffer global";

/// Those of them for which a page is parsed ahead of its run. The others are common words there.
const TELLING_IN_A_PAGE: [&str; 4] = ["process", "require", "setImmediate", "__dirname"];

/// Those that need no `node:`, but for such as `constants`, which is more often a project's folder.
const NODE_MODULES: &str = "assert assert/strict async_hooks buffer child_process cluster crypto \
    dgram diagnostics_channel dns events fs http http2 https module net os path path/posix \
    path/win32 perf_hooks process querystring readline stream stream/consumers stream/web \
    string_decoder timers tls tty url util util/types v8 vm worker_threads zlib";

const BROWSER_GLOBALS: &str = "window self document location history alert confirm prompt \
    requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback scheduler \
    TaskController MutationObserver ResizeObserver IntersectionObserver XMLHttpRequest \
    localStorage sessionStorage addEventListener dispatchEvent postMessage reportError \
    getComputedStyle HTMLElement MouseEvent";

impl Evidence {
    /// Finds nothing unless a script calls on Node, since a page needs no evidence for the browser.
    pub fn of_page(page: &str) -> Self {
        let mut words = page.split(|c: char| !c.is_alphanumeric() && c != '_');
        if !words.any(|word| TELLING_IN_A_PAGE.contains(&word)) {
            return Self::default();
        }
        let scripts = html_scripts(page).into_iter().filter(HtmlScript::is_javascript);
        let scripts: Vec<_> =
            scripts.map(|script| (script.line, Program::parse(page, script.body))).collect();
        // One script may define for another what the browser lacks.
        let programs = || scripts.iter().map(|(_, program)| program);
        let is_supplied = |used: &ApiUse| {
            let global = used.name.split('.').next();
            let mut nodes = programs().flat_map(|program| program.syntax.nodes());
            nodes.any(|node| {
                let is_assigned = node.role() == "property" && node.parent().role() == "left";
                node.is_leaf()
                    && Some(node.text()) == global
                    && (is_assigned || names::is_binding(node))
            })
        };
        let mixed = scripts.iter().find_map(|(line, program)| {
            let Self { node, browser } = program.evidence();
            let node = node.filter(|used| !is_supplied(used))?;
            let element = || ApiUse { name: "<script>".to_owned(), line: *line };
            Some(Self { node: Some(node), browser: browser.or_else(|| Some(element())) })
        });
        mixed.unwrap_or_default()
    }
}

pub fn gather(syntax: &Syntax) -> Evidence {
    let node_globals: FxHashSet<_> = NODE_GLOBALS.split(' ').collect();
    let browser_globals: FxHashSet<_> = BROWSER_GLOBALS.split(' ').collect();
    let mut excused = FxHashSet::default();
    let mut guarded = FxHashSet::default();
    for node in syntax.nodes().filter(|node| node.is_leaf()) {
        if !node_globals.contains(node.text()) && !browser_globals.contains(node.text()) {
            continue;
        }
        if is_tested(node) {
            guarded.extend(branch_decided_by(node).map(|branch| branch.id));
        } else if !names::is_binding(node) {
            continue;
        }
        excused.insert(node.text());
    }

    let is_module = LazyCell::new(|| has_module_syntax(syntax));
    let mut evidence = Evidence::default();
    let mut resume = 0;
    for node in syntax.nodes() {
        if node.id >= resume && guarded.contains(&node.id) {
            resume = node.after();
        }
        let name = match node.kind() {
            _ if node.id < resume => continue,
            "import_statement" => {
                let name = node.field("source").map_or("", Node::unquoted);
                if is_node_module(name) {
                    let line = node.span().line;
                    evidence.node.get_or_insert(ApiUse { name: name.to_owned(), line });
                }
                continue;
            }
            // A bundler fills this in for a page.
            "member_expression" if node.text() == NODE_ENV && *is_module => {
                resume = node.after();
                continue;
            }
            "identifier" if !excused.contains(node.text()) => node.text(),
            _ => continue,
        };
        if node_globals.contains(name) {
            evidence.node.get_or_insert_with(|| api_use(node));
        } else if browser_globals.contains(name) {
            evidence.browser.get_or_insert_with(|| api_use(node));
        }
    }
    evidence
}

pub fn has_module_syntax(syntax: &Syntax) -> bool {
    syntax.nodes().any(|node| match node.kind() {
        "import_statement" | "export_statement" => true,
        "meta_property" => node.has_token("import"),
        "await_expression" => node.owner().is_root(),
        "using_declaration" => node.has_token("await") && node.owner().is_root(),
        _ => (node.is_for_await() || node.is_for_await_using()) && node.owner().is_root(),
    })
}

/// Whether an `import` or a call of `require` names one of [`NODE_MODULES`]. `node:test` is not
/// among them, and can make a getter of any function.
pub fn loads_node_module(loader: Node) -> bool {
    calls::module_named(loader).is_some_and(is_node_module)
}

pub fn is_node_module(specifier: &str) -> bool {
    let name = specifier.trim_end_matches("/promises");
    name.starts_with("node:") || NODE_MODULES.split(' ').any(|it| it == name)
}

/// A global with the member that is taken from it: `process.nextTick`.
fn api_use(global: Node) -> ApiUse {
    let used = if global.parent().kind() == "member_expression" { global.parent() } else { global };
    let name = names::path(used).unwrap_or_default().join(".");
    ApiUse { name, line: global.span().line }
}

/// Whether the program asks if this name exists: `typeof x`, `'x' in window`, `if (globalThis.x)`.
fn is_tested(name: Node) -> bool {
    let parent = name.parent();
    match name.kind() {
        "identifier" => parent.has_token("typeof"),
        "string_fragment" => parent.role() == "left" && parent.parent().has_token("in"),
        "property_identifier" => {
            let is_global = parent.field("object").is_some_and(|it| it.text() == "globalThis");
            is_global && !matches!(parent.role(), "function" | "object")
        }
        _ => false,
    }
}

/// The `if`, `?:` or `&&` that a test decides.
fn branch_decided_by(test: Node) -> Option<Node> {
    let within_statement = test.ancestors().take_while(|node| !node.is_statement());
    within_statement
        .filter(|node| {
            let parent = node.parent();
            node.role() == "condition" || node.role() == "left" && parent.has_token("&&")
        })
        .last()
        .map(Node::parent)
}

impl Program {
    /// The names that the scripts of one file use, and none declares at its top level. Those that
    /// they test for, and the globals of either runtime, are left out.
    pub fn undeclared_names(programs: &[Self]) -> BTreeSet<String> {
        let nodes = || programs.iter().flat_map(|program| program.syntax.nodes());
        let is_excused = |&node: &Node| {
            node.is_leaf() && (is_tested(node) || names::is_binding(node) && node.owner().is_root())
        };
        let mut excused: FxHashSet<_> = nodes().filter(is_excused).map(Node::text).collect();
        excused.extend(NODE_GLOBALS.split(' ').chain(BROWSER_GLOBALS.split(' ')));
        let uses = nodes()
            .filter(|node| matches!(node.kind(), "identifier" | "shorthand_property_identifier"));
        uses.map(Node::text).filter(|name| !excused.contains(name)).map(str::to_owned).collect()
    }

    /// The names that it imports: between braces, or as members of an `import * as`.
    pub fn imported_names(&self) -> Vec<String> {
        let of_kind = |kind| self.syntax.nodes().filter(move |node| node.kind() == kind);
        let namespaces: FxHashSet<_> =
            of_kind("namespace_import").flat_map(Node::parts).map(Node::text).collect();
        let is_namespace = |object: Node| namespaces.contains(object.text());
        let members =
            of_kind("member_expression").filter(|it| it.field("object").is_some_and(is_namespace));
        let listed = of_kind("import_specifier").filter_map(|specifier| specifier.field("name"));
        let names = listed.chain(members.filter_map(|member| member.field("property")));
        let plain =
            names.filter(|name| matches!(name.kind(), "identifier" | "property_identifier"));
        plain.map(|name| name.text().to_owned()).collect()
    }
}
