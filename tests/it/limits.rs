//! Programs that never end, or would take all there is.

use crate::support::{Finished, run_source};

fn run(source: &str, flags: &[&str]) -> Finished {
    run_source(source, &[&["run", "-"], flags].concat())
}

fn assert_stopped(source: &str, flag: &str, value: &str) -> Finished {
    let stopped =
        run(&format!("console.log('before');\n{source}\nconsole.log('after');"), &[flag, value]);
    assert_eq!(stopped.exit, 124, "{source}: {stopped:?}");
    assert!(stopped.stdout.starts_with("before\n"), "{source}: {stopped:?}");
    assert!(stopped.stderr.contains(flag), "{source}: {stopped:?}");
    stopped
}

#[test]
fn nothing_swallows_the_time_limit() {
    for source in [
        "while (true) {}",
        "for (;;) try { for (;;); } catch { console.log('caught') } finally { console.log('caught') }",
        "for (;;) new Promise(() => { for (;;); })",
        "/(a+)+$/.test('a'.repeat(60) + 'b')",
        "const big = Array(2e5).fill('x'); for (;;) JSON.stringify(big)",
        "new Array(4e9).reverse()",
    ] {
        assert_eq!(assert_stopped(source, "--max-seconds", "0.3").stdout, "before\n", "{source}");
    }
}

#[test]
fn nothing_swallows_the_memory_limit() {
    for source in [
        "const all = []; for (;;) try { all.push({ at: all.length }) } catch { console.log('caught') }",
        "const line = 'x'.repeat(1e5); for (;;) console.error(line)",
        "const chunk = 'x'.repeat(1e6); for (let i = 0; ; i++) require('fs').writeFileSync('f' + i, chunk)",
    ] {
        assert_eq!(assert_stopped(source, "--max-memory", "20").stdout, "before\n", "{source}");
    }
}

#[test]
fn endless_recursion_through_a_queue_names_its_line_and_what_it_starves() {
    for again in
        ["process.nextTick(again)", "Promise.resolve().then(again)", "queueMicrotask(again)"]
    {
        let source = format!(
            "setTimeout(function starved() {{}});\nfunction again() {{ {again} }}\nagain();"
        );
        let stopped = assert_stopped(&source, "--max-steps", "5000");
        assert!(
            stopped.stderr.contains("line 3") && stopped.stderr.contains("starved"),
            "{stopped:?}"
        );
    }
}

#[test]
fn an_endless_interval_prints_no_more_than_a_person_can_use() {
    let stopped =
        assert_stopped("setInterval(() => console.log('beat'), 1000)", "--max-steps", "50000");
    assert!((100..300).contains(&stopped.stdout.lines().count()));
    assert!(stopped.stderr.contains("left out"));
}

#[test]
fn an_endless_program_that_takes_few_steps_is_stopped_all_the_same() {
    let source = "const rows = Array(5000).fill(1), sleep = () => new Promise(setImmediate);
        (async () => { for (;;) await sleep(), rows.join() })();";
    let stopped = run(source, &["--max-seconds", "1"]);
    assert_eq!(stopped.exit, 124);
    for part in ["--max-seconds", "line 2", "keeps the loop alive"] {
        assert!(stopped.stderr.contains(part), "{stopped:?}");
    }
}

#[test]
fn the_time_limit_holds_while_the_source_is_compiled() {
    let source = format!("eval; {}", (0..15_000).map(|n| format!("let v{n};")).collect::<String>());
    let stopped = run(&source, &["--max-seconds", "0"]);
    assert_eq!(stopped.exit, 124, "{stopped:?}");
}

#[test]
fn declarations_among_thousands_keep_their_meaning() {
    let crowd: String = (0..1100).map(|n| format!("const v{n} = {n};\n")).collect();
    let source = format!(
        "const attempt = (f) => {{ try {{ return f() }} catch (error) {{ return error.name }} }};
        {crowd}
        console.log(attempt(() => early), attempt(hoisted));
        const early = 1;
        const late = 2;
        const own = attempt(() => own);
        const unread = console.log(v1050 + 1, own);
        const named = () => {{}};
        const a = 1;
        const b = 1;
        const c = 1;
        const d = 1;
        function hoisted() {{ return late }}
        console.log(named.name, ...[() => a++, () => b = 2, () => [c] = [2], () => ({{ d }} = {{}})].map(attempt));"
    );
    assert_eq!(
        run(&source, &[]).stdout,
        "ReferenceError ReferenceError\n1051 ReferenceError\nnamed TypeError TypeError TypeError TypeError\n"
    );
    for twice in ["const v1099 = 0;", "{ var v1099; }", "const require = 0;"] {
        assert!(run(&format!("{crowd}{twice}"), &[]).stderr.contains("SyntaxError"), "{twice}");
    }
}

#[test]
fn a_function_with_more_scopes_than_the_engine_can_number_is_refused() {
    let refused = run(&"try{x}catch{x}\n".repeat(17_000), &[]);
    assert_eq!((refused.exit, refused.stdout.as_str()), (2, ""));
    assert!(refused.stderr.contains("too many blocks and branches by line"), "{refused:?}");
}

#[test]
fn a_page_is_refused_for_its_depth_but_not_for_its_length() {
    let page = |part: &str| run(&format!("<!doctype html>\n{}", part.repeat(3001)), &[]);
    assert!(page("<div>").stderr.contains("nests too deeply on line 2"));
    assert_eq!(page("<p>a<br><li>b").exit, 0);
}

#[test]
fn a_huge_typed_array_prints_in_little_memory() {
    let printed = run("console.log(new Uint8Array(1e7))", &["--max-memory", "30"]).stdout;
    assert!(printed.starts_with("Uint8Array(10000000) [\n  0, 0,"), "{printed}");
    assert!(printed.ends_with("  ... 9999900 more items\n]\n"), "{printed}");
}

#[test]
fn endless_recursion_is_a_range_error() {
    let source = "function f() { f() }\ntry { f() } catch (error) { console.log(error.name, error.message) }";
    assert_eq!(run(source, &[]).stdout, "RangeError Maximum call stack size exceeded\n");
}

#[test]
fn a_counting_loop_jumps_to_the_values_that_it_would_end_with() {
    for (source, ends_with) in [
        ("for (; i !== 2e9; i++) {}", "2000000000 0"),
        ("for (; 2e9 >= i; i = i + 1) n -= 3;", "2000000001 -6000000003"),
        ("while (i < Math.pow(2, 31)) { i += 7; n++ }", "2147483653 306783379"),
        ("i = 4e9 + 1; do { n++; i -= 2 } while (i > 0)", "-1 2000000001"),
        ("i = 2e9; while (i--) n++;", "-1 2000000000"),
        ("for (; n < 2e3; n++) for (i = 0; i < 9e4; i++);", "90000 2000"),
    ] {
        let program = format!("let i = 0, n = 0;\n{source}\nconsole.log(i, n)");
        assert_eq!(run(&program, &[]).stdout, format!("{ends_with}\n"), "{source}");
    }
}

#[test]
fn long_waits_take_virtual_time_only() {
    let elapsed = |source: &str| {
        let source = format!(
            "const start = Date.now(), done = () => console.log(Date.now() - start);\n{source}"
        );
        run(&source, &["--max-seconds", "10"]).stdout
    };
    assert_eq!(elapsed("while (Date.now() - start < 10000); done()"), "10000\n");
    assert_eq!(elapsed("for (let i = 0; i < 2e9; i++) {} done()"), "2000\n");
    assert_eq!(elapsed("setTimeout(done, 24 * 60 * 60 * 1000)"), "86400000\n");
}
