//! What the browser's model shows besides its output, which the recorded cases cover.

use loopscope::control::Control;
use loopscope::model;
use loopscope::options::events::{Events, Kind, OutsideEvent};
use loopscope::options::{Model, Options};
use loopscope::snippet::Snippet;
use loopscope::trace::{
    EndReason, Event, Fact, Page, RenderSkip, Runtime, StepId, Stream, Timing, Trace,
};

use crate::support::{Finished, run_in, run_source, story, trace_of};

const SLOW_LABEL: &str = "<p id=label>Ready</p><script>
setTimeout(() => {
  label.textContent = 'Loading';
  console.log('working');
  const end = Date.now() + 200;
  while (Date.now() < end);
  label.textContent = 'Done';
}, 50);
</script>";

struct Visit {
    snippet: Snippet,
    options: Options,
    trace: Trace,
}

impl Visit {
    fn to(html: &str, clicks: &[&str]) -> Self {
        let clicks = clicks.iter().map(|click| OutsideEvent::parse(Kind::Click, click).unwrap());
        let events = Events(clicks.collect());
        let options = Options { model: Model { events, ..Model::default() }, ..Options::default() };
        let snippet = Snippet::from_text("page.html", html);
        Self { trace: model::simulate(&snippet, &options).unwrap(), snippet, options }
    }

    fn page_at(&self, step: StepId) -> Page {
        let control = Control::default();
        model::inspect(&self.snippet, &self.options, &self.trace, step, &control).page.unwrap()
    }
}

fn run(source: &str, arguments: &[&str]) -> Finished {
    run_source(source, &[&["run", "-", "--runtime", "browser"], arguments].concat())
}

fn skips(trace: &Trace) -> Vec<RenderSkip> {
    let reason = |fact: &Fact| match fact {
        Fact::RenderSkipped(reason) => Some(*reason),
        _ => None,
    };
    trace.facts.iter().filter_map(reason).collect()
}

#[test]
fn one_run_gives_the_page_of_every_step() {
    const OBSERVED: &str = "<ul></ul><script>
        const list = document.querySelector('ul');
        new MutationObserver(() => console.log('changed')).observe(list, { childList: true });
        const add = () => list.append(document.createElement('li'), 'item');
        add(); requestAnimationFrame(add); setTimeout(() => list.replaceChildren(), 30);
        </script>";
    for html in [SLOW_LABEL, OBSERVED] {
        let visit = Visit::to(html, &[]);
        let Visit { snippet, options, trace } = &visit;
        let steps = (StepId::FIRST, trace.last_step());
        let pages = model::pages(snippet, options, trace, steps, &Control::default());
        for step in visit.trace.step_ids() {
            assert_eq!(*pages[step.index()], visit.page_at(step), "{step:?} of {html}");
        }
    }
}

#[test]
fn the_painted_text_lags_behind_the_dom() {
    let visit = Visit::to(SLOW_LABEL, &[]);
    assert_eq!(visit.page_at(StepId::new(0)).painted, None);

    let working = visit.page_at(visit.trace.output[0].step);
    assert_eq!(working.dom, ["<body>", "  <p id=\"label\">Loading</p>", "</body>"]);
    assert_eq!(working.painted.unwrap(), ["Ready"]);

    assert_eq!(visit.page_at(visit.trace.last_step()).painted.unwrap(), ["Done"]);
}

#[test]
fn a_long_task_costs_frames() {
    let trace = Visit::to(SLOW_LABEL, &[]).trace;
    let paints = trace.facts.iter().filter(|fact| matches!(fact, Fact::Paint { .. }));
    assert!(paints.eq(&[Fact::Paint { frames_lost: 0 }, Fact::Paint { frames_lost: 11 }]));
}

#[test]
fn a_chance_to_render_is_passed_up_with_its_reason() {
    let trace = trace_of("setTimeout(() => document.body.append('x'))", Runtime::Browser);
    assert_eq!(skips(&trace), [RenderSkip::NothingToDraw, RenderSkip::NoFrameDue]);
}

#[test]
fn a_long_run_does_not_show_every_such_chance() {
    let trace = trace_of("for (let i = 0; i < 5000; i++) setTimeout(() => {})", Runtime::Browser);
    let started = trace.steps.iter().filter(|step| matches!(step.event, Event::Dequeue(_)));
    assert_eq!(started.count(), 5001);
    assert!(skips(&trace).len() < 500);
}

#[test]
fn the_seventh_nested_timer_is_clamped() {
    let source = "let n = 0; (function nest() { if (++n <= 8) setTimeout(nest, 0) })()";
    let delay = |timing: &Timing| match *timing {
        Timing::Timer { delay_ms, nesting, .. } => (nesting, delay_ms),
        _ => unreachable!("there are only timers"),
    };
    let delays: Vec<_> = trace_of(source, Runtime::Browser).timings.iter().map(delay).collect();
    assert_eq!(delays[5..], [(6, 0), (7, 4), (8, 4)]);
}

#[test]
fn every_listed_target_can_be_clicked() {
    let html = "<ul id=menu><li>one</li><li><b>two</b></li></ul><p>deaf</p>
        <button onclick='console.log(this.textContent)'>three</button><button>mute</button>
        <script>menu.onclick = (event) => console.log(event.target.id || event.target.textContent)</script>";
    let visit = Visit::to(html, &[]);
    assert_eq!(visit.trace.ending.reason, EndReason::WaitingForClick);

    let targets = visit.page_at(visit.trace.last_step()).targets;
    let heard = targets.iter().map(|target| {
        let trace = Visit::to(html, &[&format!("{}@20", target.selector)]).trace;
        assert_eq!(trace.ending.reason, EndReason::Drained);
        trace.printed(Stream::Stdout)
    });
    assert_eq!(heard.collect::<String>(), "menu\none\ntwo\nthree\n");
}

#[test]
fn an_inline_handler_is_stepped_through_on_its_own_line() {
    let html = "<p id=a onclick='console.log(id)'>a</p>\n<p id=b onclick='console.log(id)'>b</p>";
    let trace = Visit::to(html, &["#b@10", "#a@20"]).trace;
    let line = |step: StepId| trace[trace[step].at.unwrap()].span.line;
    let printed = trace.output.iter().map(|write| (&trace[write.text], line(write.step)));
    assert_eq!(printed.collect::<Vec<_>>(), [("b\n", 2), ("a\n", 1)]);
}

#[test]
fn a_page_whose_listener_is_gone_waits_for_nothing() {
    let html = "<p id=p></p><script>p.addEventListener('click', () => {}, { once: true }); p.click()</script>";
    assert_eq!(Visit::to(html, &[]).trace.ending.reason, EndReason::Drained);
}

#[test]
fn a_click_on_nothing_is_an_error() {
    let finished = run("console.log(1)", &["--click", "#save@100"]);
    assert_eq!(finished.exit, 2);
    assert!(finished.stderr.contains("nothing on the page matches '#save' at 100 ms"));
}

#[test]
fn work_can_see_that_a_click_is_waiting() {
    let source = "onclick = () => console.log('click');
        while (!navigator.scheduling.isInputPending());
        console.log(Math.floor(performance.now()));";
    assert_eq!(run(source, &["--click", "body@30"]).stdout, "30\nclick\n");
}

#[test]
fn an_uncaught_error_goes_to_stderr_and_the_page_goes_on() {
    let finished = run("setTimeout(() => console.log('on')); Promise.reject(7); null.x", &[]);
    assert_eq!((finished.stdout.as_str(), finished.exit), ("on\n", 0));
    assert!(finished.stderr.starts_with("Uncaught TypeError"), "{finished:?}");
    assert!(finished.stderr.ends_with("Uncaught (in promise) 7\n"), "{finished:?}");
}

#[test]
fn what_the_model_lacks_is_named() {
    for (code, name) in [
        ("new Worker('w.js')", "Worker"),
        ("indexedDB.open('db')", "indexedDB.open"),
        ("document.body.attachShadow({})", "Element.attachShadow"),
        ("new Image().naturalWidth", "HTMLImageElement.naturalWidth"),
        ("document.createElement('video').currentTime = 1", "HTMLMediaElement.currentTime"),
        ("location.href = 'next.html'", "navigation to http://localhost/next.html"),
        ("with (document.body.style) grid = 'auto / 1fr', gridTemplateRows", "grid-template-rows"),
    ] {
        let finished = run(&format!("try {{ {code} }} catch {{}}"), &[]);
        assert!(finished.exit == 2 && finished.stderr.contains(name), "{finished:?}");
    }
}

#[test]
fn the_user_agrees_to_dialogs() {
    let finished = run("alert(confirm('Sure?') + ' ' + prompt('Name?', 'Ada'))", &[]);
    assert_eq!(finished.stdout, "confirm: Sure?\nprompt: Name?\nalert: true Ada\n");
}

#[test]
fn requests_reach_only_the_snippets_folder() {
    let root = tempfile::tempdir().unwrap();
    let site = root.path().join("site");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(root.path().join("secret.txt"), "secret").unwrap();
    std::fs::write(site.join("a b+c.txt"), "public").unwrap();
    let source = "(async () => {
        for (const name of ['a b+c.txt', '../secret.txt', '..%2Fsecret.txt'])
          console.log(await (await fetch(name)).text(), Math.floor(performance.now() / 10));
      })()";
    std::fs::write(site.join("main.js"), source).unwrap();
    let finished = run_in(&site, &["run", "main.js", "--runtime", "browser", "--net-ms", "20"]);
    assert_eq!(finished.stdout, "public 2\n{} 4\n{} 6\n");
    assert!(finished.stderr.contains("simulated"), "{finished:?}");
}

/// The lists and the index of ids are kept by hand, and must agree with the tree itself.
#[test]
fn live_lists_follow_any_changes_to_the_tree() {
    let source = "
        const pick = (items) => items[Math.floor(Math.random() * items.length)];
        const nodes = Array.from({ length: 12 }, (_, i) => Object.assign(document.createElement('div'), { id: 'n' + (i % 8) }));
        const all = document.body.getElementsByTagName('div');
        const same = (a, b) => a.length === b.length && [...a].every((node, i) => node === b[i]);
        let wrong = 0;
        for (let round = 0; round < 400; round++) {
          const [a, b] = [pick([document.body, ...nodes]), pick(nodes)];
          const method = pick(['append', 'prepend', 'replaceChildren', ...(a.id ? ['before', 'after', 'replaceWith', 'remove'] : [])]);
          try { a[method](...pick([[b], [b, 'text'], []])); } catch (error) { wrong += error.name !== 'HierarchyRequestError'; }
          for (const node of [a, b]) {
            const children = [];
            for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
            wrong += !same(node.childNodes, children) || !same(node.children, children.filter((it) => it.tagName));
          }
          wrong += !same(all, document.body.querySelectorAll('div'));
          wrong += document.getElementById(b.id) !== document.querySelector('#' + b.id);
        }
        console.log(wrong);";
    for seed in ["1", "2", "3"] {
        let finished = run(source, &["--seed", seed]);
        assert_eq!(finished.stdout, "0\n", "{finished:?}");
    }
}

#[test]
fn the_labels_of_two_buttons_stand_apart() {
    let visit = Visit::to("<button>Save</button><button>Can<b>cel</b></button>", &[]);
    assert_eq!(visit.page_at(visit.trace.last_step()).painted.unwrap(), ["Save Cancel"]);
}

#[test]
fn what_is_not_painted_is_neither_shown_nor_offered_for_a_click() {
    let html = "<style>.gone { display: none }</style>
<dialog><button id=closed>Closed</button></dialog><dialog open><button id=shown>Open</button></dialog>
<p class=gone><button id=styled>Styled</button></p>
<script>for (const it of document.querySelectorAll('button')) it.onclick = () => {};</script>";
    let visit = Visit::to(html, &[]);
    let page = visit.page_at(visit.trace.last_step());
    assert_eq!(page.painted.unwrap(), ["Open"]);
    assert_eq!(page.targets.iter().map(|it| &*it.selector).collect::<Vec<_>>(), ["#shown"]);
}

#[test]
fn a_click_on_a_disabled_button_is_told_as_one() {
    let html =
        "<button id=b><i id=i>Go</i></button><script>b.onclick = () => b.disabled = true;</script>";
    let trace = Visit::to(html, &["#b@100", "#b@110", "#i@120"]).trace;
    let story = story(&trace);
    assert_eq!(story.matches("after each listener").count(), 1, "{story}");
    assert_eq!(story.matches("lands on a disabled control").count(), 2, "{story}");
}

#[test]
fn a_selector_that_cannot_be_matched_is_named() {
    let in_a_sheet = run(
        "<style>li:nth-child(2 of .a) { top: 0 }</style><body><script>getComputedStyle(document.body).top</script>",
        &[],
    );
    assert!(in_a_sheet.stderr.contains(":nth-child(… of …) is simplified"), "{in_a_sheet:?}");
    let in_a_query = run("document.querySelector('li:nth-child(2 of .a)');", &[]);
    assert!(in_a_query.exit == 2 && in_a_query.stderr.contains(":nth-child"), "{in_a_query:?}");
}

#[test]
fn the_order_in_which_several_transitions_start_is_not_claimed() {
    let is_noted = |changes: &str, heard: &str| {
        let page = format!(
            "<p id=p style='width: 1px; transition: all 1ms'><script>
            p.on{heard} = () => {{}}; p.offsetWidth; p.style.cssText += '{changes}';</script>"
        );
        run(&page, &[]).stderr.contains("is simplified")
    };
    assert!(is_noted("width: 2px; opacity: 0", "transitionrun"));
    assert!(!is_noted("width: 2px; opacity: 0", "transitionend"));
    assert!(!is_noted("width: 2px", "transitionrun"));
}
