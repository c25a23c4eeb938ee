use super::*;
use crate::syntax::Program;

fn parse(code: &str) -> Program {
    Program::parse(code, 0..code.len())
}

#[test]
fn a_chain_of_any_length_is_probed_without_recursion() {
    let code = format!("p{}", ".then(f)".repeat(20_000));
    let program = parse(&code);
    assert_eq!(program.sites.len(), 20_000);
    let probed = insert(&program, &code, &Plan::default());
    assert_eq!(probed.text.matches(AT).count(), 20_000);
}

#[test]
fn only_code_that_cannot_be_heard_gets_a_fast_copy() {
    let has_copy = |code: &str| insert(&parse(code), code, &Plan::default()).text.contains(HOT);
    assert!(has_copy("function f(n) { return n < 2 ? Math.abs(n) : f(n - 1) }"));
    assert!(!has_copy("function f() { g() } function g() { console.log(1) }"));
    assert!(has_copy("function f(callback) { callback() } f(() => 1)"));
    assert!(!has_copy("function f(callback) { callback() } f(console.log)"));
    assert!(has_copy("require('fs'); const all = []; function f() { all.push(1) }"));
    assert!(!has_copy("require('fs'); function f(all) { all.push(1) }"));
    assert!(!has_copy("function f(o) { return o.size } class A { get size() { alert(1) } }"));
    assert!(!has_copy("function f() { return Date.now() }"));
}
