//! Whatever is pressed, pasted or clicked, at any size, the dashboard draws within its screen.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use fastrand::Rng;
use loopscope::lang::Lang;
use loopscope::snippet::samples;
use loopscope::tui::{Look, Screen, Theme};
use unicode_width::UnicodeWidthStr;

use super::{SMALL, VIEWS, open, sample};
use crate::generated::seeds;

const NAMED_KEYS: &str = "<Right> <Left> <Up> <Down> <Home> <End> <PgUp> <PgDn> <Tab> <BackTab> \
    <Enter> <Backspace> <Esc> <Space> <F1> <F8> <F10> <F11> <C-d> <C-u> <C-o>";
/// `pty.rs` presses these, in a folder of its own.
const KEYS_THAT_WRITE_FILES: &str = "era";
/// These lead on to more states than the others, and so are pressed more often.
const FREQUENT_KEYS: [&str; 8] = ["n", "n", "s", "w", "j", "<Tab>", "<Enter>", "<Esc>"];

const SAMPLES: [&str; 5] = [
    "node-six-phases",
    "loading-never-shown",
    "timeout-vs-immediate",
    "thread-pool",
    "fake-timers",
];

const PASTES: [&str; 8] = [
    "foo(",
    "// nothing",
    "throw new Error('at once');",
    "<button onclick='alert(1)'>Go</button><script>setTimeout(alert, 5)</script>",
    "(async function go(n) { await null; if (n) await go(n - 1); console.log('微', n); })(40);",
    "enum Kind { A }\nconst wait = async (ms: number) => console.log(await Kind.A, ms);\nwait(1);",
    "One:\n```js\nconsole.log(missing());\n```\nTwo:\n```js\nsetTimeout(（）=> alert(2));\n```",
    "\0\x1b[2J\u{202e}\r\n\t",
];

fn every_key() -> Vec<String> {
    let characters = ('!'..='~').chain(['中']).filter(|&key| !KEYS_THAT_WRITE_FILES.contains(key));
    NAMED_KEYS.split(' ').map(String::from).chain(characters.map(String::from)).collect()
}

#[test]
fn random_sessions_never_panic() {
    let keys = every_key();
    for seed in seeds((SAMPLES.len() * VIEWS.len()) as u64) {
        println!("seed {seed}");
        let random = &mut Rng::with_seed(seed);
        let mut look = Look::from(Theme::default());
        look.motion = true;
        let name = SAMPLES[seed as usize % SAMPLES.len()];
        let mut screen = sample(name, Lang::En, SMALL).with_look(look);
        screen.press(VIEWS[seed as usize % VIEWS.len()]);
        for round in 0..8 {
            if round >= 4 && round % 2 == 0 {
                screen.send(Event::Paste(paste(random, name)));
            }
            let size = size(random);
            screen.send(Event::Resize(size.0, size.1));
            for _ in 0..4 {
                screen.press(random.choice(&keys).unwrap());
                screen.press(random.choice(FREQUENT_KEYS).unwrap());
            }
            use_mouse(&mut screen, random, size);
            screen.settle();
            assert!(screen.text().lines().all(|line| line.width() <= usize::from(size.0)));
        }
    }
}

fn paste(random: &mut Rng, sample: &str) -> String {
    if random.u8(..3) > 0 {
        return random.choice(PASTES).unwrap().to_owned();
    }
    let text = samples::open(sample).unwrap().text;
    text[..text.floor_char_boundary(random.usize(..text.len()))].to_owned()
}

fn size(random: &mut Rng) -> (u16, u16) {
    let sizes = [(0..4, 0..4), (0..70, 0..16), (60..100, 16..30), (100..180, 24..40)];
    let (columns, rows) = random.choice(sizes).unwrap();
    (random.u16(columns), random.u16(rows))
}

/// The second click on a row opens it.
fn use_mouse(screen: &mut Screen, random: &mut Rng, size: (u16, u16)) {
    use MouseEventKind::{Down, Drag, ScrollDown, ScrollUp};
    let (column, row) = (random.u16(..=size.0), random.u16(..=size.1));
    let last = random.choice([Drag(MouseButton::Left), ScrollDown, ScrollUp]).unwrap();
    for kind in [Down(MouseButton::Left), Down(MouseButton::Left), last] {
        screen.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }
}

#[test]
fn every_key_is_safe_on_a_text_that_never_ran() {
    let mut screen = open("paste", "foo(", Lang::En, SMALL);
    for (key, view) in every_key().into_iter().zip(VIEWS.iter().cycle()) {
        // In the list of samples, Enter would open one.
        let follow_up = if key == "<C-o>" { "" } else { "<Enter>" };
        screen.press(&format!("{view}{key}{follow_up}<Esc>"));
        screen.settle();
        assert!(screen.text().contains("SyntaxError"), "{key}:\n{}", screen.text());
    }
}
