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
fn endless_recursion_is_a_range_error() {
    let source = "function f() { f() }\ntry { f() } catch (error) { console.log(error.name, error.message) }";
    assert_eq!(run(source, &[]).stdout, "RangeError Maximum call stack size exceeded\n");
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
