use super::*;
use crate::trace::{PlaceKind, TestStyle};

fn parse(code: &str) -> Program {
    Program::parse(code, 0..code.len())
}

/// The text of each point of one kind.
fn points(code: &str, kind: PlaceKind) -> Vec<&str> {
    let points = parse(code).points.into_iter().filter(|point| point.kind == kind);
    points.map(|point| &code[point.span.range()]).collect()
}

fn evidence(code: &str) -> [Option<String>; 2] {
    let Evidence { node, browser } = parse(code).evidence();
    [node, browser].map(|used| used.map(|used| format!("{}:{}", used.name, used.line)))
}

#[test]
fn each_link_of_a_chain_is_a_site_on_its_own_line() {
    let sites =
        parse("function go() {\n  start()\n    .then(show)\n    .catch(log.error);\n}").sites;
    let seen: Vec<_> = sites
        .iter()
        .map(|it| (it.span.line, it.api.as_str(), it.callback_name.as_deref()))
        .collect();
    assert_eq!(seen, [(3, "then", Some("show")), (4, "catch", Some("log.error"))]);
    assert_eq!(sites[0].function_name.as_deref(), Some("go"));
}

#[test]
fn a_call_is_known_under_the_name_that_it_was_imported_by() {
    let code = "const { readFile: read } = require('node:fs');
        import { setTimeout as sleep } from 'timers/promises';
        read('a', done); sleep(1_500); file.read('a', done);";
    let seen: Vec<_> = parse(code).sites.into_iter().map(|it| (it.kind, it.delay_ms)).collect();
    assert_eq!(seen, [(SiteKind::Pool, None), (SiteKind::Timeout, Some(1500.0))]);
}

#[test]
fn a_call_that_gives_a_promise_has_no_callback() {
    let code = "import { setTimeout as sleep } from 'timers/promises';
        import fs, { promises as disk } from 'fs';
        sleep(ms, 7); AbortSignal.timeout(ms); disk.writeFile(a, b); fs.promises.writeFile(a, b);
        require('fs/promises').writeFile(a, b); fs.writeFile(a, b, done);";
    let sites = parse(code).sites;
    let callbacks: Vec<_> = sites.iter().map(|it| it.callback_name.as_deref()).collect();
    assert_eq!(callbacks, [None, None, None, None, None, Some("done")]);
    assert_eq!(sites[0].delay_ms, None);
}

#[test]
fn only_a_use_of_vi_calls_for_vitest() {
    let style = |body| parse(&format!("test('a', () => {body})")).test_style().unwrap().0;
    assert_eq!(style("vi.fn()"), TestStyle::Vitest);
    assert_eq!(style("translate('vi', { vi: texts.vi })"), TestStyle::Jest);
}

#[test]
fn a_callback_captures_what_it_reads_and_never_assigns() {
    let program = parse("var a, b, c; for (;;) later(() => { [b] = [{ a }]; c++ })");
    assert_eq!(program.captures()[0].names, ["a"]);
}

#[test]
fn await_is_found_where_the_grammar_reads_a_variable() {
    let code = "async () => { await (await f()).json(); await [1].map(g); await\nx }";
    let expected = ["await (await f()).json()", "await f()", "await [1].map(g)", "await\nx"];
    assert_eq!(points(code, PlaceKind::Await), expected);
    assert!(points("function f(await) { await (1); await + 1 }", PlaceKind::Await).is_empty());
}

#[test]
fn a_statement_ends_where_javascript_ends_it() {
    let code = "let a\n(b)\nconst c = () => {}\n[d]\nif (e) f()";
    let expected = ["let a", "(b)", "const c = () => {}", "[d]", "if (e)", "f()"];
    assert_eq!(points(code, PlaceKind::Statement), expected);
    assert_eq!(points("function f() { return\n(1) }", PlaceKind::Return), ["return"]);
}

#[test]
fn functions_are_named_as_a_debugger_names_them() {
    let code =
        "const a = () => {}; o.b = function () {}; class C { constructor() {} d() {} } f(() => {})";
    let functions = parse(code).points.into_iter().filter(|it| it.kind == PlaceKind::Function);
    let names: Vec<_> = functions.map(|it| it.name.unwrap_or_default()).collect();
    assert_eq!(names, ["a", "b", "new C", "C.d", ""]);
}

#[test]
fn evidence_leaves_out_names_that_are_guarded_or_declared() {
    let found =
        |node: Option<&str>, browser: Option<&str>| [node, browser].map(|it| it.map(String::from));
    assert_eq!(
        evidence("alert(1)\nprocess.nextTick(f)"),
        found(Some("process.nextTick:2"), Some("alert:1"))
    );
    assert_eq!(evidence("import fs from 'node:fs'"), found(Some("node:fs:1"), None));
    assert_eq!(evidence("import 'node:sqlite'"), found(Some("node:sqlite:1"), None));
    assert_eq!(evidence("import 'util/dates'; import 'test'"), found(None, None));
    assert_eq!(
        evidence("function process(document) { document.title; process() }"),
        found(None, None)
    );
    assert_eq!(
        evidence("if (typeof window === 'object') alert(1); else setImmediate(f)"),
        found(None, None)
    );
}

#[test]
fn only_a_top_level_await_is_module_syntax() {
    assert!(parse("await f()").has_module_syntax);
    assert!(parse("function f() { return import.meta.url }").has_module_syntax);
    assert!(!parse("async function f() { await import('x') }").has_module_syntax);
}

#[test]
fn scripts_in_a_page_keep_the_lines_of_the_page() {
    let page = "<p>é</p>\n<script type=\"text/template\">f.then(g)</script>\n<SCRIPT defer>\nsetTimeout(f)</SCRIPT>";
    let scripts = html_scripts(page);
    assert_eq!(scripts.iter().map(HtmlScript::is_javascript).collect::<Vec<_>>(), [false, true]);
    assert_eq!(scripts[1].attribute("defer"), Some(""));
    assert_eq!(sites(page, Language::Html).iter().map(|it| it.span.line).collect::<Vec<_>>(), [4]);
}

#[test]
fn colours_are_in_order_and_cover_a_masked_await() {
    let code = "async () => await (f('s')) // done";
    let (coloured, _) = highlight(code, Language::JavaScript);
    let with =
        |token| coloured.iter().filter(move |it| it.1 == token).map(|it| &code[it.0.clone()]);
    assert_eq!(with(Token::Keyword).collect::<Vec<_>>(), ["async", "await"]);
    assert_eq!(with(Token::String).collect::<String>(), "'s'");
    assert_eq!(with(Token::Comment).collect::<String>(), "// done");
    assert!(coloured.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
}

#[test]
fn an_arrow_function_in_typescript_starts_at_its_parameters() {
    let code = "p.then((n: number) => n);\nsetTimeout(() => {}, 1);\non('a', x => x);";
    let points = programs(code, Language::TypeScript).remove(0).points;
    let functions = points.iter().filter(|point| point.kind == PlaceKind::Function);
    let functions: Vec<_> = functions.map(|point| &code[point.span.range()]).collect();
    assert_eq!(functions, ["(n: number) => n", "() => {}", "x => x"]);
}
