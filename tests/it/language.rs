//! The language where no recorded case can show it: code that does not compile, or is huge.

use loopscope::engine::check_syntax;
use loopscope::instrument::Goal;

use crate::support::run_source;

/// Each with the message that Node 24 gives.
const SYNTAX_ERRORS: &[(&str, &str)] = &[
    ("let a; let a", "Identifier 'a' has already been declared"),
    ("const a", "Missing initializer in const declaration"),
    ("a b", "Unexpected identifier 'b'"),
    ("a 1", "Unexpected number"),
    ("a \"s\"", "Unexpected string"),
    ("f(1 2)", "missing ) after argument list"),
    ("f(1;", "missing ) after argument list"),
    (")", "Unexpected token ')'"),
    ("a = ;", "Unexpected token ';'"),
    ("a +* b", "Unexpected token '*'"),
    ("\"open", "Invalid or unexpected token"),
    ("`open", "Unexpected end of input"),
    ("/* open", "Invalid or unexpected token"),
    ("/open", "Invalid regular expression: missing /"),
    ("1 = 2", "Invalid left-hand side in assignment"),
    ("1++", "Invalid left-hand side expression in postfix operation"),
    ("break", "Illegal break statement"),
    ("continue", "Illegal continue statement: no surrounding iteration statement"),
    ("x: { continue y }", "Undefined label 'y'"),
    (
        "function f() { await g() }",
        "await is only valid in async functions and the top level bodies of modules",
    ),
    ("try {}", "Missing catch or finally after try"),
    ("if (a) else b", "Unexpected token 'else'"),
    ("if a", "Unexpected identifier 'a'"),
    ("let 1", "Unexpected number"),
    ("var class", "Unexpected token 'class'"),
    ("function () {}", "Function statements require a function name"),
    ("class {}", "Unexpected token '{'"),
    ("class A { constructor() {} constructor() {} }", "A class may only have one constructor"),
    ("super()", "'super' keyword unexpected here"),
    ("({ a: 1 b: 2 })", "Unexpected identifier 'b'"),
    ("[1 2]", "Unexpected number"),
    ("import x from \"x\"", "Cannot use import statement outside a module"),
    ("export {}", "Unexpected token 'export'"),
    ("import.meta", "Cannot use 'import.meta' outside a module"),
    ("a ?? b || c", "Unexpected token '||'"),
    (
        "-1 ** 2",
        "Unary operator used immediately before exponentiation expression. Parenthesis must be used to disambiguate operator precedence",
    ),
    ("1a", "Invalid or unexpected token"),
    ("a @ b", "Invalid or unexpected token"),
    ("a。b", "Invalid or unexpected token"),
    ("\"use strict\"; with (a) {}", "Strict mode code may not include a with statement"),
    ("\"use strict\"; 010", "Octal literals are not allowed in strict mode."),
    ("\"use strict\"; delete a", "Delete of an unqualified identifier in strict mode."),
    ("function f(a, a) { \"use strict\" }", "Duplicate parameter name not allowed in this context"),
    ("if (a) let b; const [c]", "Lexical declaration cannot appear in a single-statement context"),
    ("throw\n1", "Illegal newline after throw"),
    ("function f() { for await (const a of b); }", "Unexpected reserved word"),
    ("const { a }", "Missing initializer in destructuring declaration"),
    ("let a; var a", "Identifier 'a' has already been declared"),
    ("function f(a) { let a }", "Identifier 'a' has already been declared"),
    ("f() }", "Unexpected token '}'"),
    ("let f; function f() {}", "Identifier 'f' has already been declared"),
    ("class A {} class A {}", "Identifier 'A' has already been declared"),
    ("{", "Unexpected end of input"),
    ("`${a b}`", "Missing } in template expression"),
    ("else {}", "Unexpected token 'else'"),
    ("a => {} ()", "Unexpected token '('"),
];

#[test]
fn syntax_errors_are_worded_as_in_v8() {
    let ours = |source| check_syntax(source, Goal::CommonJs).err().map(|error| error.message);
    let wrong: Vec<_> = SYNTAX_ERRORS
        .iter()
        .map(|&(source, message)| (source, message, ours(source)))
        .filter(|(_, message, ours)| ours.as_deref() != Some(message))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_probe_does_not_hide_a_syntax_error() {
    for source in
        ["setTimeout(() => {\n  ...\n  console.log(1)\n})", "if (1) const a = 1", "f(() => {} ())"]
    {
        let finished = run_source(source, &["run", "-"]);
        assert_eq!((finished.exit, finished.stdout.as_str()), (1, ""), "{source}");
        assert!(finished.stderr.contains("SyntaxError"), "{finished:?}");
    }
}

#[test]
fn nesting_past_the_limit_is_refused_with_its_line() {
    let nested = |depth| format!("\nconsole.log({}1{})", "[".repeat(depth), "][0]".repeat(depth));
    assert_eq!(run_source(&nested(2900), &["run", "-"]).stdout, "1\n");
    let refused = run_source(&nested(20_000), &["run", "-"]);
    assert!(refused.exit == 2 && refused.stderr.contains("too deeply on line 2"), "{refused:?}");
}

#[test]
fn every_kind_of_function_overflows_with_a_range_error() {
    let source = "
        const report = (error) => console.log(error.name, error.stack.split('\\n')[0]);
        function loud() { if (!loud) console.log(); loud(); }
        function* nested() { yield* nested(); }
        async function eager() { await eager(); }
        for (const overflow of [loud, () => nested().next()]) try { overflow(); } catch (error) { report(error); }
        eager().catch(report);";
    let expected = "RangeError RangeError: Maximum call stack size exceeded\n".repeat(3);
    assert_eq!(run_source(source, &["run", "-"]).stdout, expected);
}

#[test]
fn the_ir_command_lists_sites_with_the_queues_of_the_runtime() {
    let source = "setTimeout(function later() {}, 20);\nfetch('/a')\n  .then(show);";
    let table = run_source(source, &["ir", "-"]).stdout;
    insta::assert_snapshot!(table);
    let json = run_source(source, &["ir", "-", "--json", "--runtime", "browser"]).stdout;
    let rows: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&rows[0]["queue"], &rows[0]["delay_ms"]), (&"task".into(), &20.0.into()));
    assert_eq!(run_source("setTimeout(", &["ir", "-"]).exit, 1);
}
