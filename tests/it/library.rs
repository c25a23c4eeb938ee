//! What the recorded cases cannot show of the library: notes, refusals, names and virtual time.

use loopscope::trace::{EndReason, NoteKind, Runtime, Stream};

use crate::support::trace_of;

#[test]
fn a_member_that_is_missing_is_named_and_cannot_be_caught() {
    for (call, api) in [
        ("require('fs').watchFile('.')", "fs.watchFile"),
        ("require('async_hooks').createHook({})", "async_hooks.createHook"),
        ("new Intl.Segmenter()", "Intl.Segmenter"),
        ("new URLPattern()", "URLPattern"),
        ("(1).toLocaleString('de-DE')", "toLocaleString in the locale de-DE"),
    ] {
        let trace = trace_of(&format!("try {{ {call} }} catch {{}}"), Runtime::Node);
        assert_eq!(trace.ending.reason, EndReason::Unsupported { api: api.to_owned() });
    }
}

#[test]
fn an_event_that_came_before_its_listener_is_noted_where_it_was_emitted() {
    let emitter = "const e = new (require('events'))();\ne.emit('go');\ne.on('go', () => {});";
    let target = "const t = new EventTarget();\nt.dispatchEvent(new Event('go'));\nt.addEventListener('go', () => {});";
    for source in [emitter, target] {
        let trace = trace_of(source, Runtime::Node);
        let [note] = &trace.notes[..] else { panic!("{:?}", trace.notes) };
        assert_eq!(note.kind, NoteKind::NoListener { event: "go".to_owned() });
        assert_eq!(trace[note.at.unwrap()].span.line, 2);
    }
}

#[test]
fn an_event_between_two_listeners_and_a_stream_s_own_events_get_no_note() {
    let source = "
        const e = new (require('events'))();
        e.once('go', () => {}).emit('go');
        e.emit('go');
        e.on('go', () => {});
        const stream = require('stream').Readable.from([]).resume();
        setImmediate(() => stream.on('close', () => {}));";
    assert_eq!(trace_of(source, Runtime::Node).notes, []);
}

#[test]
fn console_time_reads_the_virtual_clock() {
    let source = "console.time('wait'); setTimeout(() => console.timeEnd('wait'), 90_000);";
    let printed = trace_of(source, Runtime::Node).printed(Stream::Stdout);
    assert!(printed.starts_with("wait: 1:30.00"), "{printed}");
}

#[test]
fn a_page_prints_primitives_as_strings_and_objects_as_node_does() {
    let trace = trace_of("console.log(-0, 1n, { a: [1] })", Runtime::Browser);
    assert_eq!(trace.printed(Stream::Stdout), "0 1 { a: [ 1 ] }\n");
}
